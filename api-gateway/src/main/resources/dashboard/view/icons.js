// Line icons, each one path in a box of 16 by 16.

const SVG = "http://www.w3.org/2000/svg";
const RING = "M14 8A6 6 0 1 1 2 8a6 6 0 0 1 12 0";

const PATHS = {
  stacks: "M8 2l6 3-6 3-6-3zM2 8l6 3 6-3M2 11l6 3 6-3",
  runs: `${RING}M6.8 5.8v4.4L10.3 8z`,
  tasks: "M9 1.5L3 9h4.5L7 14.5 13 7H8.5z",
  services: "M1.5 8h3l2-5 3 10 2-5h3",
  executors: "M2.5 2.5h11V7h-11zM2.5 9h11v4.5h-11zM5 4.75h.01M5 11.25h.01",
  check: "M3.5 8.5l3 3 6-7",
  cross: "M4 4l8 8M12 4l-8 8",
  alert: "M8 2.2L14.5 13.5h-13zM8 6.5v3M8 11.5h.01",
  spinner: "M13.5 8A5.5 5.5 0 1 1 8 2.5",
  clock: `${RING}M8 5v3l2 1.5`,
  pause: "M6 4v8M10 4v8",
  dash: "M4.5 8h7",
  dot: "M9 8a1 1 0 1 1-2 0 1 1 0 0 1 2 0",
  stop: `${RING}M3.8 3.8l8.4 8.4`,
  play: "M5 3v10l8-5z",
  download: "M8 2.5v8M4.5 7L8 10.5 11.5 7M3 13.5h10",
  light: "M10.7 8a2.7 2.7 0 1 1-5.4 0 2.7 2.7 0 0 1 5.4 0M8 1.5v1M8 13.5v1M1.5 8h1M13.5 8h1M3.4 3.4l.7.7M11.9 11.9l.7.7M3.4 12.6l.7-.7M11.9 4.1l.7-.7",
  dark: "M13.5 9.5A6 6 0 1 1 6.5 2.5a5 5 0 0 0 7 7z",
  system: "M2 3h12v8H2zM6 14h4M8 11v3",
  leave: "M6.5 2.5h-4v11h4M6.5 8H14M11 5l3 3-3 3",
  search: "M11.5 7a4.5 4.5 0 1 1-9 0 4.5 4.5 0 0 1 9 0M10.3 10.3L14 14",
};

/** @typedef {keyof typeof PATHS} IconName */

/** @param {IconName} name */
export function icon(name) {
  const path = document.createElementNS(SVG, "path");
  path.setAttribute("d", PATHS[name]);
  const svg = document.createElementNS(SVG, "svg");
  svg.setAttribute("class", `icon icon-${name}`);
  svg.setAttribute("viewBox", "0 0 16 16");
  svg.setAttribute("aria-hidden", "true");
  svg.append(path);
  return svg;
}
