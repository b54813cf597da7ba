// Only an executor can reach a host, so all that is known of services comes from runs.

import { Refusal, get, list, route, send } from "./client.js";

const RUNS_SEARCHED = 100;

/** @typedef {{ run: Run, services: Service[] }} Listing */

/**
 * The newest run of a stack that listed its services.
 *
 * @param {string} stack
 * @param {Map<string, Service[] | null>} known what each run has listed, which never changes
 * @param {AbortSignal} signal
 * @returns {Promise<Listing | null>}
 */
export async function latestListing(stack, known, signal) {
  /** @type {Page<Run>} */
  const runs = await list(route`/stacks/${stack}/runs`, signal, RUNS_SEARCHED);
  for (const run of runs.items.filter(({ action, ended_at }) => action === "services" && ended_at)) {
    if (!known.has(run.id)) known.set(run.id, await listedBy(run, signal));
    const services = known.get(run.id);
    if (services) return { run, services };
  }
  return null;
}

/**
 * @param {Run} run
 * @param {AbortSignal} signal
 * @returns {Promise<Service[] | null>}
 */
async function listedBy(run, signal) {
  const step = await firstStep(run, signal);
  if (step && step.kind !== "service:list") return null;
  try {
    return (await list(route`/runs/${run.id}/services`, signal)).items;
  } catch (error) {
    if (error instanceof Refusal && error.status === 409) return null;
    throw error;
  }
}

/**
 * @param {Run} run
 * @param {AbortSignal} signal
 * @returns {Promise<Step | undefined>}
 */
export async function firstStep(run, signal) {
  return (await list(route`/runs/${run.id}/steps`, signal, 1)).items.at(0);
}

/**
 * Starts a run about all of a stack's services, or about one.
 *
 * @param {string} stack
 * @param {"list" | "logs" | "restart" | "stop"} operation
 * @param {Service} [service]
 * @returns {Promise<Run>}
 */
export function ask(stack, operation, service) {
  const body = service ? { name: service.name, targets: [service.address] } : {};
  return send("POST", route`/stacks/${stack}/services/${operation}`, body);
}

/**
 * @param {Run} run
 * @param {AbortSignal} signal
 */
export async function untilEnded(run, signal) {
  while (!run.ended_at) run = await get(route`/runs/${run.id}?wait=30s`, signal);
  return run;
}
