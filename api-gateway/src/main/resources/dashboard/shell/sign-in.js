// The form that takes a token.

import { signIn } from "../api/session.js";
import { h, patch } from "../view/dom.js";
import { messageOf, notice } from "../view/trouble.js";

/**
 * @param {string} reason why the form is shown, if that needs saying
 * @param {() => void} onSignedIn
 */
export function showSignIn(reason, onSignedIn) {
  const trouble = h("div", null, reason && notice("warn", reason));
  const token = h("input", { id: "token", type: "password", autocomplete: "off", required: true });
  const form = h(
    "form",
    { class: "card" },
    h("img", { src: "logo.svg", alt: "", width: 44, height: 44 }),
    h("h1", null, "Sign in to Slipway"),
    trouble,
    h("label", { for: "token" }, "Token"),
    token,
    h("button", { class: "button primary" }, "Sign in"),
    h("p", { class: "faint" }, "Or run ", h("code", null, "slipway ui"), " for a link that signs you in."),
  );
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    try {
      await signIn({ token: token.value.trim() });
      onSignedIn();
    } catch (error) {
      patch(trouble, notice("bad", messageOf(error)));
      token.select();
    }
  });
  document.title = "Sign in · Slipway";
  document.body.replaceChildren(h("main", { class: "sign-in" }, form));
  token.focus();
}
