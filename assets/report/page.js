// Makes the tables of an HTML report sortable, and its matrices readable by pointer.

"use strict";

/**
 * Sort a table by a column: by data-value where cells have one, else by text. Blanks go last.
 * @param {HTMLTableElement} table
 * @param {HTMLTableCellElement} heading
 */
function sortBy(table, heading) {
  const rising = heading.getAttribute("aria-sort") !== "ascending";
  for (const other of table.rows[0].cells) other.removeAttribute("aria-sort");
  heading.setAttribute("aria-sort", rising ? "ascending" : "descending");
  const words = new Intl.Collator(undefined, { numeric: true });
  const rows = [...table.tBodies[0].rows].map((row) => {
    const cell = row.cells[heading.cellIndex];
    const key = cell.dataset.value ?? cell.textContent.trim();
    return { row, key, numeric: "value" in cell.dataset, blank: key === "" || key === "–" };
  });
  /** @type {(a: (typeof rows)[0], b: (typeof rows)[0]) => number} */
  const compare = (a, b) => (a.numeric ? +a.key - +b.key : words.compare(a.key, b.key));
  rows.sort((a, b) => +a.blank - +b.blank || (rising ? compare(a, b) : compare(b, a)));
  table.tBodies[0].append(...rows.map(({ row }) => row));
}

// Each heading of a leaderboard sorts its table.
for (const table of document.querySelectorAll("table.board")) {
  if (!(table instanceof HTMLTableElement)) continue;
  const headings = table.rows[0].cells;
  headings[0].setAttribute("aria-sort", "ascending");
  for (const heading of headings) {
    const button = document.createElement("button");
    button.append(...heading.childNodes);
    heading.append(button);
    heading.addEventListener("click", () => sortBy(table, heading));
  }
}

// A large matrix is a picture, whose caption gives the cell under the pointer.
for (const figure of document.querySelectorAll("figure.picture")) {
  const data = figure.querySelector("script");
  const picture = figure.querySelector("svg");
  const caption = figure.querySelector("figcaption");
  if (!data || !picture || !caption) continue;
  const { learners, adversaries, rows } = JSON.parse(data.textContent);
  /** @type {(share: number, names: string[]) => number} */
  const pick = (share, names) =>
    Math.max(0, Math.min(names.length - 1, Math.floor(share * names.length)));
  /** @param {PointerEvent} event */
  const tell = (event) => {
    const box = picture.getBoundingClientRect();
    const down = pick((event.clientY - box.top) / box.height, learners);
    const across = pick((event.clientX - box.left) / box.width, adversaries);
    caption.textContent =
      `${learners[down]} against ${adversaries[across]}: ${rows[down].split(" ")[across]}`;
  };
  picture.addEventListener("pointermove", tell);
  picture.addEventListener("pointerdown", tell);
}
