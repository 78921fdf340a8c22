// The change log, of a user or of one item: who, what, when, where, why and how.

import { path } from "../api.js";
import { h } from "../dom.js";
import { day, dotted, listed, moment, readable } from "../text/formats.js";
import { reason, t } from "../text/language.js";
import { eventType, predicate, scopeName, word } from "../text/words.js";
import { button } from "../ui/actions.js";
import { tell } from "../ui/dialogs.js";
import { paged, rows } from "../ui/paged.js";
import { badge, empty, identifier, pairs } from "../ui/parts.js";
import { actorName } from "./actors.js";
import { unlessHidden } from "./consent.js";
import { relationshipLine, selfName } from "./directory.js";

const ISO_TIME = /^\d{4}-\d\d-\d\dT[\d:.]+(Z|[+-]\d\d:\d\d)$/;

export function history(user, query = {}) {
  return paged({
    route: path`/users/${user}/changes`,
    field: "changes",
    query,
    draw: rows((change) => changeRow(user, change)),
    none: unlessHidden(user, empty("jobs", t("No changes yet"), t("Whatever is learned, corrected or forgotten is logged here."))),
  });
}

export function showHistory(user, entity_type, entity_id, title, ...above) {
  tell(title, above, h("h3", t("History")), history(user, { entity_type, entity_id }));
}

export const historyButton = (...item) => button(t("History"), () => showHistory(...item), "quiet");

function changeRow(user, change) {
  const actor = change.by ? actorName(change.by) : word(change.actor);
  const elements = [
    [t("Who"), reason(change.who) || actor],
    [t("What"), reason(change.what)],
    [t("When"), plain(change.time_desc || change.changed_at)],
    [t("Where"), place(change)],
    [t("Why"), reason(change.reason)],
    [t("How"), reason(change.trigger_method)],
  ];
  return h(
    "li.stack.tight",
    h(
      "div.spread",
      h("div.row", badge(`field.${change.field_name}`), h("span.small", word(change.entity_type)), h("span.value", difference(user, change))),
      h("span.small", { title: change.actor }, dotted(moment(change.changed_at), actor)),
    ),
    change.trigger_dialogue && h("blockquote", change.trigger_dialogue),
    pairs(elements),
  );
}

/** For what was learned from a message, the server writes "session ID, scope NAME". */
function place({ location, scene_context, session_id }) {
  const lead = `session ${session_id}`;
  if (!session_id || !scene_context.startsWith(lead)) return dotted(location, scene_context);
  return [identifier(t("session {id}", { id: session_id })), h("span.line", dotted(location, scopeName(scene_context.slice(`${lead}, scope `.length))))];
}

function difference(user, { entity_type, entity_id, field_name, old_value, new_value }) {
  const nameOf = (identity) => (identity === "me" ? selfName(user) : identity);
  const whole = {
    fact: (fact) => dotted(fact.subject !== "me" && fact.subject, predicate(fact.predicate ?? ""), fact.value),
    event: (event) => event.description,
    profile: (profile) => profile.name || nameOf(entity_id),
    relationship: (each) => relationshipLine(each, nameOf),
  };
  const wordings = {
    create: whole[entity_type],
    merge: (heir) => entity_type === "profile" && `${entity_id} → ${nameOf(heir)}`,
    participant_ids: (all) => listed([all].flat().map(nameOf)),
    occurred_at: (time) => (Date.parse(time) ? day(time) : plain(time)),
    event_type: eventType,
    ...Object.fromEntries(["status", "type", "source_type"].map((name) => [name, word])),
    ...Object.fromEntries(["subject", "from_identity", "to_identity"].map((name) => [name, nameOf])),
  };
  const say = (value) => value !== null && (Object.hasOwn(wordings, field_name) ? wordings[field_name] : plain)(value);
  return say(old_value) ? [h("del", say(old_value)), " → ", say(new_value) || "—"] : say(new_value);
}

function plain(value) {
  if (typeof value === "number") return String(Math.round(value * 1000) / 1000);
  return typeof value === "string" && ISO_TIME.test(value) && Date.parse(value) ? moment(value) : readable(value);
}
