// One step and its output, in a panel at the side.

import { get, route } from "../api/client.js";
import { follow } from "../api/events.js";
import { present } from "../view/dialogs.js";
import { h, patch } from "../view/dom.js";
import { icon } from "../view/icons.js";
import { badge } from "../view/status.js";
import { diagnostic, notice, refusalNotice, staleNotice } from "../view/trouble.js";
import { duration, place } from "../view/words.js";
import { LogText } from "./log-text.js";
import { ended, later } from "./watch.js";

/** @typedef {import("../view/dom.js").Child} Child */

/**
 * @param {string} run
 * @param {Step} step
 * @param {AbortSignal} page
 * @returns {AbortSignal} ends when the panel is closed
 */
export function showLog(run, step, page) {
  const text = new LogText();
  const about = h("div", { class: "about" });
  const download = { class: "button", href: route`/runs/${run}/logs?step=${step.id}`, download: `${step.id}.log` };
  const close = { type: "button", class: "tool", "aria-label": "Close", onclick: () => dialog.close() };
  /** @type {HTMLDialogElement} */
  const dialog = h(
    "dialog",
    { class: "drawer", "aria-label": `${step.kind} of ${step.address}` },
    h(
      "div",
      null,
      h(
        "header",
        null,
        h("div", null, h("h2", null, step.kind), h("code", null, step.address)),
        h("a", download, icon("download"), "Download"),
        h("button", close, icon("cross")),
      ),
      about,
      text.element,
    ),
  );
  const open = present(dialog, page);
  text.element.focus();

  const reading = new AbortController();
  open.addEventListener("abort", () => reading.abort());
  let connected = true;
  const draw = () => patch(about, facts(step), !connected && staleNotice("The server does not answer."));

  /** @param {RunEvent} event */
  function hear(event) {
    if (event.type === "output") text.print(event.text);
    if (event.type === "notice") text.remark(event.text);
    if (event.type === "step") {
      step = later(step, event.step);
      draw();
      if (ended(event.step)) reading.abort();
    }
  }

  async function read() {
    await follow(route`/runs/${run}/events?step=${step.id}`, reading.signal, hear, (now) => {
      connected = now;
      draw();
    });
    if (open.aborted) return;
    // A step that the run never reached has no event.
    if (!ended(step)) step = await get(route`/runs/${run}/steps/${step.id}`, open);
    if (text.empty) text.remark(step.started_at ? "This step printed nothing." : "This step did not run.");
    draw();
  }

  draw();
  read().catch((error) => patch(about, facts(step), refusalNotice(error)));
  return open;
}

/** @param {Step} step */
function facts(step) {
  /** @type {[string, Child][]} */
  const all = [
    ["Status", badge(step.status)],
    ["Host", step.host && h("code", null, step.host)],
    ["Block", step.file && h("code", null, place(step))],
    ["Exit status", step.exit_status?.toString()],
    ["Started", step.started_at && new Date(step.started_at).toLocaleTimeString()],
    ["Took", step.ended_at && duration(step.started_at, step.ended_at)],
  ];
  const known = all.filter(([, value]) => value);
  return [
    h("dl", null, known.map(([name, value]) => h("div", null, h("dt", null, name), h("dd", null, value)))),
    step.error && notice("bad", step.error.message, step.error.diagnostics.map(diagnostic)),
  ];
}
