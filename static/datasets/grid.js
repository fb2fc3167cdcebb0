// A grid of text boxes behaves like a spreadsheet: Enter and the arrows change row, and a block can be pasted.
(() => {
  function listen(type, action) {
    document.addEventListener(type, (event) => {
      const grid = event.target.closest?.("[data-cells]");
      if (!grid || !event.target.matches("input")) return;
      const rows = [...grid.querySelectorAll("tr")].map((row) => [...row.querySelectorAll("input")]);
      const row = rows.findIndex((inputs) => inputs.includes(event.target));
      if (row >= 0) action(event, rows, row, rows[row].indexOf(event.target));
    });
  }

  listen("keydown", (event, rows, row, column) => {
    const step = { ArrowUp: -1, ArrowDown: 1, Enter: 1 }[event.key];
    if (!step || event.isComposing) return;
    event.preventDefault();
    rows[row + step]?.[column].focus();
  });

  listen("paste", (event, rows, row, column) => {
    const block = event.clipboardData.getData("text").replace(/\r?\n$/, "").split(/\r?\n/).map((line) => line.split("\t"));
    if (block.flat().length < 2) return;
    event.preventDefault();
    const fits = block.every((cells, down) => cells.every((_, across) => rows[row + down]?.[column + across]?.type === "text"));
    document.getElementById("site-alert").textContent = fits ? "" : "Those cells do not fit here, so nothing was pasted. Add rows or columns first.";
    if (!fits) return;
    block.forEach((cells, down) => cells.forEach((cell, across) => (rows[row + down][column + across].value = cell)));
    event.target.dispatchEvent(new Event("input", { bubbles: true }));
  });
})();
