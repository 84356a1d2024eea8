// On a narrow screen, a table that does not fit becomes one block per row, each value named.

{
  const NARROW = matchMedia("screen and (max-width: 700px)");
  const MOST_LINES = 5; // More than that in a cell, and its words stand one below the other.

  function nameCells(table) {
    const names = table.tHead?.rows[0]?.cells ?? [];
    for (const cell of table.querySelectorAll("td:not(:has(.slr-name))")) {
      const [name, value] = [document.createElement("span"), document.createElement("div")];
      name.className = "slr-name";
      name.append(...(names[cell.cellIndex]?.cloneNode(true).childNodes ?? []));
      value.append(...cell.childNodes);
      cell.append(name, value);
    }
  }

  function isCramped(table) {
    const around = getComputedStyle(table.parentElement);
    const room = table.parentElement.clientWidth - parseFloat(around.paddingLeft) - parseFloat(around.paddingRight);
    const tallest = 1.5 * MOST_LINES * parseFloat(getComputedStyle(table).fontSize);
    return table.offsetWidth > room + 1 || [...table.rows].some((row) => row.offsetHeight > tallest);
  }

  function stackTables() {
    const isNarrow = window.Reveal ? document.documentElement.matches(".slr-upright") : NARROW.matches;
    for (const table of document.querySelectorAll("table")) {
      table.classList.remove("slr-stacked");
      if (!isNarrow || !table.offsetWidth || !isCramped(table)) continue;
      nameCells(table);
      table.classList.add("slr-stacked");
    }
  }

  for (const event of ["DOMContentLoaded", "resize", "slr-layout"]) addEventListener(event, stackTables);
}
