// Tells screen readers what a figure now shows, and lets the keyboard scroll a wide formula.
document.addEventListener("htmx:afterSettle", ({ target }) => {
  if (target.id !== "drawing") return;
  const results = [...target.querySelectorAll("[data-result]")].slice(-4);
  document.getElementById("drawing-status").textContent = results.map((each) => `${each.dataset.result} ${each.textContent}`).join("; ");
});
for (const formula of document.querySelectorAll('.lesson-text math[display="block"]')) {
  if (formula.scrollWidth > formula.clientWidth) formula.tabIndex = 0;
}
