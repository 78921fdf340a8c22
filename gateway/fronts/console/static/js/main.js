// Starts the console, and draws it again whenever the address, the language or the session changes.

import { quiet } from "./api.js";
import { show } from "./dom.js";
import { signInPage } from "./pages/sign-in.js";
import { places } from "./places.js";
import { applyPreferences } from "./preferences.js";
import { pageAt } from "./routes.js";
import { resume, session, signIn } from "./session.js";
import { shell } from "./shell.js";
import { t } from "./text/language.js";

const app = document.getElementById("app");
let trouble = null; // gives the words for why nobody is signed in, in the language of the moment

function draw() {
  applyPreferences();
  for (const dialog of document.querySelectorAll("dialog")) dialog.remove();
  const focused = document.activeElement?.id;
  if (session.identity) {
    trouble = null;
    const page = pageAt(location.hash, session.identity.role);
    document.title = `${page.title} · Tiermem`;
    show(app, shell(page));
  } else {
    document.title = `${t("Sign in")} · Tiermem`;
    show(app, signInPage(trouble?.()));
  }
  if (focused) document.getElementById(focused)?.focus();
}

/** Takes a link's code out of the address and the tab's history, before anything else is done with it. */
function takeCode() {
  const code = location.hash.match(/^#code=(.*)/)?.[1];
  if (code !== undefined) history.replaceState(null, "", location.pathname);
  return code;
}

async function enter(code) {
  session.identity = null;
  try {
    // A dead link does not fall back to the cookie, which may be someone else's.
    await (code === undefined ? resume() : signIn(code));
  } catch (error) {
    trouble = () => (error.code === 401 ? t("This link has been used, or has expired. Ask for a new one.") : error.message);
  }
  draw();
}

/** A page is too short to scroll until its lists have loaded, so the browser can't do this itself. */
async function drawAt(height) {
  draw();
  scrollTo(0, 0);
  const main = document.querySelector("main");
  await quiet();
  if (main.isConnected && !scrollY) scrollTo(0, height);
}

history.scrollRestoration = "manual";
addEventListener("hashchange", ({ oldURL }) => {
  const code = takeCode();
  if (code !== undefined) return enter(code);
  places.set(oldURL, scrollY);
  drawAt(places.get(location.href) ?? 0);
  document.querySelector("main").focus({ preventScroll: true });
});
addEventListener("redraw", () => drawAt(scrollY));
addEventListener("sessionended", () => {
  if (!session.identity) return;
  session.identity = null;
  trouble = () => t("Your session has ended. Open a new link to go on.");
  draw();
});

applyPreferences();
enter(takeCode());
