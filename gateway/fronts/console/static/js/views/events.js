// What has happened, newest first.

import { path } from "../api.js";
import { h } from "../dom.js";
import { dotted, listed, moment } from "../text/formats.js";
import { t } from "../text/language.js";
import { paged, rows } from "../ui/paged.js";
import { empty, entry } from "../ui/parts.js";

/** `actions(event, list)` gives the buttons of a row. */
export function events(user, actions) {
  const list = paged({
    route: path`/users/${user}/events`,
    field: "events",
    draw: rows((event) => entry(eventBody(event), actions(event, list))),
    none: () => empty("jobs", t("No events yet"), t("They appear when a message tells of something that happened.")),
  });
  return list;
}

function eventBody(event) {
  const others = listed(event.participant_ids.filter((identity) => identity !== "me"));
  const details = dotted(moment(event.occurred_at), others, event.scope && t("scope {scope}", { scope: event.scope }));
  return [h("div.row", h("span.badge.warn", event.event_type), h("span.small", details)), h("p.said", event.description)];
}
