// Approve, cancel and resume, each after a question.

import { route, send } from "../api/client.js";
import { mayOperate } from "../api/session.js";
import { confirm } from "../view/dialogs.js";
import { h } from "../view/dom.js";
import { button, href } from "../view/parts.js";
import { changeSummary } from "../view/status.js";
import { count } from "../view/words.js";

/**
 * @param {Run} run
 * @param {AbortSignal} signal
 * @param {() => void} onDone
 */
export function runActions(run, signal, onDone) {
  const awaiting = run.status === "awaiting_approval";
  if (!mayOperate()) return awaiting && h("span", { class: "faint" }, "An operator can approve this plan.");
  return [
    !run.ended_at && button(awaiting ? "Discard" : "Cancel run", () => cancel(run, signal, onDone), { shape: "stop" }),
    awaiting && button("Approve", () => approve(run, signal, onDone), { kind: "primary", shape: "check" }),
    resumable(run) && button("Resume", () => resume(run, signal), { kind: "primary", shape: "play" }),
  ];
}

/** @param {Run} run */
function resumable({ status, action, applying_since }) {
  return (status === "failed" || status === "cancelled") && action !== "services" && applying_since !== null;
}

/**
 * @param {Run} run
 * @param {AbortSignal} signal
 * @param {() => void} onDone
 */
function approve(run, signal, onDone) {
  confirm(signal, {
    title: `Apply this plan to ${run.stack}?`,
    body: [h("p", null, changeSummary(run)), h("p", null, "It is refused if the state has changed since it was made.")],
    yes: "Apply",
    dangerous: (run.changes?.destroy ?? 0) > 0,
    act: () => send("POST", route`/runs/${run.id}/approve`).finally(onDone),
  });
}

/**
 * @param {Run} run
 * @param {AbortSignal} signal
 * @param {() => void} onDone
 */
function cancel(run, signal, onDone) {
  const awaiting = run.status === "awaiting_approval";
  const effect = "No more steps start, and the scripts that are running are stopped. What has been done stays.";
  confirm(signal, {
    title: awaiting ? "Discard this plan?" : "Cancel this run?",
    body: h("p", null, awaiting ? "The run is cancelled, and nothing is applied." : effect),
    yes: awaiting ? "Discard the plan" : "Cancel the run",
    dangerous: true,
    act: () => send("POST", route`/runs/${run.id}/cancel`).finally(onDone),
  });
}

/**
 * @param {Run} run
 * @param {AbortSignal} signal
 */
function resume(run, signal) {
  const { interrupted } = run.steps;
  const rerun = h("input", { type: "checkbox" });
  confirm(signal, {
    title: `Resume this run of ${run.stack}?`,
    body: [
      h("p", null, "A new run carries on from the steps that did not finish. You see its plan before it applies."),
      h("p", null, "It has this run's files. To change them, use ", h("code", null, "slipway resume"), "."),
      interrupted > 0 && h("label", null, rerun, ` Repeat ${count(interrupted, "interrupted step")}, which may have run`),
    ],
    yes: "Plan the resume",
    async act() {
      /** @type {Run} */
      const next = await send("POST", route`/runs/${run.id}/resume`, { auto_approve: false, rerun_interrupted: rerun.checked });
      location.hash = href("runs", next.id);
    },
  });
}
