// What the playground's tabs share: what was typed, its fields, and the last report of each.

import { get } from "../../api.js";
import { h, show } from "../../dom.js";
import { t } from "../../text/language.js";
import { ask } from "../../ui/dialogs.js";
import { field } from "../../ui/parts.js";

const SUGGESTED_USERS = 50;
const BLANK = { user: "playground", session_id: "playground", scope: "", max_tokens: "1000", system: "", message: "", query: "" };

// What was typed and found outlives a change of page or language, and not a change of who is signed in.
let draft = { ...BLANK };
let reports = {};
addEventListener("signedin", () => {
  draft = { ...BLANK };
  reports = {};
});

export function tryAs(user) {
  draft.user = user;
  reports = {};
  location.hash = "#/playground";
}

export function input(name, attributes = {}) {
  return h("input", { name, value: draft[name], oninput: ({ target }) => (draft[name] = target.value), ...attributes });
}

export function userField() {
  const known = h("datalist", { id: "users" });
  const suggest = ({ users }) => show(known, users.map((user) => h("option", { value: user.id })));
  get("/users", { page_size: SUGGESTED_USERS }).then(suggest, () => {}); // typing an id works without them
  return field(t("User"), [input("user", { required: true, list: "users" }), known]);
}

export function examples(control, texts) {
  const use = (text) => () => {
    control.value = draft[control.name] = text;
    control.focus();
  };
  return h("div.row", texts.map((text) => h("button.chip", { type: "button", onclick: use(text) }, text)));
}

/** Gives the place of a tab's report, and what puts a new one there. */
export function reportPlace(tab, placeholder) {
  const place = h("div.stack", { "aria-live": "polite" }, reports[tab]?.() ?? h("div.card", placeholder));
  return [place, (draw) => show(place, (reports[tab] = draw)())];
}

export function askToForget(user, message, work) {
  const content = [h("blockquote", message), h("p", t("This message asks to forget something, and {user}'s memory will obey it.", { user }))];
  ask({ title: t("Forget this?"), content, action: t("Forget"), destructive: true, work });
}
