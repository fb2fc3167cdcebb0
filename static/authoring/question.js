// The question page: saving leaves htmx, folds survive a redraw, and the grid is edited by clicking.
(() => {
  const form = () => document.getElementById("question");
  const speaker = site.speaker("status");
  let unsaved = "unsaved" in form().dataset;
  let openFolds = [];

  // A save must never be cancelled by a preview, so the browser sends it.
  document.addEventListener("submit", (event) => {
    if (event.target !== form()) return;
    const name = event.submitter?.name;
    if (name === "_preset" || name === "_resize") unsaved = true;
    if (name !== "_leave") return;
    event.stopPropagation();
    if ("leaving" in form().dataset) event.preventDefault();
    form().dataset.leaving = "";
    unsaved = false;
  }, true);
  addEventListener("pageshow", () => delete form().dataset.leaving);
  document.addEventListener("input", ({ target }) => (unsaved ||= !!target.closest("#settings, .role, .weights")));
  addEventListener("beforeunload", (event) => unsaved && event.preventDefault());

  function show(cell) {
    const [input, button] = [cell.querySelector("input"), cell.querySelector("button")];
    cell.dataset.events = input.value;
    button.replaceChildren(Object.assign(document.createElement("span"), { textContent: input.value }));
    button.ariaLabel = `${input.ariaLabel}: ${input.value || "empty"}`;
  }

  function prepareGrids() {
    for (const input of document.querySelectorAll(".painting td input:not([type=hidden])")) {
      input.type = "hidden";
      input.after(Object.assign(document.createElement("button"), { type: "button" }));
      show(input.parentElement);
    }
    for (const brushes of document.querySelectorAll(".brushes")) brushes.hidden = false;
  }

  document.addEventListener("click", ({ target }) => {
    const grid = target.closest(".painting");
    if (!grid) return;
    const brushes = [...grid.querySelectorAll("[data-brush]")];
    if (brushes.includes(target)) return brushes.forEach((brush) => (brush.ariaPressed = brush === target));
    const input = target.closest("td")?.querySelector("input");
    if (!input) return;
    const held = (brush) => input.value.toUpperCase().includes(brush.dataset.brush) !== (brush.ariaPressed === "true");
    input.value = brushes.filter(held).map((brush) => brush.dataset.brush).join("");
    show(input.parentElement);
    input.dispatchEvent(new Event("input", { bubbles: true }));
  });

  document.addEventListener("htmx:beforeSwap", ({ detail }) => {
    // Warnings that were asked for by an earlier preview are about another question.
    if (!detail.requestConfig.elt.isConnected && detail.requestConfig.formData.has("_warnings")) detail.shouldSwap = false;
    openFolds = [...form().querySelectorAll("#settings details[open]")].map((fold) => fold.id);
  });
  document.addEventListener("htmx:afterSwap", () => {
    for (const id of openFolds) document.getElementById(id)?.setAttribute("open", "");
    prepareGrids();
    const news = [...document.querySelectorAll("[data-news]")].map((notice) => notice.textContent).join(" ");
    if (news !== speaker.textContent) speaker.textContent = news;
  });
  prepareGrids();
})();
