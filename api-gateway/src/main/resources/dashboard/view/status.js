// How each status looks. It always has a shape and a word, so colour is never the only sign.

import { h } from "./dom.js";
import { icon } from "./icons.js";
import { label, number } from "./words.js";

/** @typedef {[tone: "good" | "bad" | "warn" | "busy" | "quiet", icon: import("./icons.js").IconName]} Look */

/** @type {Record<string, Look | undefined>} */
const LOOKS = {
  succeeded: ["good", "check"],
  successful: ["good", "check"],
  idle: ["good", "check"],
  failed: ["bad", "cross"],
  critical: ["bad", "cross"],
  lost: ["bad", "alert"],
  unreachable: ["bad", "alert"],
  errored: ["warn", "alert"],
  interrupted: ["warn", "alert"],
  absent: ["warn", "alert"],
  restarting: ["warn", "spinner"],
  awaiting_approval: ["warn", "pause"],
  planning: ["busy", "spinner"],
  applying: ["busy", "spinner"],
  running: ["busy", "spinner"],
  busy: ["busy", "spinner"],
  queued: ["quiet", "clock"],
  skipped: ["quiet", "dash"],
  cancelled: ["quiet", "stop"],
  stopped: ["quiet", "stop"],
  disabled: ["quiet", "pause"],
};

/** @type {StepStatus[]} */
export const STEP_STATUSES = ["failed", "interrupted", "succeeded", "running", "pending", "skipped", "cancelled"];

/**
 * @param {string} status
 * @returns {Look}
 */
export function look(status) {
  return LOOKS[status] ?? ["quiet", "dot"];
}

/**
 * @param {string} status
 * @param {string} [text]
 */
export function badge(status, text = label(status)) {
  const [tone, shape] = look(status);
  return h("span", { class: `badge ${tone}` }, icon(shape), text);
}

/** @param {StepCounts} steps */
export function progress(steps) {
  const present = STEP_STATUSES.filter((status) => steps[status] > 0);
  const summary = present.map((status) => `${number(steps[status])} ${status}`).join(", ");
  return h(
    "span",
    { class: "progress", role: "img", "aria-label": `Steps: ${summary}`, title: summary },
    present.map((status) => h("span", { key: status, class: `${look(status)[0]} ${status}`, "--share": steps[status] })),
  );
}

/** @type {[keyof ChangeCounts, string, string][]} */
const CHANGES = [
  ["add", "good", "to add"],
  ["change", "warn", "to change"],
  ["destroy", "bad", "to destroy"],
  ["resume", "busy", "to resume"],
  ["imports", "busy", "to import"],
  ["move", "busy", "to move"],
  ["forget", "bad", "to forget"],
  ["refresh", "warn", "to refresh"],
  ["read", "busy", "to read"],
];

/** @param {Run} run */
export function changeSummary({ action, changes }) {
  if (!changes || action === "services") return null;
  const parts = CHANGES.filter(([name]) => changes[name] > 0).map(([name, tone, words]) =>
    h("span", { class: tone }, h("b", null, number(changes[name])), ` ${words}`),
  );
  const otherwise = changes.outputs > 0 ? "Only outputs" : "No changes";
  return h("span", { class: "changes" }, parts.length > 0 ? parts : h("span", null, otherwise));
}
