// Arranges a run's steps in rows of hosts and columns of like steps.

import { keysOf, nameOf, resourceOf } from "./addresses.js";

const PROVIDER_CALLS = new Set(["create", "update", "delete", "read"]);
const OTHERS = "Other resources";

/** @typedef {{ key: string, kind: string, file: string | null, line: number }} Column */
/** @typedef {{ title: string, columns: Column[] }} Band the columns of one resource */
/** @typedef {{ key: string, name: string, host: string | null, cells: Map<string, Step> }} Row */
/** @typedef {{ address: string, resource: string, steps: Step[] }} Instance */

/**
 * Instances share a row if they have the same host and the same keys. Resources with no provisioner share their
 * columns, so that a hundred of them do not make a hundred columns.
 *
 * @param {Iterable<Step>} steps
 * @returns {{ bands: Band[], rows: Row[] }}
 */
export function arrange(steps) {
  const instances = instancesOf(steps);
  const provisioned = new Set(
    instances.filter((one) => one.steps.some(({ kind }) => !PROVIDER_CALLS.has(kind))).map((one) => one.resource),
  );
  /** @type {Map<string, Band>} */
  const bands = new Map();
  /** @type {Map<string, Row>} */
  const rows = new Map();
  for (const { address, resource, steps: own } of instances) {
    const title = provisioned.has(resource) ? resource : provisioned.size > 0 ? OTHERS : "Resources";
    const band = bands.get(title) ?? { title, columns: [] };
    bands.set(title, band);
    const host = own.find((step) => step.host)?.host ?? null;
    const identity = host ? `${host} ${keysOf(address)}` : address;
    const row = rows.get(identity) ?? { key: address, name: host ? nameOf(address) : address, host, cells: new Map() };
    rows.set(identity, row);
    place(own, band, row, title === resource);
  }
  return { bands: [...bands.values()], rows: [...rows.values()] };
}

/**
 * The status that says most about a row.
 *
 * @param {Row} row
 * @returns {StepStatus}
 */
export function statusOf(row) {
  const statuses = new Set([...row.cells.values()].map((step) => step.status));
  /** @type {StepStatus[]} */
  const precedence = ["failed", "interrupted", "running", "pending", "cancelled", "skipped"];
  return precedence.find((status) => statuses.has(status)) ?? "succeeded";
}

/** @param {Iterable<Step>} steps */
function instancesOf(steps) {
  /** @type {Map<string, Instance>} */
  const instances = new Map();
  for (const step of steps) {
    const instance = instances.get(step.address) ?? { address: step.address, resource: resourceOf(step.address), steps: [] };
    instance.steps.push(step);
    instances.set(step.address, instance);
  }
  return [...instances.values()];
}

/**
 * A column that is new goes after the one of the instance's step before.
 *
 * @param {Step[]} steps
 * @param {Band} band
 * @param {Row} row
 * @param {boolean} byBlock
 */
function place(steps, band, row, byBlock) {
  let previous = -1;
  for (const step of steps) {
    const { file, line } = byBlock && !PROVIDER_CALLS.has(step.kind) ? step : { file: null, line: 0 };
    let key = `${band.title} ${step.kind} ${file}:${line}`;
    while (row.cells.has(key)) key += "+";
    const index = band.columns.findIndex((column) => column.key === key);
    if (index < 0) band.columns.splice(++previous, 0, { key, kind: step.kind, file, line });
    else previous = index;
    row.cells.set(key, step);
  }
}
