// The top of a run's page: what it is, how far it has come, and why it failed.

import { runDuration } from "../pages/runs.js";
import { h } from "../view/dom.js";
import { heading, href, when } from "../view/parts.js";
import { badge, changeSummary, progress } from "../view/status.js";
import { diagnostic, notice, warnings } from "../view/trouble.js";
import { count, number, runTitle } from "../view/words.js";

/**
 * @param {Run} run
 * @param {StepCounts} steps
 * @param {import("../view/dom.js").Child} actions
 */
export function runSummary(run, steps, actions) {
  const took = runDuration(run);
  // The failed steps have cards of their own.
  const error = run.error?.code === "step_failed" && steps.failed + steps.interrupted > 0 ? null : run.error;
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
