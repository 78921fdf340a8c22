// A fact, with the words that it rests on.

import { h } from "../dom.js";
import { day, dotted, moment } from "../text/formats.js";
import { t } from "../text/language.js";
import { predicate, scopeName } from "../text/words.js";
import { badge } from "../ui/parts.js";
import { conflicts } from "./conflicts.js";
import { qualified } from "./directory.js";

/** "City", or for another person in a scope, "Ines (sister) · City · scope travel". */
export function slotName(fact) {
  const person = fact.subject !== "me" && qualified(fact.about?.name || fact.subject, fact.about?.relation || fact.subject);
  return dotted(person, predicate(fact.predicate), scopeName(fact.scope));
}

/** Its status, but that an active one may have yet to begin, or be due to end. */
export const stateOf = ({ status, upcoming, valid_to }) => (status !== "active" ? status : upcoming ? "upcoming" : valid_to ? "ending" : status);

export function period({ valid_from, valid_to, upcoming }, label = day) {
  if (valid_to) return `${label(valid_from)} – ${label(valid_to)}`;
  return upcoming ? t("from {day}", { day: label(valid_from) }) : t("since {day}", { day: label(valid_from) });
}

export const factLine = (fact) => h("span", h("span.muted", `${slotName(fact)}  `), h("strong", fact.value));

export function factBody(fact, ...badges) {
  const when = fact.decide_by ? t("expires {day}", { day: day(fact.decide_by) }) : period(fact);
  const ahead = stateOf(fact) !== fact.status && badge(stateOf(fact));
  return [
    h("div.row", badges, ahead, h("span.small", { title: moment(fact.decide_by ?? fact.valid_from) }, dotted(slotName(fact), when))),
    h("p.value", fact.value),
    conflicts(fact),
    evidence(fact),
  ];
}

export function evidence(fact) {
  const [first, ...others] = fact.evidence.map((each) => h("blockquote", each.excerpt));
  if (!first) return h("p.small", t("Entered directly, or its message is no longer kept."));
  const rest = h("details", h("summary", t("More evidence ({n})", { n: others.length })), h("div.stack.tight", others));
  return [first, others.length > 0 && rest];
}
