// Groups the steps that failed in the same way.

import { plainLines } from "./terminal.js";

/** @typedef {{ key: string, steps: Step[] }} Cause */

/** @type {WeakMap<Step, string>} */
const LIKENESSES = new WeakMap();

/**
 * The commonest first.
 *
 * @param {Iterable<Step>} steps
 * @returns {Cause[]}
 */
export function causesOf(steps) {
  /** @type {Map<string, Cause>} */
  const causes = new Map();
  for (const step of steps) {
    if (step.status !== "failed" && step.status !== "interrupted") continue;
    const key = LIKENESSES.get(step) ?? likeness(step);
    LIKENESSES.set(step, key);
    const cause = causes.get(key) ?? { key, steps: [] };
    cause.steps.push(step);
    causes.set(key, cause);
  }
  return [...causes.values()].sort((one, other) => other.steps.length - one.steps.length);
}

/**
 * @param {Step} step
 * @param {number} most
 */
export function lastLines(step, most) {
  return plainLines(step.last_output ?? "")
    .filter((line) => line.trim())
    .slice(-most);
}

/**
 * Only the last line of output counts, since that is where a script says why it stopped.
 *
 * @param {Step} step
 */
function likeness(step) {
  const texts = [step.error?.message ?? "", ...lastLines(step, 1)].map((text) => outline(text, step));
  return JSON.stringify([step.kind, step.file, step.line, step.status, step.exit_status, texts]);
}

/**
 * The text without what differs from host to host even when the fault is the same: names, times and ids.
 *
 * @param {string} text
 * @param {Step} step
 */
function outline(text, { address, host }) {
  const key = /\["(.{3,})"\]$/.exec(address)?.[1];
  const names = [address, host, host?.replace(/:\d+( via .*)?$/, ""), key];
  for (const name of names) {
    if (name) text = text.replaceAll(name, "");
  }
  return text.replace(/\b[0-9a-f]{8,}\b|\d+/g, "0");
}
