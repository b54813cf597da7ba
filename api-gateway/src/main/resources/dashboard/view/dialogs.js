// Modal dialogs. The browser keeps the focus inside, closes them on Escape, and gives the focus back.

import { h, patch } from "./dom.js";
import { button } from "./parts.js";
import { refusalNotice } from "./trouble.js";

/** @typedef {import("./dom.js").Child} Child */

/**
 * @param {HTMLDialogElement} dialog
 * @param {AbortSignal} page
 * @returns {AbortSignal} ends with the dialog
 */
export function present(dialog, page) {
  const open = new AbortController();
  page.addEventListener("abort", () => dialog.close(), { signal: open.signal });
  dialog.addEventListener("mousedown", (event) => event.target === dialog && dialog.close());
  dialog.addEventListener("close", () => {
    open.abort();
    dialog.remove();
  });
  document.body.append(dialog);
  dialog.showModal();
  return open.signal;
}

/**
 * Asks before doing `act`. If that is refused, the dialog stays and says why.
 *
 * @param {AbortSignal} page
 * @param {{ title: string, body: Child, yes: string, dangerous?: boolean, act: () => Promise<unknown> }} question
 */
export function confirm(page, { title, body, yes, dangerous, act }) {
  const trouble = h("div");
  let acting = false;

  async function agree() {
    if (acting) return;
    acting = true;
    try {
      await act();
      dialog.close();
    } catch (error) {
      patch(trouble, refusalNotice(error));
    } finally {
      acting = false;
    }
  }

  /** @type {HTMLDialogElement} */
  const dialog = h(
    "dialog",
    { class: "question", "aria-label": title },
    h(
      "div",
      null,
      h("h2", null, title),
      body,
      trouble,
      h(
        "div",
        { class: "actions" },
        button("Go back", () => dialog.close()),
        button(yes, agree, { kind: dangerous ? "danger" : "primary" }),
      ),
    ),
  );
  present(dialog, page);
}
