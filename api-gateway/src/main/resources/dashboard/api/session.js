// Who is signed in. The token is exchanged for a cookie that no script can read, and is not kept.

import { Refusal, credentials, get, route, send } from "./client.js";

/** @type {Session | null} */
let current = null;

/** @param {Session | null} session */
function adopt(session) {
  current = session;
  credentials.csrfToken = session?.csrf_token ?? "";
  return session;
}

/** The session that the browser's cookie stands for, if any. */
export async function restore() {
  try {
    return adopt(await get(route`/session`));
  } catch (error) {
    if (error instanceof Refusal && error.status === 401) return adopt(null);
    throw error;
  }
}

/** @param {{ token: string } | { code: string }} proof */
export async function signIn(proof) {
  return adopt(await send("POST", route`/session`, proof));
}

export async function signOut() {
  // Another tab may have signed in since, which changes the CSRF token.
  if (await restore()) await send("DELETE", route`/session`);
  adopt(null);
}

/** Only decides which buttons are offered. The gateway checks each request. */
export function mayOperate() {
  return current !== null && current.role !== "viewer";
}
