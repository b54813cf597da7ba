// A run's plan, by resource and action, with what destroys first.

import { get, route } from "../api/client.js";
import { h, patch } from "../view/dom.js";
import { loading } from "../view/live.js";
import { button, empty } from "../view/parts.js";
import { refusalNotice, warnings } from "../view/trouble.js";
import { count } from "../view/words.js";
import { resourceOf } from "./addresses.js";
import { ACTIONS, changedNames, resourceDiff, valueLines } from "./diff.js";
import { plainLines } from "./terminal.js";

const GROUPS_AT_A_TIME = 100;
const INSTANCES_AT_FIRST = 3;
const INSTANCES_AT_A_TIME = 100;

/**
 * @param {string} run which has been planned
 * @param {AbortSignal} signal
 */
export function planPanel(run, signal) {
  const element = h("div", { class: "page" });
  function load() {
    patch(element, loading());
    get(route`/runs/${run}/plan`, signal).then(
      (plan) => element.replaceChildren(h("div", { class: "page" }, render(plan))),
      (error) => patch(element, refusalNotice(error), button("Try again", load)),
    );
  }
  load();
  return element;
}

/** @param {Plan} plan */
function render({ resources, drift, outputs, warnings: found, text }) {
  if (text) return h("pre", { class: "card diff" }, plainLines(text).join("\n"));
  return [
    warnings(found),
    drift.length > 0 && [h("h2", null, "Changed outside Slipway"), groups(drift, true), h("h2", null, "Planned")],
    resources.length + outputs.length === 0
      ? empty("check", "No changes", "This plan changes no resource and no output.")
      : groups(resources, false),
    outputs.length > 0 && [h("h2", null, "Outputs"), h("div", { class: "card diff" }, valueLines(outputs))],
  ];
}

/**
 * An instance in which other attributes change has a group of its own, so that it does not hide among a thousand.
 *
 * @param {ResourceChange[]} changes
 * @param {boolean} past
 */
function groups(changes, past) {
  /** @type {Map<string, ResourceChange[]>} */
  const alike = new Map();
  for (const change of changes) {
    const key = `${change.action} ${resourceOf(change.address)} ${changedNames(change)}`;
    const members = alike.get(key) ?? [];
    members.push(change);
    alike.set(key, members);
  }
  const order = Object.keys(ACTIONS);
  const sorted = [...alike.values()].sort(([one], [other]) => order.indexOf(one.action) - order.indexOf(other.action));
  return gradually(sorted, GROUPS_AT_A_TIME, GROUPS_AT_A_TIME, "resource", (members) => group(members, past));
}

/**
 * @param {ResourceChange[]} members
 * @param {boolean} past
 */
function group(members, past) {
  const [{ action, address }] = members;
  const { symbol, tone, verb } = ACTIONS[action];
  const words = past && action !== "none" ? (action === "delete" ? "deleted" : "changed") : verb;
  const many = members.length > 1;
  return h(
    "details",
    { class: "card change", open: true },
    h(
      "summary",
      null,
      h("span", { class: `badge ${tone}` }, h("code", null, symbol), words),
      h("code", { class: "name" }, many ? resourceOf(address) : address),
      many && h("span", { class: "faint" }, count(members.length, "instance")),
    ),
    gradually(members, INSTANCES_AT_FIRST, INSTANCES_AT_A_TIME, "instance", (change) =>
      h("section", null, many && h("h3", null, h("code", null, change.address)), resourceDiff(change)),
    ),
  );
}

/**
 * The first items, and a button that puts more in its place.
 *
 * @template T
 * @param {T[]} items
 * @param {number} first
 * @param {number} then
 * @param {string} noun
 * @param {(item: T) => HTMLElement} draw
 * @returns {HTMLElement[]}
 */
function gradually(items, first, then, noun, draw) {
  const shown = items.slice(0, first).map(draw);
  const rest = items.slice(first);
  if (rest.length === 0) return shown;
  const more = button(`Show ${rest.length > then ? `${then} of ` : ""}${count(rest.length, `more ${noun}`)}`, () => {
    const added = gradually(rest, then, then, noun, draw);
    more.replaceWith(...added);
    added[0].tabIndex = -1;
    added[0].focus();
  });
  return [...shown, more];
}
