// All tasks, the unhealthy ones first.

import { get, route } from "../api/client.js";
import { h } from "../view/dom.js";
import { icon } from "../view/icons.js";
import { live } from "../view/live.js";
import { empty, filterBox, heading, href, row, table, when } from "../view/parts.js";
import { badge } from "../view/status.js";
import { ago } from "../view/words.js";

const HEALTH = ["critical", "errored", "unknown", "successful"];

/**
 * @param {HTMLElement} page
 * @param {AbortSignal} signal
 */
export function tasksPage(page, signal) {
  let wanted = "";
  const body = h("div", { class: "page" });
  const filter = filterBox("Filter tasks", (text) => {
    wanted = text;
    view.redraw();
  });
  const below = "Each applies a module when Consul changes, on a schedule or from a webhook.";
  page.append(heading({ title: "Tasks", below, actions: filter }), body);

  /** @returns {Promise<[Record<string, TaskStatus>, { tasks: Task[] }]>} */
  const load = () => Promise.all([get(route`/status/tasks?include=events`, signal), get(route`/tasks`, signal)]);

  const view = live(body, signal, load, ([statuses, { tasks }]) => {
    const all = Object.values(statuses);
    if (all.length === 0) {
      return empty("tasks", "No tasks", "Hand the server a configuration of tasks.", "slipway start -config-file tasks.hcl");
    }
    const byName = new Map(tasks.map((task) => [task.name, task]));
    const rows = all
      .filter((status) => status.task_name.toLowerCase().includes(wanted))
      .sort((one, other) => HEALTH.indexOf(one.status) - HEALTH.indexOf(other.status))
      .map((status) => taskRow(status, byName.get(status.task_name)));
    return rows.length === 0
      ? empty("search", "No task matches", `No name contains “${wanted}”.`)
      : table("Tasks", ["Task", "Health", "Trigger", "Last events", "Latest"], rows);
  });
}

/**
 * @param {TaskStatus} status
 * @param {Task | undefined} task
 */
function taskRow(status, task) {
  const events = status.events ?? [];
  const latest = events.at(0);
  return row(
    status.task_name,
    [
      h("a", { class: "name", href: href("tasks", status.task_name) }, status.task_name),
      task?.description && h("p", { class: "faint" }, task.description),
    ],
    health(status),
    task && trigger(task),
    h("span", { class: "marks" }, [...events].reverse().map(eventMark)),
    latest
      ? [when(latest.end_time), latest.error && h("p", { class: "reason brief" }, latest.error.message)]
      : h("span", { class: "faint" }, "It has not run yet"),
  );
}

/** @param {TaskEvent} event */
function eventMark({ id, success, end_time, run_id }) {
  const name = `${success ? "Succeeded" : "Failed"} ${ago(end_time)}`;
  const attributes = { key: id, class: `mark ${success ? "good" : "bad"}`, title: name, "aria-label": name };
  const shape = icon(success ? "check" : "cross");
  return run_id
    ? h("a", { ...attributes, href: href("runs", run_id) }, shape)
    : h("span", { ...attributes, role: "img" }, shape);
}

/** @param {TaskStatus} status */
export function health({ status, enabled }) {
  return h("span", { class: "marks" }, badge(status), !enabled && badge("disabled"));
}

/** @param {Task} task */
export function trigger({ condition: { services, catalog_services, consul_kv, schedule } }) {
  /** @type {(kind: string, subject?: string) => HTMLElement} */
  const described = (kind, subject) => h("span", null, `${kind} `, h("code", null, subject));
  if (services) return described("Services", services.names?.join(", ") || services.regexp);
  if (catalog_services) return described("Catalog", catalog_services.regexp);
  if (consul_kv) return described("Consul key", consul_kv.path);
  return schedule ? described("Schedule", schedule.cron) : described("Webhook");
}
