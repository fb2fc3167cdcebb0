// Moving through submissions by keyboard. One-key shortcuts can be switched off, as speech input needs.
(() => {
  const STORED = "review-shortcuts";
  const isOn = () => localStorage.getItem(STORED) !== "off";

  for (const legend of document.querySelectorAll(".keys")) {
    const box = legend.querySelector("input");
    legend.hidden = false;
    box.checked = isOn();
    box.addEventListener("change", () => localStorage.setItem(STORED, box.checked ? "on" : "off"));
  }

  // `autofocus` is ignored when the address names a step.
  addEventListener("load", () => document.querySelector("[data-focus]")?.focus());

  document.addEventListener("keydown", (event) => {
    const typing = event.target.matches("textarea, select, input:not([type=checkbox])");
    // Leaving the page would lose a mark that is being typed.
    const unsaved = document.querySelector(".ruling");
    if (typing || unsaved || event.ctrlKey || event.metaKey || event.altKey || !isOn()) return;
    const target = [...document.querySelectorAll("[data-key]")].find((each) => each.dataset.key === event.key);
    const step = { j: 1, k: -1 }[event.key];
    if (target) {
      event.preventDefault();
      if (target.matches("a")) target.click();
      else target.focus();
    } else if (step) {
      const rows = [...document.querySelectorAll("[data-row]")];
      rows[Math.max(rows.indexOf(document.activeElement) + step, 0)]?.focus();
    }
  });
})();
