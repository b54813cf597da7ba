// One stack: its runs, and its outputs without the sensitive values.

import { get, list, route } from "../api/client.js";
import { h } from "../view/dom.js";
import { icon } from "../view/icons.js";
import { live } from "../view/live.js";
import { empty, heading, href, outputTable, when } from "../view/parts.js";
import { badge } from "../view/status.js";
import { count } from "../view/words.js";
import { RUNS_AT_A_TIME, runTable } from "./runs.js";

/**
 * @param {HTMLElement} page
 * @param {AbortSignal} signal
 * @param {string} name
 */
export function stackPage(page, signal, name) {
  let most = RUNS_AT_A_TIME;

  function showOlder() {
    most += RUNS_AT_A_TIME;
    return view.reload();
  }

  /** @returns {Promise<[Stack, Page<Run>]>} */
  const load = () => Promise.all([get(route`/stacks/${name}`, signal), list(route`/stacks/${name}/runs`, signal, most)]);

  const view = live(page, signal, load, ([stack, runs]) => [
    heading({
      trail: [h("a", { href: href("stacks") }, "Stacks")],
      title: stack.name,
      beside: stack.last_run && badge(stack.last_run.status),
      below: [
        h("span", null, count(stack.resources, "resource")),
        h("span", null, `Serial ${stack.serial}`),
        h("span", null, "Created ", when(stack.created_at)),
      ],
      actions: h("a", { class: "button", href: href("services", name) }, icon("services"), "Services"),
    }),
    runs.items.length === 0
      ? empty("runs", "No runs", "This stack has a state, and no run.", `slipway plan -stack ${name} path/to/config`)
      : runTable(runs, false, showOlder),
    outputs(runs.items),
  ]);
}

/** @param {Run[]} runs */
function outputs(runs) {
  const applied = runs.find((run) => run.status === "succeeded" && ["apply", "destroy"].includes(run.action));
  if (!applied || Object.keys(applied.outputs).length === 0) return null;
  return [h("h2", { key: "outputs" }, "Outputs of the last successful apply"), outputTable(applied.outputs)];
}
