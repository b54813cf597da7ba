// Which page an address shows.

import { executorsPage } from "../pages/executors.js";
import { runsPage } from "../pages/runs.js";
import { servicesPage } from "../pages/services.js";
import { stackPage } from "../pages/stack.js";
import { stacksPage } from "../pages/stacks.js";
import { taskPage } from "../pages/task.js";
import { tasksPage } from "../pages/tasks.js";
import { runPage } from "../run/page.js";
import { h } from "../view/dom.js";
import { empty, href } from "../view/parts.js";
import { label } from "../view/words.js";

/**
 * @param {string} fragment such as `#/runs/ID/plan`
 * @param {AbortSignal} signal ends when the page is left
 */
export function open(fragment, signal) {
  const [section = "stacks", name, ...rest] = segments(fragment);
  document.title = `${name ?? label(section)} · Slipway`;
  const page = h("div", { class: "page" });
  switch (section) {
    case "stacks":
      if (name) stackPage(page, signal, name);
      else stacksPage(page, signal);
      break;
    case "runs":
      if (name) runPage(page, signal, name, rest);
      else runsPage(page, signal);
      break;
    case "tasks":
      if (name) taskPage(page, signal, name);
      else tasksPage(page, signal);
      break;
    case "services":
      servicesPage(page, signal, name);
      break;
    case "executors":
      executorsPage(page, signal);
      break;
    default:
      page.append(empty("search", "There is no such page", h("a", { href: href("stacks") }, "Go to the stacks")));
  }
  return { section, page };
}

/**
 * A segment of dots would lead a request to another route.
 *
 * @param {string} fragment
 */
function segments(fragment) {
  try {
    const all = fragment.slice(1).split("/").filter(Boolean).map(decodeURIComponent);
    return all.some((segment) => segment.startsWith(".")) ? ["unknown"] : all;
  } catch {
    return ["unknown"];
  }
}
