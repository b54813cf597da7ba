// The text of a log as it arrives. Lines that are shown are never drawn again, so a selection stays.

import { throttled } from "../api/waiting.js";
import { h } from "../view/dom.js";
import { plain, plainLines } from "./terminal.js";

/** A step may print 16 MiB, which would stall the page. */
const MOST_CHARACTERS = 300_000;

export class LogText {
  #cut = h("span", { class: "remark", hidden: true }, "The start is left out here. The download has it.\n");
  #lines = h("span");
  #openLine = document.createTextNode("");

  element = h("pre", { class: "log", tabindex: 0, "aria-label": "Output" }, this.#cut, this.#lines, this.#openLine);

  /** What has arrived and is not among the lines yet. */
  #waiting = "";
  #shown = 0;
  #drawSoon = throttled(100, () => this.#draw());

  get empty() {
    return this.#shown === 0 && this.#waiting === "";
  }

  /** @param {string} text may begin or end within a line */
  print(text) {
    this.#waiting += text;
    if (this.#waiting.length > 2 * MOST_CHARACTERS) this.#trimWaiting();
    this.#drawSoon();
  }

  /** @param {string} text a line from Slipway itself */
  remark(text) {
    this.#draw();
    this.#keepingUp(() => this.#add(h("span", { class: "remark" }, `${plainLines(text).join("\n")}\n`)));
  }

  #trimWaiting() {
    this.#waiting = this.#waiting.slice(-MOST_CHARACTERS);
    this.#lines.replaceChildren();
    this.#shown = 0;
    this.#cut.hidden = false;
  }

  #draw() {
    if (this.#waiting.length > MOST_CHARACTERS) this.#trimWaiting();
    const end = this.#waiting.lastIndexOf("\n") + 1;
    const whole = this.#waiting.slice(0, end);
    this.#waiting = this.#waiting.slice(end);
    this.#keepingUp(() => {
      if (whole) this.#add(document.createTextNode(plainLines(whole).join("\n")));
      this.#openLine.data = plain(this.#waiting);
    });
  }

  /** @param {Node} node */
  #add(node) {
    this.#lines.append(node);
    this.#shown += node.textContent?.length ?? 0;
    while (this.#shown > MOST_CHARACTERS && this.#lines.firstChild && this.#lines.firstChild !== node) {
      this.#shown -= this.#lines.firstChild.textContent?.length ?? 0;
      this.#lines.firstChild.remove();
      this.#cut.hidden = false;
    }
  }

  /**
   * Stays at the end, unless the reader has scrolled away from it.
   *
   * @param {() => void} change
   */
  #keepingUp(change) {
    const { scrollHeight, scrollTop, clientHeight } = this.element;
    change();
    if (scrollHeight - scrollTop - clientHeight < 24) this.element.scrollTop = this.element.scrollHeight;
  }
}
