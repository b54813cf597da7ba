// Output that was meant for a terminal, as plain text.

const ESCAPES = /\x1b(?:\[[0-?]*[ -/]*[@-~]|\][^\x07\x1b]*(?:\x07|\x1b\\)|[ -/]*[0-~])/g;

/** These could hide text, or turn it round. */
const CONTROLS = /[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]/g;

/**
 * Of a line that a progress bar has drawn again and again, the last drawing stays.
 *
 * @param {string} line
 */
export function plain(line) {
  const drawings = line.replace(ESCAPES, "").split("\r").filter(Boolean);
  return (drawings.at(-1) ?? "").replace(CONTROLS, "\ufffd");
}

/** @param {string} text */
export function plainLines(text) {
  return text.split("\n").map(plain);
}
