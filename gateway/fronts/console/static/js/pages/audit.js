// The tenant's audit list.

import { get, path } from "../api.js";
import { h } from "../dom.js";
import { places } from "../places.js";
import { clock, day, number } from "../text/formats.js";
import { t } from "../text/language.js";
import { word } from "../text/words.js";
import { button } from "../ui/actions.js";
import { paged, table } from "../ui/paged.js";
import { badge, empty, field, heading, identifier, later, searchBox } from "../ui/parts.js";
import { actorCell, keyName } from "../views/actors.js";
import { evidence, slotName } from "../views/fact.js";
import { showHistory } from "../views/history.js";
import { userLink } from "./inspect.js";
import { allKeys } from "./keys.js";
import { inWords, settings, valueAt } from "./policy/settings.js";

const HASH_SHOWN = 8;
const CHANGES_SHOWN = 3;
const ACTIONS = `
  candidate.confirmed candidate.approved candidate.rejected candidate.withdrawn consent.given consent.refused
  user.link_created user.signed_in user.exported user.imported user.erased
  key.signed_in key.signed_out key.created key.revoked tenant.created policy.changed`.trim().split(/\s+/);

/** With a key's id, it starts at what was done with that key. */
export function auditPage(keyId = "") {
  const name = `audit ${keyId}`;
  const chosen = places.get(name) ?? places.set(name, {}).get(name);
  if (keyId) chosen.only_key = keyId;
  const lead = t("Who decided, signed in, exported, erased, or changed consent, keys or policy. It holds no memory text.");
  return [heading(t("Audit"), lead), later(async () => filtered(chosen, await allKeys()))];
}

function filtered(chosen, keys) {
  const entries = paged({
    route: "/admin/audit",
    field: "entries",
    query: queryOf(chosen),
    draw: table([
      [t("Time"), ({ created_at }) => h("div", h("time", day(created_at)), h("p.small", clock(created_at)))],
      [t("Action"), (entry) => badge(entry.action)],
      [t("Actor"), ({ by, actor }) => (by ? actorCell(by) : identifier(actor))],
      [t("User"), whose],
      [t("Details"), (entry) => details(entry, keys)],
    ]),
    none: () => empty("audit", t("No entries"), t("Widen the filters. A user's id must be whole, and finds an erased user too.")),
  });
  const choose = (name, value) => entries.reload(queryOf(Object.assign(chosen, { [name]: value })));
  const onchange = ({ target }) => target.validity.valid && choose(target.name, target.value);
  const select = (name, options) =>
    h("select", { name, onchange }, options.map(([value, title]) => h("option", { value, selected: value === chosen[name] }, title)));
  const date = (name) => h("input", { type: "date", name, value: chosen[name], min: "1901-01-01", max: "8999-12-31", onchange });
  const actors = [{ id: "bootstrap" }, ...keys].map((key) => [key.id, keyName(key)]);
  const filters = [
    field(t("Actor"), select("only_key", [["", t("Anyone")], ...actors])),
    field(t("Action"), select("only_action", [["", t("Any action")], ...ACTIONS.map((action) => [action, word(action)])])),
    field(t("From"), date("from")),
    field(t("To"), date("to")),
    field(t("User"), userBox(chosen.only_user, (text) => choose("only_user", text))),
  ];
  return h("div.card.stack.audit", h("div.fields", { role: "search" }, filters), entries);
}

function userBox(value, onChange) {
  return Object.assign(searchBox(t("Only this user"), onChange, value), { maxLength: 256 }); // it must take a whole id
}

/** The days are the reader's own, and both count. */
function queryOf({ from, to, only_key, only_action, only_user }) {
  const midnight = (date, daysOn) => {
    const time = new Date(`${date}T00:00`);
    time.setDate(time.getDate() + daysOn);
    return time.toISOString();
  };
  return { only_key, only_action, only_user, start: from && midnight(from, 0), end: to && midnight(to, 1) };
}

function whose({ user, user_hash }) {
  if (user) return userLink(user);
  return user_hash && h("span.muted", { title: user_hash }, identifier(`${t("erased")} (${user_hash.slice(0, HASH_SHOWN)})`));
}

function details({ action, user, target, details: more }, keys) {
  if (action.startsWith("candidate.")) return user && button(t("Show the fact"), () => showFact(user, target), "link");
  switch (action) {
    case "key.created":
    case "key.revoked": {
      const name = keyName(keys.find((key) => key.id === target) ?? { id: target });
      return h("div", h("a", { href: `#/keys/${target}` }, identifier(name)), h("p.small", word(more.role)));
    }
    case "tenant.created":
    case "policy.changed":
      return policyChanges(more ?? {});
    case "user.link_created":
      return more.on_behalf ? t("To act for the user") : t("For the user");
    case "user.erased":
      return t("Items removed: {n}", { n: number(more.memories) });
    case "user.imported":
      return t("Records: {n}", { n: number(more.records) });
    default:
      return null;
  }
}

async function showFact(user, id) {
  const fact = await get(path`/users/${user}/facts/${id}`).catch((error) => {
    throw error.code === 404 ? new Error(t("That fact has been forgotten, or is hidden while consent is off.")) : error;
  });
  showHistory(user, "fact", id, slotName(fact), h("div.stack.tight", h("div.row", badge(fact.status), h("p.value", fact.value)), evidence(fact)));
}

function policyChanges(chosen) {
  const line = (setting) => {
    const text = t("{name}: {value}", { name: setting.label, value: inWords(setting, valueAt(chosen, setting)) });
    return h("p.clipped", h("a", { href: `#/policy/${setting.path}`, title: text }, text));
  };
  const lines = settings().filter((setting) => setting.path.split(".")[0] in chosen).map(line);
  const rest = lines.splice(CHANGES_SHOWN);
  return lines.length > 0 && h("div", lines, rest.length > 0 && h("details", h("summary", t("{n} more", { n: rest.length })), rest));
}
