// One task, with all its events.

import { get, list, route, send } from "../api/client.js";
import { mayOperate } from "../api/session.js";
import { confirm } from "../view/dialogs.js";
import { h } from "../view/dom.js";
import { live } from "../view/live.js";
import { button, empty, heading, href, row, table, when } from "../view/parts.js";
import { badge } from "../view/status.js";
import { duration, label } from "../view/words.js";
import { health, trigger } from "./tasks.js";

const AT_A_TIME = 50;

/**
 * @param {HTMLElement} page
 * @param {AbortSignal} signal
 * @param {string} name
 */
export function taskPage(page, signal, name) {
  let most = AT_A_TIME;

  function showOlder() {
    most += AT_A_TIME;
    return view.reload();
  }

  /**
   * @param {boolean} enabled
   * @returns {HTMLElement}
   */
  function switchButton(enabled) {
    const verb = enabled ? "Enable" : "Disable";
    const effect = enabled
      ? "It applies what it has missed, and then follows its trigger again."
      : "Nothing triggers it until it is enabled again. A run that is under way goes on.";
    const act = () => send("PATCH", route`/tasks/${name}`, { enabled }).then(view.reload);
    const ask = () => confirm(signal, { title: `${verb} ${name}?`, body: h("p", null, effect), yes: verb, act });
    return button(verb, ask, { shape: enabled ? "play" : "pause" });
  }

  /** @returns {Promise<[{ task: Task }, Record<string, TaskStatus>, Page<TaskEvent>]>} */
  const load = () =>
    Promise.all([
      get(route`/tasks/${name}`, signal),
      get(route`/status/tasks/${name}`, signal),
      list(route`/tasks/${name}/events`, signal, most),
    ]);

  const view = live(page, signal, load, ([{ task }, { [name]: status }, events]) => [
    heading({
      trail: [h("a", { href: href("tasks") }, "Tasks")],
      title: name,
      beside: health(status),
      below: [
        task.description && h("span", null, task.description),
        trigger(task),
        h("span", null, "Module ", h("code", null, task.module)),
      ],
      actions: mayOperate() && switchButton(!status.enabled),
    }),
    events.items.length === 0
      ? empty("clock", "No events yet", "An event appears here each time that the task has run.")
      : table("Events", ["Result", "Trigger", "Ended", "Took", "Attempts", "Run"], events.items.map(eventRow)),
    events.next && button("Show older events", showOlder),
  ]);
}

/** @param {TaskEvent} event */
function eventRow(event) {
  return row(
    event.id,
    [badge(event.success ? "succeeded" : "failed"), event.error && h("p", { class: "reason" }, event.error.message)],
    label(event.trigger),
    when(event.end_time),
    duration(event.start_time, event.end_time),
    event.attempts,
    event.run_id && h("a", { href: href("runs", event.run_id) }, h("code", null, event.run_id)),
  );
}
