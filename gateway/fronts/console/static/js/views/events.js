// What has happened, newest first.

import { path } from "../api.js";
import { h } from "../dom.js";
import { days, dotted, listed, moment } from "../text/formats.js";
import { t } from "../text/language.js";
import { eventType, scopeName } from "../text/words.js";
import { paged, rows } from "../ui/paged.js";
import { empty, entry, searchCard } from "../ui/parts.js";
import { unlessHidden } from "./consent.js";
import { directoryOf } from "./directory.js";

/** `actions(event)` gives the buttons of a row. */
export function events(user, actions) {
  const complete = async (found) => {
    const { describe } = await directoryOf(user);
    return found.map((event) => ({ ...event, others: event.participant_ids.filter((identity) => identity !== "me").map(describe) }));
  };
  const list = paged({
    route: path`/users/${user}/events`,
    field: "events",
    complete,
    draw: rows((event) => entry(eventBody(event), actions(event))),
    none: unlessHidden(user, empty("jobs", t("No events yet"), t("They appear when a message tells of something that happened."))),
  });
  return searchCard(t("Events"), t("Search events"), list);
}

/** No more exactly than it was said. A cancellation says no time. */
function when({ first_day, last_day, event_type, occurred_at }) {
  return first_day ? days(first_day, last_day) : event_type !== "cancellation" && moment(occurred_at);
}

function eventBody(event) {
  const details = dotted(when(event), listed(event.others), scopeName(event.scope));
  return [h("div.row", h("span.badge.warn", eventType(event.event_type)), h("span.small", details)), h("p.said", event.description)];
}
