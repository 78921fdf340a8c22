// What the playground's tabs share: what was typed, its fields, and the last report of each.

import { get, reworded } from "../../api.js";
import { h, show } from "../../dom.js";
import { t } from "../../text/language.js";
import { afterTyping, failure, field, identifier } from "../../ui/parts.js";
import { askToForget, forgottenList, takesAnything } from "../../views/forgetting.js";

const SUGGESTED_USERS = 50;
const BLANK = { user: "playground", session_id: "playground", shop_session_id: "playground-shop", scope: "", time_zone: "", max_tokens: "1000", system: "", message: "", query: "" };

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
  const look = (query) => get("/users", { query, page_size: SUGGESTED_USERS }).then(suggest, () => {}); // typing an id works without them
  const control = input("user", { required: true, list: "users" });
  control.addEventListener("input", afterTyping(look));
  look("");
  return field(t("User"), [control, known]);
}

export function examples(control, texts) {
  const use = (text) => () => {
    control.value = draft[control.name] = text;
    control.focus();
  };
  return h("div.row", texts.map((text) => h("button.chip", { type: "button", onclick: use(text) }, text)));
}

/**
 * Gives the place of a tab's report, and `attempt(user, text, work)`. `work` gets what puts a report there.
 * A report says whom it is about, and the last one goes at once, so that none is taken for another user's.
 */
export function reportPlace(tab, placeholder) {
  const place = h("div.stack", { "aria-live": "polite" }, reports[tab]?.() ?? h("div.card", placeholder));
  async function attempt(user, text, work) {
    const caption = () => h("p.caption", h("strong", identifier(user)), h("span.muted.clamped", text));
    const report = (draw) => show(place, (reports[tab] = () => [caption(), draw()])());
    report(() => []);
    await work(report).catch((error) => report(() => failure(reworded(error))));
  }
  return [place, attempt];
}

/** Does the work at once, unless the dry run of the message says that it would forget something. */
export async function unlessItForgets(user, message, forgotten, work) {
  if (!forgotten || !takesAnything(forgotten)) return work();
  askToForget(message, t("This message asks to forget, and all of this will go from {user}'s memory:", { user }), forgottenList(forgotten), work);
}
