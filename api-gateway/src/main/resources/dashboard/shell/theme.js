// Light, dark, or as the system has it. The browser remembers the choice.

import { h, patch } from "../view/dom.js";
import { icon } from "../view/icons.js";

const THEMES = /** @type {const} */ (["system", "light", "dark"]);
const STORED_AS = "slipway.theme";

let theme = THEMES.find((name) => name === withStorage((storage) => storage.getItem(STORED_AS))) ?? "system";

/**
 * A browser may forbid storage, and the choice then lasts for the page.
 *
 * @template T
 * @param {(storage: Storage) => T} use
 */
function withStorage(use) {
  try {
    return use(localStorage);
  } catch {
    return undefined;
  }
}

export function applyTheme() {
  document.documentElement.dataset.theme = theme;
}

export function themeButton() {
  const element = h("button", { type: "button", class: "tool", id: "theme" });
  function draw() {
    element.title = element.ariaLabel = `Theme: ${theme}`;
    patch(element, icon(theme));
  }
  element.addEventListener("click", () => {
    theme = THEMES[(THEMES.indexOf(theme) + 1) % THEMES.length];
    withStorage((storage) => storage.setItem(STORED_AS, theme));
    applyTheme();
    draw();
  });
  draw();
  return element;
}
