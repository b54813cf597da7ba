// Keeps a part of a page up to date by asking again.

import { Refusal } from "../api/client.js";
import { pause, untilVisible } from "../api/waiting.js";
import { h, patch } from "./dom.js";
import { failedToLoad, messageOf, staleNotice } from "./trouble.js";

const INTERVAL_MILLISECONDS = 2500;

export function loading() {
  return h("div", { class: "card loading", key: "loading", role: "status" }, "Loading…");
}

/**
 * Shows `render` of what `load` gives. When a later load fails, the last data stays, under a notice.
 *
 * @template T
 * @param {Element} target
 * @param {AbortSignal} signal
 * @param {() => Promise<T>} load
 * @param {(data: T) => import("./dom.js").Child} render
 * @returns {{ redraw: () => void, reload: () => Promise<void> }}
 */
export function live(target, signal, load, render) {
  /** @type {T | undefined} */
  let data;
  /** @type {unknown} */
  let failure;
  let newest = 0;

  function redraw() {
    if (data === undefined) patch(target, failure ? failedToLoad(failure) : loading());
    else patch(target, Boolean(failure) && staleNotice(messageOf(failure)), render(data));
  }

  async function reload() {
    const turn = ++newest;
    try {
      const loaded = await load();
      if (turn !== newest) return;
      [data, failure] = [loaded, undefined];
    } catch (error) {
      if (turn !== newest || signal.aborted) return;
      failure = error;
      if (error instanceof Refusal && [403, 404].includes(error.status)) data = undefined;
    }
    redraw();
  }

  async function repeat() {
    while (!signal.aborted) {
      await reload();
      await pause(INTERVAL_MILLISECONDS, signal);
      await untilVisible(signal);
    }
  }

  redraw();
  void repeat();
  return { redraw, reload };
}
