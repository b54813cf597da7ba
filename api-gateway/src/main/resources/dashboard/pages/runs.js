// The runs of all stacks, and the table that a stack's page shares.

import { list, route } from "../api/client.js";
import { h } from "../view/dom.js";
import { live } from "../view/live.js";
import { button, empty, heading, href, row, table, when } from "../view/parts.js";
import { badge, changeSummary, progress } from "../view/status.js";
import { duration, number, runTitle } from "../view/words.js";

export const RUNS_AT_A_TIME = 50;

/**
 * @param {HTMLElement} page
 * @param {AbortSignal} signal
 */
export function runsPage(page, signal) {
  let most = RUNS_AT_A_TIME;
  const body = h("div", { class: "page" });
  page.append(heading({ title: "Runs", below: "Of all stacks, newest first." }), body);

  function showOlder() {
    most += RUNS_AT_A_TIME;
    return view.reload();
  }

  /** @param {Page<Run>} runs */
  const render = (runs) =>
    runs.items.length === 0 && !runs.next
      ? empty("runs", "No runs yet", "Start one from the command line or from CI.", "slipway plan path/to/config")
      : runTable(runs, true, showOlder);

  const view = live(body, signal, () => list(route`/runs`, signal, most), render);
}

/**
 * @param {Page<Run>} runs
 * @param {boolean} withStack
 * @param {() => unknown} showOlder
 */
export function runTable({ items, next }, withStack, showOlder) {
  const rows = items.map((run) =>
    row(
      run.id,
      h("a", { class: "name", href: href("runs", run.id) }, runTitle(run), " ", h("code", { class: "faint" }, run.id)),
      ...(withStack ? [h("a", { href: href("stacks", run.stack) }, run.stack)] : []),
      badge(run.status),
      changeSummary(run),
      stepSummary(run),
      when(run.created_at),
      runDuration(run),
    ),
  );
  return [
    table("Runs", ["Run", ...(withStack ? ["Stack"] : []), "Status", "Changes", "Steps", "Started", "Took"], rows),
    next && button("Show older runs", showOlder),
  ];
}

/** @param {Run} run */
export function stepSummary({ steps }) {
  const done = `${number(steps.succeeded)}/${number(steps.total)}`;
  return steps.total > 0 && h("span", { class: "gauge" }, progress(steps), done);
}

/**
 * The wait for an approval is left out.
 *
 * @param {Run} run
 */
export function runDuration(run) {
  if (run.status === "awaiting_approval" || run.status === "queued") return "";
  return duration(run.applying_since ?? run.started_at, run.ended_at);
}
