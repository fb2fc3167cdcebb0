// Draws each [data-chart] when it is first seen. Plotly's script is large, so it is fetched only then.
(() => {
  const source = document.currentScript.dataset.plotly;
  const CONFIG = { displayModeBar: false, showSendToCloud: false, responsive: true, scrollZoom: false };
  const AXIS = {
    automargin: true, fixedrange: true, zeroline: false, ticklabelstandoff: 4, title: { standoff: 8 },
    gridcolor: "var(--line)", linecolor: "var(--line-strong)", zerolinecolor: "var(--line-strong)",
  };
  const THEME = {
    paper_bgcolor: "rgba(0,0,0,0)", plot_bgcolor: "rgba(0,0,0,0)", dragmode: false,
    font: { color: "var(--text)", family: "var(--font)" },
    margin: { l: 8, r: 12, t: 8, b: 8 }, xaxis: AXIS, yaxis: AXIS,
    legend: { orientation: "h", x: 0, y: 1.02, yanchor: "bottom", itemclick: false, itemdoubleclick: false },
    hoverlabel: { bgcolor: "var(--surface)", bordercolor: "var(--line-strong)", font: { color: "var(--text)" } },
  };
  const drawn = new Map(); // each box, with the chart that it shows
  let loading;

  function plotly() {
    return (loading ??= new Promise((resolve, reject) => {
      const script = Object.assign(document.createElement("script"), { src: source, onload: resolve, onerror: reject });
      document.head.append(script);
    }));
  }

  function withTokens(json) {
    const style = getComputedStyle(document.documentElement);
    return JSON.parse(json, (key, value) => {
      const [, token, faint] = (typeof value === "string" && value.match(/^var\((--[\w-]+?)(-faint)?\)$/)) || [];
      const found = token && style.getPropertyValue(token).trim();
      if (!found) return value;
      return faint ? `rgba(${found.match(/\w\w/g).map((pair) => parseInt(pair, 16))},0.16)` : found;
    });
  }

  async function draw(box) {
    try {
      await plotly();
    } catch {
      // The text under the chart still says what it shows; the next chart tries again.
      loading = undefined;
      box.hidden = true;
      return;
    }
    if (!box.isConnected) return;
    const { data, layout } = withTokens(box.dataset.chart);
    drawn.set(box, box.dataset.chart);
    THEME.font.size = 0.75 * parseFloat(getComputedStyle(document.documentElement).fontSize);
    await Plotly.react(box, data, { ...layout, template: { layout: withTokens(JSON.stringify(THEME)) } }, CONFIG);
  }

  const watcher = new IntersectionObserver((entries) => {
    for (const { target, isIntersecting } of entries) {
      if (!isIntersecting) continue;
      watcher.unobserve(target);
      draw(target);
    }
  }, { rootMargin: "100px" });

  function watch() {
    for (const box of drawn.keys()) if (!box.isConnected && drawn.delete(box)) Plotly.purge(box);
    for (const box of document.querySelectorAll("[data-chart]")) {
      if (drawn.get(box) !== box.dataset.chart) watcher.observe(box);
    }
  }

  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => [...drawn.keys()].forEach(draw));
  document.addEventListener("htmx:afterSettle", watch);
  watch();
})();
