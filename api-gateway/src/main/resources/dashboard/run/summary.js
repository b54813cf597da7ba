// The top of a run's page: what it is, how far it has come, and why it failed.

import { runDuration } from "../pages/runs.js";
import { h } from "../view/dom.js";
import { heading, href, when } from "../view/parts.js";
import { badge, changeSummary, progress } from "../view/status.js";
import { diagnostic, notice, warnings } from "../view/trouble.js";
import { count, number, runTitle } from "../view/words.js";

/**
 * @param {Run} run
 * @param {Step[]} all
 * @param {import("../view/dom.js").Child} actions
 */
export function runSummary(run, all, actions) {
  const steps = countsOf(all);
  const took = runDuration(run);
  const error = run.error && !toldByCauses(run.error, steps) && run.error;
  return [
    heading({
      trail: [h("a", { href: href("stacks") }, "Stacks"), h("a", { href: href("stacks", run.stack) }, run.stack)],
      title: runTitle(run),
      beside: h("span", { role: "status" }, badge(run.status)),
      below: [
        h("code", null, run.id),
        run.resumes && h("span", null, "Resumes ", h("a", { href: href("runs", run.resumes) }, run.resumes)),
        h("span", null, "Started ", when(run.created_at)),
        took && h("span", null, `${run.ended_at ? "Took" : "Running for"} ${took}`),
        changeSummary(run),
      ],
      actions,
    }),
    run.applying_since &&
      steps.total > 0 &&
      h(
        "div",
        { class: "gauge whole", key: "progress" },
        progress(steps),
        `${number(steps.succeeded)} of ${count(steps.total, "step")} succeeded`,
      ),
    error && notice("bad", error.message, error.diagnostics.map(diagnostic)),
    warnings(run.warnings),
  ];
}

/**
 * @param {Step[]} steps
 * @returns {StepCounts}
 */
function countsOf(steps) {
  const counts = { pending: 0, running: 0, succeeded: 0, failed: 0, interrupted: 0, skipped: 0, cancelled: 0 };
  for (const { status } of steps) counts[status]++;
  return { ...counts, total: steps.length };
}

/**
 * Whether the cards of the failed steps say all that the run's error does.
 *
 * @param {Fault} error
 * @param {StepCounts} steps
 */
function toldByCauses({ code, diagnostics }, { failed, interrupted }) {
  return code === "step_failed" && diagnostics.length === 0 && failed + interrupted > 0;
}
