// Pieces that many pages have.

import { h } from "./dom.js";
import { icon } from "./icons.js";
import { ago } from "./words.js";

/** @typedef {import("./dom.js").Child} Child */

/**
 * The address of a page.
 *
 * @param {...string} segments
 */
export function href(...segments) {
  return `#/${segments.map(encodeURIComponent).join("/")}`;
}

/**
 * @param {{ trail?: Child[], title: string, beside?: Child, below?: Child, actions?: Child }} parts
 */
export function heading({ trail, title, beside, below, actions }) {
  return h(
    "header",
    { class: "heading", key: "heading" },
    h(
      "div",
      null,
      trail && h("nav", { class: "trail", "aria-label": "Breadcrumb" }, trail),
      h("div", { class: "title" }, h("h1", null, title), beside),
      below && h("p", { class: "facts" }, below),
    ),
    h("div", { class: "actions" }, actions),
  );
}

/** @param {string} time */
export function when(time) {
  return h("time", { datetime: time, title: new Date(time).toLocaleString() }, ago(time));
}

/**
 * @param {string} name for those who cannot see it
 * @param {string[]} columns
 * @param {Child[]} rows
 */
export function table(name, columns, rows) {
  return h(
    "div",
    { class: "card scrolls", key: name },
    h(
      "table",
      { "aria-label": name },
      h("thead", null, h("tr", null, columns.map((column) => h("th", { scope: "col" }, column)))),
      h("tbody", null, rows),
    ),
  );
}

/**
 * @param {string} key
 * @param {...Child} cells
 */
export function row(key, ...cells) {
  return h("tr", { key }, cells.map((cell) => h("td", null, cell)));
}

/**
 * Says why there is nothing, and what would change that.
 *
 * @param {import("./icons.js").IconName} shape
 * @param {string} title
 * @param {Child} advice
 * @param {string} [command]
 */
export function empty(shape, title, advice, command) {
  return h(
    "div",
    { class: "card empty", key: "empty" },
    h("span", { class: "emblem" }, icon(shape)),
    h("h2", null, title),
    h("p", null, advice),
    command && h("code", { class: "command" }, command),
  );
}

/**
 * @param {string} text
 * @param {() => unknown} onclick
 * @param {{ kind?: "primary" | "danger" | "small", shape?: import("./icons.js").IconName }} options
 */
export function button(text, onclick, { kind, shape } = {}) {
  return h(
    "button",
    { type: "button", class: `button ${kind ?? ""}`, key: text, onclick },
    shape && icon(shape),
    text,
  );
}

/**
 * A box that narrows a list. The key "/" goes to it.
 *
 * @param {string} name
 * @param {(text: string) => void} onText gets it in lower case
 */
export function filterBox(name, onText) {
  const input = h("input", { type: "search", placeholder: name, "aria-label": name, "aria-keyshortcuts": "/" });
  input.addEventListener("input", () => onText(input.value.trim().toLowerCase()));
  return h("label", { class: "filter", key: "filter" }, icon("search"), input, h("kbd", { "aria-hidden": "true" }, "/"));
}

/** @param {Outputs} outputs */
export function outputTable(outputs) {
  return table(
    "Outputs",
    ["Name", "Value"],
    Object.entries(outputs).map(([name, { sensitive, value }]) =>
      row(
        name,
        h("code", null, name),
        sensitive ? h("span", { class: "faint" }, "(sensitive)") : h("pre", null, JSON.stringify(value, null, 2)),
      ),
    ),
  );
}
