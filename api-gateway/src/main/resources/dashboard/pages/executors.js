// The executors, by pool.

import { list, route } from "../api/client.js";
import { h } from "../view/dom.js";
import { live } from "../view/live.js";
import { empty, heading, row, table, when } from "../view/parts.js";
import { badge } from "../view/status.js";
import { notice } from "../view/trouble.js";
import { number } from "../view/words.js";

const ORDER = ["lost", "busy", "idle", "stopped"];

/**
 * @param {HTMLElement} page
 * @param {AbortSignal} signal
 */
export function executorsPage(page, signal) {
  const body = h("div", { class: "page" });
  const below = "They run the steps. One that has gone stays listed for an hour.";
  page.append(heading({ title: "Executors", below }), body);
  live(body, signal, () => list(route`/executors`, signal), render);
}

/** @param {Page<Executor>} executors */
function render({ items }) {
  if (items.length === 0) {
    return empty("executors", "No executors", "Runs wait until one starts. Check that it can reach the state service.");
  }
  items.sort((one, other) => one.pool.localeCompare(other.pool) || ORDER.indexOf(one.status) - ORDER.indexOf(other.status));
  const served = new Set(items.filter(working).map(({ pool }) => pool));
  const unserved = [...new Set(items.map(({ pool }) => pool))].filter((pool) => !served.has(pool));
  return [
    unserved.map((pool) => notice("warn", `The pool ${pool} has no executor`, h("p", null, "Its steps wait for one."))),
    table("Executors", ["Host", "Pool", "Status", "Batches", "Version", "Started", "Last heard"], items.map(executorRow)),
  ];
}

/** @param {Executor} executor */
function working({ status }) {
  return status === "idle" || status === "busy";
}

/** @param {Executor} executor */
function executorRow(executor) {
  const { name, host, pool, status, busy, capacity } = executor;
  const load = h(
    "span",
    { class: "progress" },
    busy > 0 && h("span", { class: "busy", "--share": busy }),
    h("span", { class: "pending", "--share": Math.max(0, capacity - busy) }),
  );
  return row(
    name,
    [h("span", { class: "name" }, host), " ", h("code", { class: "faint" }, name)],
    h("span", { class: "tag" }, pool),
    badge(status),
    working(executor) && h("span", { class: "gauge" }, load, `${number(busy)} of ${number(capacity)}`),
    executor.version,
    when(executor.started_at),
    when(executor.seen_at),
  );
}
