// The data beside the working: sorting, ticking rows off, and lighting the rows or columns of a step.
(() => {
  const TABLE = ".sheet:not(.sheet-paper) .data-rows";
  const collator = new Intl.Collator(undefined, { numeric: true });
  const make = (tag, properties) => Object.assign(document.createElement(tag), properties);
  const tableFor = (element) => element.closest(".sheet")?.querySelector(TABLE);
  let folded = false;

  function enhance(table) {
    table.dataset.ready = "";
    for (const heading of table.tHead.rows[0].cells) {
      heading.replaceChildren(make("button", { type: "button", className: "sort", textContent: heading.textContent }));
    }
    for (const row of table.tBodies[0].rows) row.dataset.row = row.cells[0].textContent;
    if (!table.closest(".sheet-student")) return;
    // One tab stop for all the rows; the arrow keys move between them.
    for (const row of table.tBodies[0].rows) {
      row.cells[0].prepend(make("input", { type: "checkbox", ariaLabel: `Tick off row ${row.dataset.row}`, tabIndex: row.sectionRowIndex ? -1 : 0 }));
    }
    const foot = table.createTFoot().insertRow().insertCell();
    foot.colSpan = table.tHead.rows[0].cells.length;
    foot.append(make("output"), " ", make("button", { type: "button", className: "link untick", textContent: "Clear" }));
    count(table);
  }

  function count(table) {
    const ticked = table.querySelectorAll(":checked").length;
    table.querySelector("output").textContent = ticked ? `${ticked} ticked` : "Tick rows off as you count.";
    table.querySelector(".untick").hidden = !ticked;
  }

  function sort(table, heading) {
    const sign = heading.ariaSort === "ascending" ? -1 : 1;
    for (const other of heading.parentElement.cells) other.ariaSort = null;
    heading.ariaSort = sign > 0 ? "ascending" : "descending";
    const text = (row) => row.cells[heading.cellIndex].textContent;
    const number = (row) => (isNaN(text(row)) ? Number.MAX_VALUE : Number(text(row)));
    const compare = heading.matches(".number") ? (a, b) => number(a) - number(b) : (a, b) => collator.compare(text(a), text(b));
    const body = table.tBodies[0];
    body.append(...[...body.rows].sort((a, b) => sign * compare(a, b)));
  }

  function lightRows(table, step) {
    const [among, counted] = ["among", "counted"].map((name) => new Set(step?.dataset[name].split(" ")));
    for (const row of table.tBodies[0].rows) {
      row.className = counted.has(row.dataset.row) ? "counted" : step && !among.has(row.dataset.row) ? "aside" : "";
    }
  }

  function lightColumns(table, hint) {
    const names = JSON.parse(hint?.dataset.columns ?? "[]");
    const lit = [...table.tHead.rows[0].cells].map((heading) => heading.cellIndex > 0 && names.includes(heading.textContent));
    if (!names.length && !table.querySelector(".lit")) return;
    for (const row of table.rows) for (const cell of row.cells) cell.classList.toggle("lit", lit[cell.cellIndex]);
  }

  const pinned = (sheet) => sheet.querySelector(".show-rows[aria-pressed=true]")?.closest("[data-among]");

  document.addEventListener("click", ({ target }) => {
    const table = tableFor(target);
    if (!table) return;
    if (target.matches(".sort")) sort(table, target.parentElement);
    else if (target.matches(".show-rows")) {
      const press = target.ariaPressed !== "true";
      for (const button of table.closest(".sheet").querySelectorAll(".show-rows")) button.ariaPressed = press && button === target;
      lightRows(table, press ? target.closest("[data-among]") : null);
      if (press) table.closest("details").open = true;
      const box = table.parentElement;
      if (press) box.scrollTop = (table.querySelector(".counted")?.offsetTop ?? 0) + table.offsetTop - table.tHead.offsetHeight;
    } else if (table.contains(target) && table.tFoot) {
      if (target.matches(".untick")) {
        for (const box of table.querySelectorAll(":checked")) box.checked = false;
        table.parentElement.focus();
      } else if (!target.matches("input")) target.closest("tbody tr")?.querySelector("input").click();
      count(table);
    }
  });

  // A tick is no answer, so the form round the sheet is not told of it.
  for (const type of ["input", "change"]) {
    document.addEventListener(type, (event) => event.target.closest?.(TABLE) && event.stopPropagation(), true);
  }

  document.addEventListener("keydown", (event) => {
    const way = { ArrowDown: "nextElementSibling", ArrowUp: "previousElementSibling" }[event.key];
    const next = way && event.target.matches(`${TABLE} input`) && event.target.closest("tr")[way]?.querySelector("input");
    if (!next) return;
    event.preventDefault();
    [event.target.tabIndex, next.tabIndex] = [-1, 0];
    next.focus();
  });

  for (const type of ["mouseover", "focusin"]) {
    document.addEventListener(type, ({ target }) => {
      const table = target.closest?.(".sheet-working") && tableFor(target);
      if (!table || !("ready" in table.dataset)) return;
      const sheet = table.closest(".sheet");
      if (sheet.matches(".sheet-solution")) lightRows(table, target.closest("[data-among]") ?? pinned(sheet));
      else if (type === "focusin") lightColumns(table, document.getElementById(`note-${target.name}`)?.querySelector("[data-columns]"));
    });
  }

  document.addEventListener("toggle", ({ target }) => {
    if (target.matches(".sheet-data")) folded = !target.open;
  }, true);

  function arrived() {
    for (const table of document.querySelectorAll(`${TABLE}:not([data-ready])`)) enhance(table);
    if (folded) for (const data of document.querySelectorAll(".sheet-data")) data.open = false;
  }

  addEventListener("beforeprint", () => document.querySelectorAll(".sheet details:not(.sheet-hints)").forEach((part) => (part.open = true)));
  document.addEventListener("htmx:afterSwap", arrived);
  arrived();
})();
