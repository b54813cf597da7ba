// A card for each cause of failure.

import { h } from "../view/dom.js";
import { icon } from "../view/icons.js";
import { button } from "../view/parts.js";
import { look } from "../view/status.js";
import { count, number, place } from "../view/words.js";
import { nameOf } from "./addresses.js";
import { lastLines } from "./causes.js";

/** @typedef {import("./causes.js").Cause} Cause */

const MOST_NAMES = 4;
const MOST_LINES = 3;

/**
 * @param {Cause} cause
 * @param {{ chosen: boolean, onChoose: () => void, onOpen: (step: Step) => void }} use
 */
export function causeCard({ key, steps }, { chosen, onChoose, onOpen }) {
  const [first] = steps;
  const [tone, shape] = look(first.status);
  const lines = lastLines(first, MOST_LINES);
  return h(
    "article",
    { key, class: `card cause ${tone}` },
    h(
      "header",
      null,
      h("span", { class: `badge ${tone}` }, icon(shape), count(steps.length, first.host ? "host" : "instance")),
      h("h3", null, `${first.kind} ${first.status === "failed" ? "failed" : "was interrupted"}`),
      h("code", { class: "faint" }, place(first)),
    ),
    h("p", { class: "brief", title: first.error?.message }, first.error?.message),
    lines.length > 0 && h("pre", null, lines.join("\n")),
    h(
      "footer",
      null,
      steps.slice(0, MOST_NAMES).map((step) => button(nameOf(step.address), () => onOpen(step), { kind: "small" })),
      steps.length > MOST_NAMES && h("span", { class: "faint" }, `+${number(steps.length - MOST_NAMES)}`),
      h("button", { type: "button", class: "button small only", "aria-pressed": String(chosen), onclick: onChoose }, "Only these"),
    ),
  );
}
