// All stacks, with those first that need somebody.

import { list, route } from "../api/client.js";
import { h } from "../view/dom.js";
import { live } from "../view/live.js";
import { button, empty, filterBox, heading, href, row, table, when } from "../view/parts.js";
import { badge, changeSummary } from "../view/status.js";
import { number, runTitle } from "../view/words.js";
import { stepSummary } from "./runs.js";

const AT_A_TIME = 100;

/** @type {{ title: string, tone: string, statuses: Run["status"][] }[]} */
const CONCERNS = [
  { title: "Failed", tone: "bad", statuses: ["failed"] },
  { title: "Awaiting approval", tone: "warn", statuses: ["awaiting_approval"] },
  { title: "In progress", tone: "busy", statuses: ["queued", "planning", "applying"] },
];

/**
 * @param {HTMLElement} page
 * @param {AbortSignal} signal
 */
export function stacksPage(page, signal) {
  let wanted = "";
  let most = AT_A_TIME;
  const body = h("div", { class: "page" });
  const filter = filterBox("Filter stacks", (text) => {
    wanted = text;
    view.redraw();
  });
  page.append(heading({ title: "Stacks", below: "Each is a configuration and its state.", actions: filter }), body);

  function showMore() {
    most += AT_A_TIME;
    view.redraw();
  }

  /** @param {Page<Stack>} stacks */
  function render({ items }) {
    if (items.length === 0) {
      return empty("stacks", "No stacks yet", "A stack appears here with its first run.", "slipway apply path/to/config");
    }
    const shown = items.filter((stack) => stack.name.toLowerCase().includes(wanted));
    shown.sort((one, other) => concern(one) - concern(other));
    const columns = ["Stack", "Status", "Last run", "Changes", "Steps", "Resources"];
    return [
      totals(items),
      shown.length === 0
        ? empty("search", "No stack matches", `No name contains “${wanted}”.`)
        : table("Stacks", columns, shown.slice(0, most).map(stackRow)),
      shown.length > most && button("Show more stacks", showMore),
    ];
  }

  const view = live(body, signal, () => list(route`/stacks`, signal), render);
}

/** @param {Stack} stack */
function concern({ last_run: run }) {
  const index = CONCERNS.findIndex(({ statuses }) => run && statuses.includes(run.status));
  return index < 0 ? CONCERNS.length : index;
}

/** @param {Stack[]} stacks */
function totals(stacks) {
  /** @type {(title: string, amount: number, tone?: string) => HTMLElement} */
  const total = (title, amount, tone) =>
    h("div", { class: `card ${(amount > 0 && tone) || ""}` }, h("dt", null, title), h("dd", null, number(amount)));
  return h(
    "dl",
    { class: "totals", key: "totals" },
    total("Stacks", stacks.length),
    CONCERNS.map(({ title, tone }, index) => total(title, stacks.filter((one) => concern(one) === index).length, tone)),
  );
}

/** @param {Stack} stack */
function stackRow({ name, resources, last_run: run }) {
  return row(
    name,
    h("a", { class: "name", href: href("stacks", name) }, name),
    run ? badge(run.status) : badge("none", "No runs"),
    run && [h("a", { href: href("runs", run.id) }, runTitle(run)), " ", when(run.created_at)],
    run && changeSummary(run),
    run && stepSummary(run),
    number(resources),
  );
}
