// The REST API's answers, as far as the pages read them. This file is no module, so its types need no import.

/**
 * @template T
 * @typedef {{ items: T[], next: string | null }} Page
 */

/** @typedef {{ name: string, role: "viewer" | "operator" | "admin", stacks: string[], csrf_token: string }} Session */

/** @typedef {{ severity: string, summary: string, detail: string, file: string | null, line: number }} Problem */

/** @typedef {{ message: string, code: string, diagnostics: Problem[] }} Fault */

/** @typedef {"pending" | "running" | "succeeded" | "failed" | "interrupted" | "skipped" | "cancelled"} StepStatus */

/** @typedef {Record<StepStatus | "total", number>} StepCounts */

/**
 * @typedef {Record<"add" | "change" | "destroy" | "outputs" | "imports" | "forget" | "move" | "read" | "resume"
 *   | "refresh", number>} ChangeCounts
 */

/** @typedef {Record<string, { sensitive: boolean, value: unknown }>} Outputs */

/**
 * @typedef {object} Run
 * @property {string} id
 * @property {string} stack
 * @property {"plan" | "apply" | "destroy" | "services"} action
 * @property {"converge" | "destroy" | "refresh"} goal
 * @property {string | null} resumes
 * @property {"queued" | "planning" | "awaiting_approval" | "applying" | "succeeded" | "failed" | "cancelled"} status
 * @property {StepCounts} steps
 * @property {ChangeCounts | null} changes
 * @property {Outputs} outputs
 * @property {Fault | null} error
 * @property {Problem[]} warnings
 * @property {string} created_at
 * @property {string | null} started_at
 * @property {string | null} applying_since
 * @property {string | null} ended_at
 */

/**
 * @typedef {object} Step
 * @property {string} id
 * @property {string} address
 * @property {string} kind
 * @property {string | null} host
 * @property {string | null} file
 * @property {number} line
 * @property {StepStatus} status
 * @property {number | null} exit_status
 * @property {Fault | null} error
 * @property {string | null} last_output
 * @property {string | null} started_at
 * @property {string | null} ended_at
 */

/**
 * @typedef {{ id: number } & ({ type: "run", run: Run } | { type: "step", step: Step }
 *   | { type: "output", text: string } | { type: "notice", text: string })} RunEvent
 */

/** @typedef {{ name: string, serial: number, resources: number, created_at: string, last_run: Run | null }} Stack */

/** @typedef {"none" | "create" | "update" | "replace" | "delete" | "read" | "forget" | "resume"} ChangeAction */

/** @typedef {{ depth: number, action: ChangeAction, text: string }} DiffLine */

/**
 * @typedef {object} ValueChange
 * @property {string} name
 * @property {string | null} before
 * @property {string | null} after
 * @property {DiffLine[]} diff
 * @property {boolean} [forces_replacement]
 */

/**
 * @typedef {object} ResourceChange
 * @property {string} address
 * @property {string | null} deposed
 * @property {ChangeAction} action
 * @property {string | null} reason
 * @property {boolean} create_first
 * @property {string | null} moved_from
 * @property {string | null} import_id
 * @property {{ source: string, version: string, reason: string | null } | null} [plugin]
 * @property {ValueChange[]} attributes
 * @property {{ type: string, host: string | null, file: string, line: number, destroy: boolean,
 *   skipped: string | null }[]} provisioners
 */

/**
 * @typedef {object} Plan
 * @property {ResourceChange[]} resources
 * @property {ResourceChange[]} drift
 * @property {ValueChange[]} outputs
 * @property {Problem[]} warnings
 * @property {string} [text]
 */

/**
 * @typedef {object} Service
 * @property {string} address
 * @property {string} name
 * @property {string | null} host
 * @property {{ state: string, supervisor: string, pid: number | null, restarts: number,
 *   starts_at_boot: boolean } | null} status
 * @property {Fault | null} error
 */

/**
 * @typedef {object} Task
 * @property {string} name
 * @property {string} [description]
 * @property {string} module
 * @property {{ services?: { names?: string[], regexp?: string }, catalog_services?: { regexp: string },
 *   consul_kv?: { path: string }, schedule?: { cron: string }, webhook?: object }} condition
 */

/**
 * @typedef {object} TaskEvent
 * @property {string} id
 * @property {boolean} success
 * @property {string} start_time
 * @property {string} end_time
 * @property {{ message: string } | null} error
 * @property {string} trigger
 * @property {number} attempts
 * @property {string | null} run_id
 */

/** @typedef {{ task_name: string, status: string, enabled: boolean, events?: TaskEvent[] }} TaskStatus */

/**
 * @typedef {object} Executor
 * @property {string} name
 * @property {string} pool
 * @property {string} host
 * @property {string} version
 * @property {"idle" | "busy" | "lost" | "stopped"} status
 * @property {number} capacity
 * @property {number} busy
 * @property {string} started_at
 * @property {string} seen_at
 */
