// A report's table, with bars, sorting and a filter.

import { button, h, redraw } from "../dom.js";

const FIRST_ROWS = 15;
const LEAST_FILTERED_ROWS = 9;

function numberIn(cell = "") {
  return Number.parseFloat(cell.replace(/^[~<>]+|,/g, "").replace("−", "-"));
}

function compare(one = "", other = "", isNumeric = false) {
  if (!isNumeric) return one.localeCompare(other, "en");
  const [first, second] = [one, other].map((cell) =>
    Number.isNaN(numberIn(cell)) ? -Infinity : numberIn(cell),
  );
  return first === second ? 0 : first - second;
}

/** Words must all be in the row. One that starts with "-" must not. */
function passes(cells, filter) {
  const text = cells.join(" ").toLowerCase();
  const has = (word) => (/^-\D/.test(word) ? !text.includes(word.slice(1)) : text.includes(word));
  return filter.toLowerCase().split(/\s+/).every(has);
}

class Table {
  #filter = "";
  #order = null;
  #showsAll = false;

  constructor(table, options) {
    this.options = options;
    this.mayBeCut = table.mayBeCut;
    this.columns = table.columns.map((column, index) => ({
      ...column,
      title: column.title ?? options.titles?.[index],
    }));
    this.rows = (table.rows ?? []).map((row, index) => ({
      cells: row.cells ?? [],
      index,
      warning: options.warningOf?.(index),
    }));
    const isUsed = ({ title }, index) => title || this.rows.some(({ cells }) => cells[index]);
    this.columns.length = this.columns.findLastIndex(isUsed) + 1;
    if (options.remarksBelow) this.columns.pop();
    this.hasHead = this.columns.some((column) => column.title);
    this.body = h("div");
    const oninput = (event) => {
      this.#filter = event.target.value;
      this.#draw();
    };
    const filter = {
      type: "search",
      id: `${options.id}-filter`,
      placeholder: "Filter",
      "aria-label": "Filter the rows",
      oninput,
    };
    const isLong = options.sortable && this.hasHead && this.rows.length >= LEAST_FILTERED_ROWS;
    this.element = h(
      "div.table",
      { id: options.id },
      isLong && h("input.filter", filter),
      this.body,
    );
    this.#draw();
  }

  #sorted() {
    const rows = this.rows.filter(({ cells }) => passes(cells, this.#filter));
    if (!this.#order) return rows;
    const { column, sign } = this.#order;
    const isNumeric = this.columns[column].rightAligned;
    // What comes with a warning is never at the top.
    const lateness = (row) => Number(Boolean(row.warning));
    return rows.sort(
      (one, other) =>
        lateness(one) - lateness(other) ||
        sign * compare(one.cells[column], other.cells[column], isNumeric),
    );
  }

  #heading({ title = "", rightAligned }, column) {
    const sign = this.#order?.column === column ? this.#order.sign : 0;
    const isLowBest = this.options.lowIsBest?.includes(title);
    const sort = () => {
      this.#order = { column, sign: -sign || (rightAligned && !isLowBest ? -1 : 1) };
      this.#draw();
    };
    const order = sign !== 0 && (sign > 0 ? "ascending" : "descending");
    const isSortable = this.options.sortable && title && this.rows.length > 1;
    return h(
      "th",
      { scope: "col", class: rightAligned && "number", "aria-sort": order },
      isSortable ? button(title, sort, { id: `${this.options.id}-sort-${column}` }) : title,
    );
  }

  // A percentage is a share of all. Any other bar is a share of its column's greatest.
  #share(text, column) {
    if (!this.options.sortable || !this.columns[column].rightAligned) return 0;
    if (text.endsWith("%")) return numberIn(text) / 100;
    if (!this.options.bars?.includes(this.columns[column].title)) return 0;
    return numberIn(text) / Math.max(...this.rows.map(({ cells }) => numberIn(cells[column]) || 0));
  }

  #row({ cells, index, warning }) {
    const cell = ({ rightAligned }, column) => {
      const text = cells[column] ?? "";
      if (column === 0 && !rightAligned) {
        const label = this.options.labelOf?.(text, index) ?? text;
        return h("th", { scope: "row" }, label, warning && h("span.warning", {}, warning));
      }
      const share = this.#share(text, column);
      return h(rightAligned ? "td.number" : "td", { "--share": share > 0 && share }, text);
    };
    const colspan = this.columns.length;
    const remarks = this.options.remarksBelow && cells[colspan];
    return [
      h("tr", {}, this.columns.map(cell)),
      remarks && h("tr.remarks", {}, h("td", { colspan }, h("div", {}, remarks))),
    ];
  }

  #draw() {
    const rows = this.#sorted();
    const isLong = this.mayBeCut && rows.length > FIRST_ROWS;
    const toggle = () => {
      this.#showsAll = !this.#showsAll;
      this.#draw();
    };
    const shown = isLong && !this.#showsAll ? rows.slice(0, FIRST_ROWS) : rows;
    const table = h(
      "table",
      {},
      this.hasHead &&
        h(
          "thead",
          {},
          h(
            "tr",
            {},
            this.columns.map((column, index) => this.#heading(column, index)),
          ),
        ),
      h(
        "tbody",
        {},
        shown.map((row) => this.#row(row)),
      ),
    );
    const across = this.body.firstChild?.scrollLeft ?? 0;
    const more = this.#showsAll ? "Show fewer" : `Show all ${rows.length}`;
    redraw(
      this.body,
      h("div.scroll", {}, table),
      rows.length === 0 && h("p.hint", {}, "No row matches."),
      isLong && button(more, toggle, { id: `${this.options.id}-more`, class: "link" }),
    );
    this.body.firstChild.scrollLeft = across;
  }
}

/**
 * Options: `id`; `sortable`; `titles` for a table with none; `remarksBelow`, for the last column;
 * the titles of the columns with `bars`, and of those where `lowIsBest`; and for a row,
 * `labelOf(text, index)` and `warningOf(index)`.
 */
export function tableOf(table, options) {
  return new Table(table, options).element;
}
