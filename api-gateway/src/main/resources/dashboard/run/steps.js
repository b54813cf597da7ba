// A run's steps: the causes of failure, a map of all hosts, and the grid with its filters.

import { h, patch } from "../view/dom.js";
import { button, filterBox } from "../view/parts.js";
import { STEP_STATUSES, look } from "../view/status.js";
import { label, number } from "../view/words.js";
import { causesOf } from "./causes.js";
import { causeCard } from "./failures.js";
import { Grid } from "./grid.js";
import { arrange, statusOf } from "./layout.js";

/** @typedef {import("./causes.js").Cause} Cause */
/** @typedef {import("./layout.js").Row} Row */
/** @typedef {Row & { status: StepStatus, rank: number }} RankedRow */

const CAUSES_AT_A_TIME = 6;

/** With fewer rows the grid says it all, and with more the squares would fill the page. */
const MAP = { fewest: 16, most: 3000 };

/**
 * @param {(step: Step) => void} onOpen
 * @param {() => void} redraw asks for a call of `show`
 */
export function stepsPanel(onOpen, redraw) {
  /** @type {{ text: string, status: StepStatus | null, cause: string | null }} */
  const wanted = { text: "", status: null, cause: null };
  let mostCauses = CAUSES_AT_A_TIME;

  const grid = new Grid(onOpen);
  const failures = h("section", { class: "causes", "aria-label": "Failures by cause" });
  const choices = h("div", { class: "choices", role: "group", "aria-label": "Hosts by status" });
  const map = h("div", { class: "map", "aria-hidden": "true" });
  const nothing = h("p", { class: "nothing", role: "status" });
  const filter = filterBox("Filter hosts", (text) => narrow({ text }));
  const toolbar = h("div", { class: "toolbar" }, choices, filter);
  const element = h("div", { class: "page" }, failures, h("div", { class: "card" }, toolbar, map, grid.element, nothing));

  /** @param {Partial<typeof wanted>} change */
  function narrow(change) {
    Object.assign(wanted, change);
    grid.element.scrollTop = 0;
    redraw();
  }

  /** @param {Cause[]} causes */
  function showCauses(causes) {
    const cards = causes.slice(0, mostCauses).map((cause) => {
      const chosen = cause.key === wanted.cause;
      return causeCard(cause, { chosen, onOpen, onChoose: () => narrow({ cause: chosen ? null : cause.key, status: null }) });
    });
    const showMore = () => {
      mostCauses += 5 * CAUSES_AT_A_TIME;
      redraw();
    };
    patch(failures, cards, causes.length > mostCauses && button("Show more causes", showMore));
  }

  /**
   * @param {StepStatus | null} status
   * @param {number} amount
   */
  function choice(status, amount) {
    const pressed = wanted.status === status && !wanted.cause;
    const onclick = () => narrow({ status, cause: null });
    return h(
      "button",
      { type: "button", key: status ?? "all", "aria-pressed": String(pressed), onclick },
      status && h("span", { class: `pip ${look(status)[0]}` }),
      `${label(status ?? "all")} `,
      h("b", null, number(amount)),
    );
  }

  /** @param {RankedRow[]} rows */
  function showChoices(rows) {
    const byStatus = STEP_STATUSES.map((status) => {
      const amount = rows.filter((row) => row.status === status).length;
      return (amount > 0 || status === wanted.status) && choice(status, amount);
    });
    patch(choices, choice(null, rows.length), byStatus);
  }

  /**
   * @param {RankedRow[]} rows
   * @param {Set<RankedRow>} shown
   */
  function showMap(rows, shown) {
    const squares = (rows.length < MAP.fewest || rows.length > MAP.most ? [] : rows).map((row) =>
      h("span", {
        class: `${look(row.status)[0]} ${row.status} ${shown.has(row) ? "" : "left-out"}`,
        title: `${row.name}: ${row.status}`,
        onclick: () => shown.has(row) && grid.reveal(row),
      }),
    );
    map.classList.toggle("dense", rows.length > 400);
    patch(map, squares);
  }

  /** @param {Step[]} steps */
  function show(steps) {
    const causes = causesOf(steps);
    const { bands, rows } = arrange(steps);
    const ranked = rank(rows, causes);
    const ofCause = new Set(causes.find(({ key }) => key === wanted.cause)?.steps);
    const shown = ranked.filter(
      (row) =>
        (!wanted.status || row.status === wanted.status) &&
        (!wanted.cause || [...row.cells.values()].some((step) => ofCause.has(step))) &&
        (!wanted.text || mentions(row, wanted.text)),
    );
    showCauses(causes);
    showChoices(ranked);
    showMap(ranked, new Set(shown));
    grid.show(bands, shown.sort((one, other) => one.rank - other.rank));
    patch(nothing, shown.length === 0 && "No host matches these filters.");
  }

  return { element, show };
}

/**
 * A row ranks by its commonest cause of failure. The others keep the plan's order, so they stay put as the run goes on.
 *
 * @param {Row[]} rows
 * @param {Cause[]} causes
 * @returns {RankedRow[]}
 */
function rank(rows, causes) {
  /** @type {Map<Step, number>} */
  const ranks = new Map(causes.flatMap((cause, index) => cause.steps.map((step) => [step, index])));
  return rows.map((row) => ({
    ...row,
    status: statusOf(row),
    rank: Math.min(...[...row.cells.values()].map((step) => ranks.get(step) ?? causes.length)),
  }));
}

/**
 * @param {Row} row
 * @param {string} text
 */
function mentions(row, text) {
  return [...row.cells.values()].some(({ address, host }) => `${address} ${host ?? ""}`.toLowerCase().includes(text));
}
