// The grid of text boxes behaves like a spreadsheet: Enter and the arrows change row, and a block can be pasted.
(() => {
  const rows = [...document.querySelectorAll(".typed tr")].map((row) => [...row.querySelectorAll("input")]);
  const place = (input) => {
    const row = rows.findIndex((inputs) => inputs.includes(input));
    return [row, rows[row].indexOf(input)];
  };

  for (const input of rows.flat()) {
    input.addEventListener("keydown", (event) => {
      const step = { ArrowUp: -1, ArrowDown: 1, Enter: 1 }[event.key];
      if (!step || event.isComposing) return;
      event.preventDefault();
      const [row, column] = place(input);
      rows[row + step]?.[column].focus();
    });

    input.addEventListener("paste", (event) => {
      const block = event.clipboardData.getData("text").replace(/\r?\n$/, "").split(/\r?\n/).map((line) => line.split("\t"));
      if (block.flat().length < 2) return;
      event.preventDefault();
      const [row, column] = place(input);
      const fits = block.every((cells, down) => cells.every((_, across) => rows[row + down]?.[column + across]?.type === "text"));
      document.getElementById("site-alert").textContent = fits ? "" : "Those cells do not fit here, so nothing was pasted. Add rows or columns first.";
      if (fits) block.forEach((cells, down) => cells.forEach((cell, across) => (rows[row + down][column + across].value = cell)));
    });
  }
})();
