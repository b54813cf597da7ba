// Waits that end early when the page is left.

/**
 * @param {number} milliseconds
 * @param {AbortSignal} signal
 * @returns {Promise<void>}
 */
export function pause(milliseconds, signal) {
  return new Promise((resolve) => {
    const end = () => {
      clearTimeout(timer);
      signal.removeEventListener("abort", end);
      resolve();
    };
    const timer = setTimeout(end, milliseconds);
    signal.addEventListener("abort", end);
  });
}

/**
 * A tab that nobody looks at asks for nothing.
 *
 * @param {AbortSignal} signal
 */
export async function untilVisible(signal) {
  while (document.hidden && !signal.aborted) await pause(250, signal);
}

/**
 * Makes many calls of the result into few of `work`: one at once, and then at most one in each interval.
 *
 * @param {number} milliseconds
 * @param {() => void} work
 */
export function throttled(milliseconds, work) {
  let due = false;
  let last = -Infinity;
  return () => {
    if (due) return;
    due = true;
    setTimeout(
      () => {
        due = false;
        last = performance.now();
        work();
      },
      Math.max(0, last + milliseconds - performance.now()),
    );
  };
}
