// A table whose cells are picked by click or by key. See cell_grid.py.

/** @type {Record<string, [number, number]>} */
const STEPS = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
  PageUp: [-10, 0],
  PageDown: [10, 0],
  Home: [-Infinity, 0],
  End: [Infinity, 0],
};

/** @typedef {HTMLTableCellElement} Cell */

/** @param {Cell} cell */
const rowOf = (cell) => /** @type {HTMLTableRowElement} */ (cell.parentElement);

/**
 * The cell that a step reaches, stopping at the edge. Where that cell is empty, it is the nearest in its row.
 * @param {Cell[]} cells
 * @param {Cell} from
 * @param {[number, number]} step
 */
function neighbour(cells, from, [down, across]) {
  /** @type {<T>(line: T[], start: T, by: number) => T} */
  const along = (line, start, by) => line[Math.max(0, Math.min(line.length - 1, line.indexOf(start) + by))];
  const row = along([...new Set(cells.map(rowOf))], rowOf(from), down);
  const line = cells.filter((cell) => rowOf(cell) === row);
  const gap = (/** @type {Cell} */ cell) => Math.abs(cell.cellIndex - from.cellIndex);
  const nearest = line.reduce((best, cell) => (gap(cell) < gap(best) ? cell : best));
  return along(line, nearest, across);
}

/** @type {import("@anywidget/types").Render<{ html: string, title: string, chosen: number }>} */
function render({ model, el }) {
  const grid = Object.assign(document.createElement("div"), { className: "rbw-grid", tabIndex: 0, role: "grid" });
  grid.ariaLabel = `${model.get("title")}. The arrow keys pick a cell.`;
  el.append(grid);
  const prefix = `rbw-${Math.random().toString(36).slice(2)}-`;
  /** @type {Cell[]} */
  let cells = [];
  const chosen = () => cells.find((cell) => Number(cell.dataset.cell) === model.get("chosen"));

  // Not scrollIntoView, which would move the notebook too.
  const scrollToChosen = () => {
    const cell = chosen()?.getBoundingClientRect();
    if (!cell) return;
    const frame = grid.getBoundingClientRect();
    const top = frame.top + (grid.querySelector("thead")?.offsetHeight ?? 0);
    const bottom = frame.top + grid.clientHeight;
    if (cell.top < top || cell.bottom > bottom) grid.scrollTop += (cell.top + cell.bottom - top - bottom) / 2;
    grid.scrollLeft += Math.max(0, cell.right - frame.left - grid.clientWidth) + Math.min(0, cell.left - frame.left);
  };

  const light = () => {
    for (const old of grid.querySelectorAll(".rbw-lit")) {
      old.classList.remove("rbw-lit");
      old.ariaSelected = null;
    }
    const cell = chosen();
    if (!cell) return;
    const column = grid.querySelectorAll(`tr > :nth-child(${cell.cellIndex + 1}):not([colspan])`);
    const hasColumns = rowOf(cell).querySelectorAll("td").length > 1;
    for (const part of [...rowOf(cell).cells, ...(hasColumns ? column : [])]) part.classList.add("rbw-lit");
    cell.ariaSelected = "true";
    grid.setAttribute("aria-activedescendant", cell.id);
    scrollToChosen();
  };

  const draw = () => {
    grid.innerHTML = model.get("html");
    cells = [...grid.querySelectorAll("td")].filter((cell) => cell.dataset.cell);
    for (const cell of cells) cell.id = prefix + cell.dataset.cell;
    light();
  };

  /** @param {Cell | undefined} cell */
  const pick = (cell) => {
    if (!cell) return;
    model.set("chosen", Number(cell.dataset.cell));
    model.save_changes();
  };

  grid.addEventListener("click", (event) => pick(cells.find((cell) => event.composedPath().includes(cell))));
  grid.addEventListener("keydown", (event) => {
    const from = chosen();
    if (!(event.key in STEPS) || !from) return;
    event.preventDefault();
    pick(neighbour(cells, from, STEPS[event.key]));
  });
  model.on("change:html", draw);
  model.on("change:chosen", light);
  draw();

  const sizing = new ResizeObserver(scrollToChosen); // the grid has no size until it is on the page
  sizing.observe(grid);
  return () => sizing.disconnect();
}

export default { render };
