// What surrounds every page: the navigation, and who is signed in.

import { signOut } from "../api/session.js";
import { h, patch } from "../view/dom.js";
import { icon } from "../view/icons.js";
import { href } from "../view/parts.js";
import { refusalNotice } from "../view/trouble.js";
import { label } from "../view/words.js";
import { themeButton } from "./theme.js";

const SECTIONS = /** @type {const} */ (["stacks", "runs", "tasks", "services", "executors"]);

/**
 * @param {Session} session
 * @param {() => void} onSignedOut
 * @returns {(section: string, page: HTMLElement) => void} puts a page in the frame
 */
export function showFrame(session, onSignedOut) {
  const main = h("main", { class: "content", tabindex: -1 });
  const links = h("nav", { "aria-label": "Sections" });
  const leave = () => signOut().then(onSignedOut, (error) => main.prepend(refusalNotice(error)));
  document.body.replaceChildren(
    h("button", { type: "button", class: "button skip", onclick: () => main.focus() }, "Skip to the content"),
    h(
      "header",
      { class: "bar" },
      h("a", { class: "brand", href: href("stacks") }, h("img", { src: "logo.svg", alt: "" }), "Slipway"),
      links,
      h(
        "div",
        { class: "account" },
        h("span", { class: "who" }, session.name),
        session.role !== session.name && h("span", { class: "tag", title: "Role" }, session.role),
        themeButton(),
        h(
          "button",
          { type: "button", class: "tool", title: "Sign out", "aria-label": "Sign out", onclick: leave },
          icon("leave"),
        ),
      ),
    ),
    main,
  );
  return (section, page) => {
    patch(
      links,
      SECTIONS.map((name) =>
        h("a", { href: href(name), "aria-current": name === section && "page" }, icon(name), label(name)),
      ),
    );
    main.replaceChildren(page);
    main.focus({ preventScroll: true });
    scrollTo(0, 0);
  };
}

/** @param {KeyboardEvent} event */
export function goToFilter(event) {
  const typing = event.target instanceof HTMLInputElement || event.target instanceof HTMLSelectElement;
  const filter = document.querySelector(".filter input");
  if (event.key === "/" && !typing && !event.ctrlKey && !event.metaKey && filter instanceof HTMLElement) {
    event.preventDefault();
    filter.focus();
  }
}
