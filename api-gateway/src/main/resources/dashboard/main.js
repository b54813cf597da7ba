// Signs in, and shows the page that the address names.

import { Refusal, credentials } from "./api/client.js";
import { restore, signIn } from "./api/session.js";
import { goToFilter, showFrame } from "./shell/frame.js";
import { open } from "./shell/routes.js";
import { showSignIn } from "./shell/sign-in.js";
import { applyTheme } from "./shell/theme.js";
import { messageOf } from "./view/trouble.js";

const LINK = "#code=";

let visit = new AbortController();

/** @type {ReturnType<typeof showFrame> | null} */
let show = null;

async function start() {
  const code = location.hash.startsWith(LINK) ? location.hash.slice(LINK.length) : "";
  if (code) history.replaceState(null, "", location.pathname);
  try {
    const session = (code && (await redeem(code))) || (await restore());
    if (!session) return askForToken(code && "That link has been used, or has expired.");
    show = showFrame(session, () => askForToken(""));
    navigate();
  } catch (error) {
    askForToken(messageOf(error));
  }
}

/** @param {string} code */
async function redeem(code) {
  try {
    return await signIn({ code });
  } catch (error) {
    if (error instanceof Refusal && !error.passing) return null;
    throw error;
  }
}

/** @param {string} reason */
function askForToken(reason) {
  visit.abort();
  show = null;
  showSignIn(reason, start);
}

function navigate() {
  if (!show) return;
  visit.abort();
  visit = new AbortController();
  const { section, page } = open(location.hash, visit.signal);
  show(section, page);
}

applyTheme();
credentials.onEnded = () => show && askForToken("Your session has ended.");
addEventListener("hashchange", () => (location.hash.startsWith(LINK) ? start() : navigate()));
addEventListener("keydown", goToFilter);
void start();
