// A run and its steps, kept up to date by its events.

import { Refusal, get, list, route } from "../api/client.js";
import { follow } from "../api/events.js";
import { pause } from "../api/waiting.js";

const RETRY_MILLISECONDS = 2000;

export class RunWatch {
  /** @type {Run | null} */
  run = null;

  /**
   * In the plan's order.
   *
   * @type {Map<string, Step>}
   */
  steps = new Map();

  /**
   * Why what is here may be out of date.
   *
   * @type {unknown}
   */
  failure = null;

  #id;
  #signal;
  #onChange;
  #refreshing = false;
  #again = false;

  /**
   * @param {string} id
   * @param {AbortSignal} signal
   * @param {() => void} onChange
   */
  constructor(id, signal, onChange) {
    this.#id = id;
    this.#signal = signal;
    this.#onChange = onChange;
  }

  async start() {
    await this.refresh();
    if (!this.run || this.run.ended_at) return;
    /** @param {boolean} connected */
    const onConnection = (connected) => this.#fail(connected ? null : new Error("The server does not answer."));
    const events = route`/runs/${this.#id}/events?types=run,step`;
    await follow(events, this.#signal, (event) => this.#hear(event), onConnection).catch((error) => this.#fail(error));
  }

  /** Reads the run again. Calls that come meanwhile make one more reading. */
  async refresh() {
    this.#again = true;
    if (this.#refreshing) return;
    this.#refreshing = true;
    while (this.#again && !this.#signal.aborted) {
      this.#again = false;
      try {
        await this.#read();
      } catch (error) {
        this.#fail(error);
        this.#again = !(error instanceof Refusal) || error.passing || error.status === 500;
        await pause(RETRY_MILLISECONDS, this.#signal);
      }
    }
    this.#refreshing = false;
  }

  /** Steps have no event when they are planned, or when the run ends without reaching them. */
  async #read() {
    /** @type {Run} */
    const run = await get(route`/runs/${this.#id}`, this.#signal);
    if (run.steps.total !== (this.run?.steps.total ?? 0) || run.ended_at !== (this.run?.ended_at ?? null)) {
      /** @type {Page<Step>} */
      const { items } = await list(route`/runs/${this.#id}/steps`, this.#signal);
      this.steps = new Map(items.map((step) => [step.id, later(this.steps.get(step.id), step)]));
    }
    this.run = run;
    this.#fail(null);
  }

  /** @param {RunEvent} event */
  #hear(event) {
    if (event.type === "run") {
      void this.refresh();
    } else if (event.type === "step") {
      this.steps.set(event.step.id, later(this.steps.get(event.step.id), event.step));
      this.#onChange();
    }
  }

  /** @param {unknown} failure */
  #fail(failure) {
    this.failure = failure;
    if (!this.#signal.aborted) this.#onChange();
  }
}

/**
 * The stream starts at the run's beginning, so it may tell of what a reading has already overtaken.
 *
 * @param {Step | undefined} known
 * @param {Step} heard
 */
export function later(known, heard) {
  return known && stage(known) > stage(heard) ? known : heard;
}

/** @param {Step} step */
export function ended(step) {
  return stage(step) === 2;
}

/** @param {Step} step */
function stage({ status }) {
  return status === "pending" ? 0 : status === "running" ? 1 : 2;
}
