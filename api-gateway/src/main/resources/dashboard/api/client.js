// Requests to the gateway, with the session's cookie.

/** A request that was refused, or that had no answer: then its status is 0. */
export class Refusal extends Error {
  /**
   * @param {number} status
   * @param {Fault} fault
   */
  constructor(status, fault) {
    super(fault.message);
    this.status = status;
    this.fault = fault;
  }

  /** Whether the same request may succeed a little later. */
  get passing() {
    return this.status === 0 || this.status === 429 || this.status > 500;
  }
}

const UNREACHABLE = { code: "unreachable", message: "The server does not answer.", diagnostics: [] };

/** What the client knows of the session, and whom it tells of its end. */
export const credentials = { csrfToken: "", onEnded: () => {} };

/**
 * A route under /v1, with each value escaped.
 *
 * @param {TemplateStringsArray} parts
 * @param {...(string | number)} values
 */
export function route(parts, ...values) {
  return `/v1${String.raw(parts, ...values.map(encodeURIComponent))}`;
}

/**
 * @param {string} path
 * @param {RequestInit} [options]
 * @returns {Promise<Response>} an answer that is no error
 */
export async function request(path, options) {
  const response = await fetch(path, { cache: "no-store", ...options }).catch((error) => {
    throw options?.signal?.aborted ? error : new Refusal(0, UNREACHABLE);
  });
  if (response.ok) return response;
  if (response.status === 401 && path !== route`/session`) credentials.onEnded();
  const body = await response.json().catch(() => null);
  throw new Refusal(
    response.status,
    body?.error?.message
      ? { diagnostics: [], ...body.error }
      : { code: "unreadable", message: `The server answered with status ${response.status}.`, diagnostics: [] },
  );
}

/**
 * @template T
 * @param {string} path
 * @param {AbortSignal} [signal]
 * @returns {Promise<T>}
 */
export async function get(path, signal) {
  return (await request(path, { signal })).json();
}

/**
 * The items of a list, page after page.
 *
 * @template T
 * @param {string} path
 * @param {AbortSignal} signal
 * @param {number} [most]
 * @returns {Promise<Page<T>>}
 */
export async function list(path, signal, most = Infinity) {
  /** @type {Page<T>} */
  const all = { items: [], next: null };
  do {
    const query = new URLSearchParams({ limit: String(Math.min(1000, most - all.items.length)) });
    if (all.next) query.set("cursor", all.next);
    /** @type {Page<T>} */
    const page = await get(`${path}?${query}`, signal);
    all.items.push(...page.items);
    all.next = page.next;
  } while (all.next && all.items.length < most);
  return all;
}

/**
 * @template T
 * @param {"POST" | "PATCH" | "DELETE"} method
 * @param {string} path
 * @param {object} [body]
 * @returns {Promise<T>}
 */
export async function send(method, path, body) {
  const response = await request(path, {
    method,
    headers: { "Content-Type": "application/json", "X-CSRF-Token": credentials.csrfToken },
    body: body && JSON.stringify(body),
  });
  return response.status === 204 ? /** @type {T} */ (undefined) : response.json();
}
