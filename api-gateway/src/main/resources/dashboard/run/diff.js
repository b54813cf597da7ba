// A planned change, line by line, with the symbols of the CLI's plan.

import { h } from "../view/dom.js";
import { count, place } from "../view/words.js";

/** They tell which object it is, so they are shown although they stay the same. */
const IDENTIFYING = new Set(["id", "name", "tags"]);

/** @type {Record<ChangeAction, { symbol: string, tone: string, verb: string }>} */
export const ACTIONS = {
  delete: { symbol: "-", tone: "bad", verb: "destroy" },
  replace: { symbol: "-/+", tone: "bad", verb: "replace" },
  forget: { symbol: ".", tone: "bad", verb: "forget" },
  update: { symbol: "~", tone: "warn", verb: "update" },
  create: { symbol: "+", tone: "good", verb: "create" },
  resume: { symbol: ">", tone: "busy", verb: "resume" },
  read: { symbol: "<=", tone: "busy", verb: "read" },
  none: { symbol: "", tone: "quiet", verb: "move or import" },
};

/** @param {ResourceChange} change */
export function resourceDiff(change) {
  const values = change.attributes.map((value) =>
    change.action === "forget" ? { ...value, after: value.before, diff: [] } : value,
  );
  const shown = values.filter((value) => actionOf(value) !== "none" || change.import_id || IDENTIFYING.has(value.name));
  const notes = [
    change.reason && `because ${change.reason}`,
    change.plugin?.reason && `goes to the plugin ${change.plugin.source}, because ${change.plugin.reason}`,
    change.deposed && `deposed object ${change.deposed}`,
    change.moved_from && `moved from ${change.moved_from}`,
    change.import_id && `imported from ${change.import_id}`,
    change.action === "replace" && change.create_first && "the new object is created first",
    shown.length < values.length && `${count(values.length - shown.length, "unchanged attribute")} hidden`,
  ];
  return h(
    "div",
    { class: "diff" },
    valueLines(shown),
    notes.map((note) => note && line(0, "none", h("span", { class: "faint" }, `# ${note}`))),
    change.provisioners.map(({ type, host, destroy, skipped, ...block }) => {
      const where = type === "local-exec" ? "locally" : `on ${host ?? "(known after apply)"}`;
      const text = `provisioner "${type}" ${where}${destroy ? ", at destroy time" : ""}`;
      const remark = `  # ${place(block)}${skipped ? `, skipped because ${skipped}` : ""}`;
      return line(0, "none", h("span", { class: skipped ? "faint" : null }, text), h("span", { class: "faint" }, remark));
    }),
  );
}

/** @param {ResourceChange} change */
export function changedNames({ attributes }) {
  return attributes.filter((value) => actionOf(value) !== "none").map(({ name }) => name);
}

/** @param {ValueChange[]} values */
export function valueLines(values) {
  const width = Math.max(0, ...values.map(({ name }) => name.length));
  return values.map((value) => {
    const [first, ...rest] = value.diff.length > 0 ? value.diff : plainChange(value);
    const forces = value.forces_replacement && h("b", { class: "bad" }, "  # forces replacement");
    return [
      line(0, actionOf(value), `${value.name.padEnd(width)} = ${first.text}`, forces),
      rest.map(({ depth, action, text }) => line(depth, action, text)),
    ];
  });
}

/**
 * @param {ValueChange} value
 * @returns {DiffLine[]}
 */
function plainChange({ before, after }) {
  const text = before === null || before === after ? (after ?? "null") : `${before} -> ${after ?? "null"}`;
  return text.split("\n").map((part) => ({ depth: 0, action: "none", text: part }));
}

/**
 * @param {ValueChange} value
 * @returns {ChangeAction}
 */
function actionOf({ before, after, diff, forces_replacement }) {
  if (diff.length > 0) return diff[0].action;
  if (before === after) return forces_replacement ? "update" : "none";
  return before === null ? "create" : after === null ? "delete" : "update";
}

/**
 * @param {number} depth
 * @param {ChangeAction} action
 * @param {...import("../view/dom.js").Child} text
 */
function line(depth, action, ...text) {
  const { symbol, tone } = ACTIONS[action];
  return h("div", { class: "line", "--depth": depth }, h("b", { class: tone }, symbol), h("span", null, text));
}
