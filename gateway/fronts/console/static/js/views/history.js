// The change log, of a user or of one item: who, what, when, where, why and how.

import { path } from "../api.js";
import { h } from "../dom.js";
import { dotted, moment } from "../text/formats.js";
import { reason, t } from "../text/language.js";
import { predicate, word } from "../text/words.js";
import { button } from "../ui/actions.js";
import { tell } from "../ui/dialogs.js";
import { paged, rows } from "../ui/paged.js";
import { badge, empty, pairs } from "../ui/parts.js";

const ISO_TIME = /^\d{4}-\d\d-\d\dT[\d:.]+(Z|[+-]\d\d:\d\d)$/;

export function history(user, query = {}) {
  return paged({
    route: path`/users/${user}/changes`,
    field: "changes",
    query,
    draw: rows(changeRow),
    none: () => empty("jobs", t("No changes yet"), t("Whatever is learned, corrected or forgotten is logged here.")),
  });
}

export function showHistory(user, entity_type, entity_id, title, ...above) {
  tell(title, above, h("h3", t("History")), history(user, { entity_type, entity_id }));
}

export const historyButton = (...item) => button(t("History"), () => showHistory(...item), "quiet");

function changeRow(change) {
  const elements = [
    [t("Who"), reason(change.who) || change.actor],
    [t("What"), reason(change.what)],
    [t("When"), shown(change.time_desc || change.changed_at)],
    [t("Where"), dotted(change.location, change.scene_context)],
    [t("Why"), reason(change.reason)],
    [t("How"), reason(change.trigger_method)],
  ];
  return h(
    "li.stack.tight",
    h(
      "div.spread",
      h("div.row", badge(change.field_name), h("span.small", word(change.entity_type)), h("span.value", difference(change))),
      h("span.small", dotted(moment(change.changed_at), change.actor)),
    ),
    change.trigger_dialogue && h("blockquote", change.trigger_dialogue),
    pairs(elements),
  );
}

function difference({ field_name, old_value, new_value }) {
  const say = (value) => (field_name === "status" ? word(value) : shown(value));
  if (old_value === null) return say(new_value);
  return [h("del", say(old_value)), " → ", say(new_value) || "—"];
}

function shown(value) {
  if (value === null) return "";
  if (typeof value === "number") return String(Math.round(value * 1000) / 1000);
  if (typeof value !== "object") return ISO_TIME.test(value) && Date.parse(value) ? moment(value) : String(value);
  if (typeof value.predicate === "string") return dotted(predicate(value.predicate), value.value);
  if (value.relation_type) return `${value.from_identity} → ${value.to_identity} · ${value.relation_type}`;
  return String(value.description || value.name || value.identity || JSON.stringify(value));
}
