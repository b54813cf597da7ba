// The grid of hosts by steps. Only the rows in sight exist, and the whole grid is one stop for the Tab key.

import { h, patch } from "../view/dom.js";
import { icon } from "../view/icons.js";
import { look } from "../view/status.js";
import { duration, place } from "../view/words.js";
import { statusOf } from "./layout.js";

/** @typedef {import("./layout.js").Band} Band */
/** @typedef {import("./layout.js").Column} Column */
/** @typedef {import("./layout.js").Row} Row */

const ROW_PIXELS = 32;
const HEADER_ROWS = 2;
const SPARE_ROWS = 10;
const ACTIVE = "active-cell";

export class Grid {
  #head = h("div", { class: "grid-head", role: "rowgroup" });
  #body = h("div", { class: "grid-body", role: "rowgroup" });

  element = h(
    "div",
    { class: "grid", role: "grid", tabindex: 0, "aria-label": "Steps by host", "--row": `${ROW_PIXELS}px` },
    this.#head,
    this.#body,
  );

  /** @type {Row[]} */
  #rows = [];

  /** @type {Column[]} */
  #columns = [];

  /** The row is held by its key, since rows move when one fails. */
  #active = { row: "", column: 0 };

  #onOpen;

  /** @param {(step: Step) => void} onOpen */
  constructor(onOpen) {
    this.#onOpen = onOpen;
    this.element.addEventListener("scroll", () => this.#drawRows());
    this.element.addEventListener("keydown", (event) => this.#press(event));
  }

  /**
   * @param {Band[]} bands
   * @param {Row[]} rows
   */
  show(bands, rows) {
    this.#rows = rows;
    this.#columns = bands.flatMap((band) => band.columns);
    this.element.style.setProperty("--columns", String(this.#columns.length));
    this.element.style.setProperty("--rows", String(rows.length));
    this.element.setAttribute("aria-rowcount", String(rows.length + HEADER_ROWS));
    patch(this.#head, header(bands, this.#columns));
    this.#drawRows();
  }

  /** @param {Row} row */
  reveal(row) {
    this.element.focus();
    this.#moveTo(
      this.#rows.findIndex(({ key }) => key === row.key),
      this.#columns.findIndex(({ key }) => row.cells.get(key)?.status === statusOf(row)),
    );
  }

  #activeRow() {
    return Math.max(0, this.#rows.findIndex(({ key }) => key === this.#active.row));
  }

  #drawRows() {
    const first = Math.max(0, Math.floor(this.element.scrollTop / ROW_PIXELS) - SPARE_ROWS);
    const last = first + Math.ceil(innerHeight / ROW_PIXELS) + 2 * SPARE_ROWS;
    const active = this.#activeRow();
    patch(
      this.#body,
      this.#rows.flatMap((row, index) =>
        index === active || (index >= first && index < last) ? this.#row(row, index, index === active) : [],
      ),
    );
    this.element.setAttribute("aria-activedescendant", ACTIVE);
  }

  /**
   * @param {Row} row
   * @param {number} index
   * @param {boolean} active
   */
  #row(row, index, active) {
    const [tone] = look(statusOf(row));
    return h(
      "div",
      { key: row.key, class: "grid-row", role: "row", "aria-rowindex": index + HEADER_ROWS + 1, "--index": index },
      h(
        "div",
        { class: "grid-label", role: "rowheader", title: `${row.name} ${row.host ?? ""}` },
        h("span", { class: `pip ${tone}` }),
        h("span", { class: "name" }, row.name),
        h("code", null, row.host),
      ),
      this.#columns.map(({ key }, column) => {
        const step = row.cells.get(key);
        const onclick = () => {
          this.#moveTo(index, column);
          if (step) this.#onOpen(step);
        };
        const id = active && column === this.#active.column && ACTIVE;
        return step ? cell(step, id, onclick) : h("div", { class: "cell", role: "gridcell", id, "aria-label": "No step" });
      }),
    );
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    if (event.altKey || event.metaKey) return;
    const row = this.#activeRow();
    const { column } = this.#active;
    const page = Math.max(1, Math.floor((this.element.clientHeight - this.#head.offsetHeight) / ROW_PIXELS));
    /** @type {Record<string, [number, number] | undefined>} */
    const moves = {
      ArrowUp: [row - 1, column],
      ArrowDown: [row + 1, column],
      ArrowLeft: [row, column - 1],
      ArrowRight: [row, column + 1],
      PageUp: [row - page, column],
      PageDown: [row + page, column],
      Home: [event.ctrlKey ? 0 : row, 0],
      End: [event.ctrlKey ? Infinity : row, Infinity],
    };
    const move = moves[event.key];
    const opens = event.key === "Enter" || event.key === " ";
    if (!move && !opens) return;
    event.preventDefault();
    const step = this.#rows.at(row)?.cells.get(this.#columns[column]?.key);
    if (move) this.#moveTo(...move);
    else if (step) this.#onOpen(step);
  }

  /**
   * @param {number} row
   * @param {number} column
   */
  #moveTo(row, column) {
    /** @type {(index: number, all: unknown[]) => number} */
    const within = (index, all) => Math.max(0, Math.min(index, all.length - 1));
    this.#active = { row: this.#rows.at(within(row, this.#rows))?.key ?? "", column: within(column, this.#columns) };
    this.#drawRows();
    document.getElementById(ACTIVE)?.scrollIntoView({ block: "nearest", inline: "nearest" });
  }
}

/**
 * @param {Band[]} bands
 * @param {Column[]} columns
 */
function header(bands, columns) {
  const role = "columnheader";
  return [
    h(
      "div",
      { class: "grid-row bands", role: "row", "aria-rowindex": 1 },
      h("div", { class: "grid-label", role }),
      bands.map(({ title, columns: { length } }) => h("div", { role, title, "aria-colspan": length, "--span": length }, title)),
    ),
    h(
      "div",
      { class: "grid-row kinds", role: "row", "aria-rowindex": 2 },
      h("div", { class: "grid-label", role }, "Host"),
      columns.map((column) =>
        h("div", { role, title: `${column.kind} ${place(column)}` }, h("span", null, column.kind), h("code", null, place(column))),
      ),
    ),
  ];
}

/**
 * @param {Step} step
 * @param {string | false} id
 * @param {() => void} onclick
 */
function cell(step, id, onclick) {
  const [tone, shape] = look(step.status);
  const title = `${step.kind} of ${step.address}: ${step.status}`;
  return h(
    "div",
    { class: `cell ${tone} ${step.status}`, role: "gridcell", id, title, "aria-label": title, onclick },
    icon(shape),
    caption(step),
  );
}

/** @param {Step} step */
function caption({ status, exit_status, started_at, ended_at }) {
  if (status === "running" || status === "succeeded") return duration(started_at, ended_at);
  if (status === "failed" && exit_status) return `exit ${exit_status}`;
  return status === "pending" ? "" : status;
}
