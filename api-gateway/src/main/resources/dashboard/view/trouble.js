// Errors, with what to do about them.

import { Refusal } from "../api/client.js";
import { h } from "./dom.js";
import { icon } from "./icons.js";
import { empty, href } from "./parts.js";
import { place } from "./words.js";

/** @typedef {import("./dom.js").Child} Child */

/** @param {unknown} error */
export function messageOf(error) {
  return error instanceof Error ? error.message : String(error);
}

/**
 * @param {"bad" | "warn" | "busy"} tone
 * @param {string} title
 * @param {...Child} details
 */
export function notice(tone, title, ...details) {
  return h(
    "div",
    { class: `notice ${tone}`, key: `notice ${title}`, role: tone === "bad" ? "alert" : "status" },
    icon(tone === "busy" ? "clock" : "alert"),
    h("div", null, h("strong", null, title), details),
  );
}

/** @param {Problem} problem */
export function diagnostic(problem) {
  return h(
    "p",
    null,
    problem.file && [h("code", null, place(problem)), " "],
    h("b", null, problem.summary),
    problem.detail && `: ${problem.detail}`,
  );
}

/** @param {Problem[]} found */
export function warnings(found) {
  return found.length > 0 && notice("warn", "Warnings", found.map(diagnostic));
}

/**
 * Why a request failed.
 *
 * @param {unknown} error
 */
export function refusalNotice(error) {
  return notice("bad", messageOf(error), error instanceof Refusal && error.fault.diagnostics.map(diagnostic));
}

/**
 * Above data that could not be refreshed.
 *
 * @param {string} reason
 */
export function staleNotice(reason) {
  return notice("warn", reason, h("p", null, "This may be out of date. It catches up by itself."));
}

/**
 * In place of data that could not be loaded.
 *
 * @param {unknown} error
 */
export function failedToLoad(error) {
  const status = error instanceof Refusal ? error.status : 500;
  const back = h("a", { href: href("stacks") }, "Go to the stacks");
  if (status === 400 || status === 404) return empty("search", "Not found", [messageOf(error), " ", back]);
  if (status === 403) return empty("stop", "Your token does not reach this", [messageOf(error), " ", back]);
  return empty("alert", "This cannot be shown just now", `${messageOf(error)} The page keeps trying.`);
}
