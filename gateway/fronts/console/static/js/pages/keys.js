// The tenant's keys.

import { get, path, remove, request } from "../api.js";
import { h } from "../dom.js";
import { bearer, session } from "../session.js";
import { day } from "../text/formats.js";
import { t } from "../text/language.js";
import { word } from "../text/words.js";
import { button, toast } from "../ui/actions.js";
import { ask, tell } from "../ui/dialogs.js";
import { table } from "../ui/paged.js";
import { badge, card, empty, field, heading, identifier, later } from "../ui/parts.js";
import { keyName } from "../views/actors.js";

const roles = () => [
  ["app", t("Uses any user's memory, and makes their tokens and links.")],
  ["reviewer", t("Approves or rejects confirmed facts, and nothing else.")],
  ["admin", t("Does both, and manages this tenant.")],
];

/** Newest first. A tenant has few. */
export async function allKeys(page_token = "") {
  const { keys, next_page_token } = await get("/keys", { page_size: 1000, page_token });
  return [...(next_page_token ? await allKeys(next_page_token) : []), ...keys.reverse()];
}

/** With an id, it shows that key alone. */
export function keysPage(id) {
  const list = later(async () => {
    const keys = (await allKeys()).filter((key) => !id || key.id === id);
    const { live, revoked } = Object.groupBy(keys, (key) => (key.revoked_at ? "revoked" : "live"));
    return [
      live && card(t("In use"), keyTable(live, ["", (key) => button(t("Revoke"), () => askToRevoke(key, changed), "danger")])),
      revoked && card(t("Revoked"), keyTable(revoked, [t("Revoked"), (key) => h("time", day(key.revoked_at))])),
      !keys.length && h("div.card", empty("keys", t("No keys"), t("Make one for your app's backend, and one for each reviewer and admin."))),
    ];
  });
  const changed = async () => {
    await list.reload();
    setTimeout(() => make.focus()); // once the dialog has closed: the row that had the focus is gone
  };
  const make = button(t("New key"), () => askForKey(list.reload), "primary");
  const lead = id ? h("a", { href: "#/keys" }, t("All keys")) : t("A key's secret is shown once, when it is made. The bootstrap key is a setting, and is not listed.");
  return [heading(t("Keys"), lead, !id && make), list];
}

function keyTable(keys, last) {
  const name = (key) => h("div", identifier(keyName(key)), isOwn(key) && h("p.small", t("You signed in with it")));
  const columns = [
    [t("Name"), name],
    [t("Role"), (key) => badge(key.role)],
    [t("Id"), (key) => h("code", identifier(key.id))],
    [t("Created"), (key) => h("time", day(key.created_at))],
    ["", (key) => h("a.whole", { href: `#/audit/${key.id}` }, t("Activity"))],
    last,
  ];
  return h("div.keys", table(columns)(keys));
}

const isOwn = (key) => key.id === session.identity.key_id;

function askForKey(done) {
  const { tenant, key_id, key_name } = session.identity;
  const work = async ({ name, role, own }) => {
    const made = await create({ tenant, name: name.trim(), role }, own.trim());
    await done();
    setTimeout(() => showSecret(made)); // once this dialog has closed and given the focus back
  };
  const choice = ([role, meaning], place) =>
    h("label.choice", h("input", { type: "radio", name: "role", value: role, checked: !place }), h("div", word(role), h("p.small", meaning)));
  const content = [
    field(t("Name: who or what will hold it"), h("input", { name: "name", required: true, maxlength: 80 })),
    h("fieldset.stack.tight", h("legend", t("Role")), roles().map(choice)),
    field(t("Your own key, again"), h("input", { name: "own", type: "password", required: true })),
    h("p.small", t("A new key outlasts your session, so the session alone can't make one. You signed in with: {key}", { key: keyName({ id: key_id, name: key_name }) })),
  ];
  ask({ title: t("New key"), content, action: t("Create"), work });
}

async function create(body, ownKey) {
  try {
    return await (await request("POST", "/keys", { body, headers: bearer(ownKey) })).json();
  } catch (error) {
    throw ["NOT_PERMITTED", "BAD_CREDENTIAL"].includes(error.reason) ? new Error(t("That is not the key that you signed in with.")) : error;
  }
}

function showSecret(key) {
  const secret = h("input.secret", { readonly: true, value: key.secret, onfocus: () => secret.select() });
  const copy = async () => {
    secret.focus();
    // There is no navigator.clipboard over plain HTTP.
    if (document.execCommand("copy")) toast(t("Copied."));
  };
  const warning = h("p.notice.warn", t("Copy it now. Only a hash is kept, so it can't be shown again."));
  tell(keyName(key), warning, field(t("Secret"), secret), h("div", button(t("Copy"), copy, "primary")));
}

function askToRevoke(key, done) {
  const work = async () => {
    await remove(path`/keys/${key.id}`);
    toast(t("The key is revoked."));
    await done();
  };
  const content = [
    h("p", t("“{key}” stops working at once, with every token, link and session that it made.", { key: keyName(key) })),
    isOwn(key) && h("p.notice.warn", t("You signed in with it, so this signs you out.")),
  ];
  ask({ title: t("Revoke this key?"), content, action: t("Revoke"), destructive: true, work });
}
