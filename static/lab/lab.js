// Conveniences only: the server works out every number.
(() => {
  const byId = (id) => document.getElementById(id);
  const link = () => new URL(byId("lab-state").dataset.link, location).href;
  history.replaceState(history.state, "", link());

  // Captured, so that the box has its value before htmx reads the form.
  document.addEventListener("input", ({ target }) => {
    if (target.id === "smoothing-slider") byId("smoothing").value = target.value;
    if (target.id === "smoothing" && Number.isFinite(+target.value)) byId("smoothing-slider").value = +target.value;
    if (target.closest("#lab-grid") && target.value !== target.defaultValue) target.parentElement.classList.add("edited");
  }, true);

  document.addEventListener("click", async ({ target }) => {
    if (target.id !== "lab-copy") return;
    try {
      await navigator.clipboard.writeText(link());
      target.textContent = byId("lab-spoken").textContent = "Link copied";
      setTimeout(() => (target.textContent = "Copy link"), 2000);
    } catch {
      prompt("Copy this link", link()); // A site without HTTPS has no clipboard.
    }
  });

  // A chart is redrawn in its old box, which does not flicker; and the rows stay scrolled as they were.
  let boxes = [];
  let scrolled;
  document.addEventListener("htmx:beforeSwap", ({ detail }) => {
    const whole = ["lab", "lab-target"].includes(detail.requestConfig.elt.id);
    boxes = whole ? [] : [...document.querySelectorAll("#lab-panel .chart")];
    scrolled = { grid: byId("lab-grid"), top: byId("lab-grid")?.scrollTop };
  });
  document.addEventListener("htmx:afterSwap", () => {
    document.querySelectorAll("#lab-panel .chart").forEach((box, at) => {
      if (!boxes[at] || boxes[at] === box) return;
      boxes[at].dataset.chart = box.dataset.chart;
      box.replaceWith(boxes[at]);
    });
    const grid = byId("lab-grid");
    if (grid && grid.querySelector("input")?.id === scrolled.grid?.querySelector("input")?.id) grid.scrollTop = scrolled.top;
    if (document.activeElement === document.body && scrolled.grid) byId("lab-fold").focus({ preventScroll: true });
  });
})();
