// Follows a run's server-sent events. EventSource would hide why a request failed, and could not be paused.

import { Refusal, request } from "./client.js";
import { pause, untilVisible } from "./waiting.js";

const RETRY_MILLISECONDS = 1500;

/**
 * Gives each event once and in order, across lost connections, until the stream's end or the signal.
 *
 * @param {string} path
 * @param {AbortSignal} signal
 * @param {(event: RunEvent) => void} onEvent
 * @param {(connected: boolean) => void} onConnection
 */
export async function follow(path, signal, onEvent, onConnection) {
  let last = 0;
  while (!signal.aborted) {
    await untilVisible(signal);
    // A browser has six connections to a server, which hidden tabs would use up.
    const attempt = new AbortController();
    const giveUp = () => attempt.abort();
    signal.addEventListener("abort", giveUp, { signal: attempt.signal });
    document.addEventListener("visibilitychange", giveUp, { signal: attempt.signal });
    try {
      signal.throwIfAborted();
      const response = await request(path, { signal: attempt.signal, headers: { "Last-Event-ID": String(last) } });
      onConnection(true);
      for await (const event of eventsOf(response)) {
        last = event.id;
        onEvent(event);
        if (event.type === "run" && event.run.ended_at) return;
      }
    } catch (error) {
      if (attempt.signal.aborted || signal.aborted) continue;
      if (error instanceof Refusal && !error.passing) throw error;
    } finally {
      attempt.abort();
    }
    onConnection(false);
    await pause(RETRY_MILLISECONDS, signal);
  }
}

/**
 * @param {Response} response
 * @returns {AsyncGenerator<RunEvent>}
 */
async function* eventsOf(response) {
  if (!response.body) return;
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let open = "";
  for (let piece = await reader.read(); !piece.done; piece = await reader.read()) {
    const lines = (open + piece.value).split("\n");
    open = lines.pop() ?? "";
    for (const line of lines) {
      if (line.startsWith("data: ")) yield JSON.parse(line.slice("data: ".length));
    }
  }
}
