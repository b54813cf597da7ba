// A run's page, with tabs for its steps, its plan and its outputs.

import { route } from "../api/client.js";
import { throttled } from "../api/waiting.js";
import { h, patch } from "../view/dom.js";
import { icon } from "../view/icons.js";
import { loading } from "../view/live.js";
import { empty, href, outputTable } from "../view/parts.js";
import { failedToLoad, messageOf, staleNotice } from "../view/trouble.js";
import { label, runTitle } from "../view/words.js";
import { runActions } from "./actions.js";
import { showLog } from "./log.js";
import { planPanel } from "./plan.js";
import { stepsPanel } from "./steps.js";
import { runSummary } from "./summary.js";
import { RunWatch } from "./watch.js";

/**
 * @param {HTMLElement} page
 * @param {AbortSignal} signal
 * @param {string} id
 * @param {string[]} rest of the address: a tab, and a step whose log is open
 */
export function runPage(page, signal, id, rest) {
  let chosenTab = rest.at(0);
  let linkedStep = rest.at(1);
  /** @type {HTMLElement | undefined} */
  let plan;

  const top = h("div", { class: "page" }, loading());
  const panel = h("div");
  const other = h("div");
  page.append(top, panel);

  const drawSoon = throttled(250, draw);
  const watch = new RunWatch(id, signal, drawSoon);
  const steps = stepsPanel(openLog, draw);

  /** @param {...string} segments */
  function keepAddress(...segments) {
    if (!signal.aborted) history.replaceState(null, "", href("runs", id, ...segments));
  }

  /** @param {Step} step */
  function openLog(step) {
    keepAddress("steps", step.id);
    showLog(id, step, signal).addEventListener("abort", () => keepAddress("steps"));
  }

  /**
   * @param {string} name
   * @param {boolean} current
   */
  function tabLink(name, current) {
    /** @param {Event} event */
    function onclick(event) {
      event.preventDefault();
      chosenTab = name;
      keepAddress(name);
      draw();
    }
    return h("a", { key: name, href: href("runs", id, name), "aria-current": current && "page", onclick }, label(name));
  }

  /**
   * @param {Run} run
   * @param {string} tab
   */
  function content(run, tab) {
    if (tab === "plan" && run.changes) return (plan ??= planPanel(id, signal));
    if (tab === "steps" && watch.steps.size > 0) return steps.element;
    patch(other, tab === "outputs" ? outputTable(run.outputs) : nothingYet(run));
    return other;
  }

  /** What follows an approval or a cancellation is on the other tab. */
  function acted() {
    if (chosenTab === "plan") {
      chosenTab = undefined;
      keepAddress();
    }
    void watch.refresh();
  }

  function draw() {
    const { run, failure } = watch;
    if (signal.aborted) return;
    if (!run) return patch(top, failure ? failedToLoad(failure) : loading());
    const all = [...watch.steps.values()];
    const tabs = tabsOf(run);
    const tab = tabs.find((name) => name === chosenTab) ?? (planMatters(run) ? "plan" : "steps");
    const download = { class: "aside", href: route`/runs/${id}/logs`, download: `${id}.log` };
    document.title = `${label(run.status)} · ${runTitle(run)} · ${run.stack} · Slipway`;
    patch(
      top,
      Boolean(failure) && staleNotice(messageOf(failure)),
      runSummary(run, all, runActions(run, signal, acted)),
      h(
        "nav",
        { class: "tabs", key: "tabs", "aria-label": "Parts of the run" },
        tabs.map((name) => tabLink(name, name === tab)),
        run.applying_since && h("a", download, icon("download"), "Whole log"),
      ),
    );
    const shown = content(run, tab);
    if (panel.firstChild !== shown) panel.replaceChildren(shown);
    if (shown === steps.element) steps.show(all);
    const linked = watch.steps.get(linkedStep ?? "");
    linkedStep = undefined;
    if (linked) openLog(linked);
  }

  // Durations go on while no event comes.
  const clock = setInterval(() => watch.run?.ended_at || document.hidden || drawSoon(), 1000);
  signal.addEventListener("abort", () => clearInterval(clock));
  void watch.start();
}

/** @param {Run} run */
function tabsOf({ action, outputs }) {
  return [
    ...(action === "plan" ? [] : ["steps"]),
    ...(action === "services" ? [] : ["plan"]),
    ...(Object.keys(outputs).length > 0 ? ["outputs"] : []),
  ];
}

/** @param {Run} run */
function planMatters({ action, applying_since }) {
  return action !== "services" && (action === "plan" || !applying_since);
}

/** @param {Run} run */
function nothingYet(run) {
  if (run.status === "queued") {
    const runs = h("a", { href: href("stacks", run.stack) }, "the stack's other runs");
    return empty("clock", "Waiting for its turn", ["It starts when ", runs, " have ended."]);
  }
  if (run.status === "planning") {
    const executor = h("a", { href: href("executors") }, "an executor");
    return empty("spinner", "Planning", ["If this takes long, check that its pool has ", executor, "."]);
  }
  if (!run.changes) return empty("stop", "No plan", "The run ended before it had one.");
  return empty("check", "No steps", "There was nothing to do on any host or in any cloud.");
}
