// A stack's services, as their hosts last described them.

import { list, route } from "../api/client.js";
import { ask, firstStep, latestListing, untilEnded } from "../api/services.js";
import { mayOperate } from "../api/session.js";
import { showLog } from "../run/log.js";
import { confirm } from "../view/dialogs.js";
import { h } from "../view/dom.js";
import { live } from "../view/live.js";
import { button, empty, heading, href, row, table, when } from "../view/parts.js";
import { badge } from "../view/status.js";
import { messageOf, notice } from "../view/trouble.js";
import { count, label } from "../view/words.js";

/** @typedef {import("../api/services.js").Listing} Listing */
/** @typedef {import("../view/dom.js").Child} Child */

const COLUMNS = ["Service", "Host", "State", "Supervisor", "Process", "Restarts", "Starts at boot"];

/**
 * @param {HTMLElement} page
 * @param {AbortSignal} signal
 * @param {string | undefined} named by default the stack that ran last
 */
export function servicesPage(page, signal, named) {
  let stack = named ?? "";
  let busy = false;
  /** @type {() => Child} */
  let news = () => null;
  /** @type {Map<string, Service[] | null>} */
  const known = new Map();

  async function load() {
    /** @type {Page<Stack>} */
    const { items: stacks } = await list(route`/stacks`, signal);
    stack ||= mostRecent(stacks)?.name ?? "";
    return { stacks, listing: stack ? await latestListing(stack, known, signal) : null };
  }

  /**
   * @param {"list" | "logs" | "restart" | "stop"} operation
   * @param {Service} [service]
   */
  async function carryOut(operation, service) {
    if (busy) return;
    busy = true;
    try {
      const started = await ask(stack, operation, service);
      const link = () => h("a", { href: href("runs", started.id) }, "See the run");
      news = () => notice("busy", "Asking the hosts", h("p", null, "This waits for the stack's other runs. ", link()));
      view.redraw();
      const run = await untilEnded(started, signal);
      news = () => run.error && notice("bad", run.error.message, h("p", null, link()));
      const step = operation === "logs" && (await firstStep(run, signal));
      if (step) showLog(run.id, step, signal);
      if (!run.error && (operation === "restart" || operation === "stop")) {
        await untilEnded(await ask(stack, "list"), signal);
      }
    } catch (error) {
      news = () => notice("bad", messageOf(error));
    }
    busy = false;
    await view.reload();
  }

  /** @param {Service} service */
  function controls(service) {
    /** @param {"restart" | "stop"} operation */
    const confirmed = (operation) => () =>
      confirm(signal, {
        title: `${label(operation)} ${service.name}?`,
        body: h("p", null, "Only that of ", h("code", null, service.address), service.host && ` on ${service.host}`, "."),
        yes: label(operation),
        dangerous: operation === "stop",
        act: async () => void carryOut(operation, service),
      });
    return h(
      "span",
      { class: "actions" },
      button("Logs", () => carryOut("logs", service), { kind: "small" }),
      button("Restart", confirmed("restart"), { kind: "small" }),
      button("Stop", confirmed("stop"), { kind: "small" }),
    );
  }

  const view = live(page, signal, load, ({ stacks, listing }) => [
    heading({
      title: "Services",
      below: listing
        ? [h("span", null, count(listing.services.length, "service")), h("span", null, "Checked ", when(listing.run.created_at))]
        : "The long-running processes of a stack.",
      actions: stack && [
        stackChoice(stacks, stack),
        mayOperate() && button("Check now", () => carryOut("list"), { kind: "primary", shape: "services" }),
      ],
    }),
    news(),
    serviceTable(stack, listing, mayOperate() ? controls : null),
  ]);
}

/** @param {Stack[]} stacks */
function mostRecent(stacks) {
  /** @param {Stack} stack */
  const time = (stack) => Date.parse(stack.last_run?.created_at ?? stack.created_at);
  return [...stacks].sort((one, other) => time(other) - time(one)).at(0);
}

/**
 * @param {Stack[]} stacks
 * @param {string} chosen
 */
function stackChoice(stacks, chosen) {
  /** @param {Event} event */
  function onchange({ target }) {
    if (target instanceof HTMLSelectElement) location.hash = href("services", target.value);
  }
  const options = stacks.map(({ name }) => h("option", { key: name, selected: name === chosen }, name));
  return h("select", { key: "stack", "aria-label": "Stack", onchange }, options);
}

/**
 * @param {string} stack
 * @param {Listing | null} listing
 * @param {((service: Service) => Child) | null} controls
 */
function serviceTable(stack, listing, controls) {
  const howTo = ["A service is a process that ", h("code", null, 'provisioner "service"'), " keeps running on a host."];
  if (!stack) return empty("services", "No services yet", howTo, "slipway demo");
  if (!listing) {
    const advice = controls ? "“Check now” asks its hosts." : "An operator can ask its hosts.";
    return empty("services", `${stack} has not been checked`, advice, `slipway services list -stack ${stack}`);
  }
  if (listing.services.length === 0) return empty("services", `${stack} has no services`, howTo);
  /** @param {Service} service */
  const up = (service) => Number(service.status?.state === "running");
  const rows = [...listing.services]
    .sort((one, other) => up(one) - up(other))
    .map((service) => row(`${service.address} ${service.name}`, ...cells(service), ...(controls ? [controls(service)] : [])));
  return table("Services", controls ? [...COLUMNS, "Actions"] : COLUMNS, rows);
}

/** @param {Service} service */
function cells({ name, address, host, status, error }) {
  return [
    [h("span", { class: "name" }, name), h("p", { class: "faint" }, h("code", null, address))],
    h("code", null, host),
    [
      status?.state === "running" ? badge("succeeded", "Running") : badge(status?.state ?? "unreachable"),
      error && h("p", { class: "reason" }, error.message),
    ],
    status?.supervisor,
    status?.pid,
    status?.restarts,
    status && (status.starts_at_boot ? "Yes" : "No"),
  ];
}
