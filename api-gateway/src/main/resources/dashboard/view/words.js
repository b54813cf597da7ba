// Numbers, times and names as people read them.

const NUMBERS = new Intl.NumberFormat("en");
const RELATIVE = new Intl.RelativeTimeFormat("en");

/** @type {[Intl.RelativeTimeFormatUnit, number][]} */
const UNITS = [
  ["day", 86400],
  ["hour", 3600],
  ["minute", 60],
];

/** @param {number} amount */
export function number(amount) {
  return NUMBERS.format(amount);
}

/**
 * @param {number} amount
 * @param {string} noun
 */
export function count(amount, noun) {
  return `${number(amount)} ${noun}${amount === 1 ? "" : "s"}`;
}

/** @param {string} name such as `awaiting_approval` */
export function label(name) {
  return name.charAt(0).toUpperCase() + name.slice(1).replaceAll("_", " ");
}

/** @param {string} time */
export function ago(time) {
  const seconds = (Date.now() - Date.parse(time)) / 1000;
  const unit = UNITS.find(([, length]) => seconds >= length);
  return unit ? RELATIVE.format(-Math.floor(seconds / unit[1]), unit[0]) : "just now";
}

/**
 * @param {string | null} start
 * @param {string | null} end absent for now
 */
export function duration(start, end) {
  if (!start) return "";
  const exact = Math.max(0, ((end ? Date.parse(end) : Date.now()) - Date.parse(start)) / 1000);
  if (end && exact < 10) return `${exact.toFixed(1)}s`;
  const seconds = Math.floor(exact);
  if (seconds < 60) return `${seconds}s`;
  const minutes = Math.floor(seconds / 60);
  return minutes < 60 ? `${minutes}m ${seconds % 60}s` : `${Math.floor(minutes / 60)}h ${minutes % 60}m`;
}

/** @param {{ file: string | null, line: number }} block */
export function place({ file, line }) {
  return file ? `${file}:${line}` : "";
}

/** @param {Run} run */
export function runTitle(run) {
  if (run.resumes) return "Resume";
  if (run.goal === "refresh") return run.action === "plan" ? "Refresh plan" : "Refresh";
  return run.action === "plan" && run.goal === "destroy" ? "Destroy plan" : label(run.action);
}
