// A fact, with the words that it rests on.

import { h } from "../dom.js";
import { day, dotted, moment } from "../text/formats.js";
import { t } from "../text/language.js";
import { predicate } from "../text/words.js";

/** "City", or for another person in a scope, "Ines · City · scope travel". */
export function slotName(fact) {
  const person = fact.subject !== "me" && (fact.about?.name || fact.subject);
  return dotted(person, predicate(fact.predicate), fact.scope && t("scope {scope}", { scope: fact.scope }));
}

export const factLine = (fact) => h("span", h("span.muted", `${slotName(fact)}  `), h("strong", fact.value));

export function factBody(fact, ...badges) {
  const when = fact.decide_by
    ? t("expires {day}", { day: day(fact.decide_by) })
    : t("since {day}", { day: day(fact.valid_from) });
  return [
    h("div.row", badges, h("span.small", { title: moment(fact.decide_by ?? fact.valid_from) }, dotted(slotName(fact), when))),
    h("p.value", fact.value),
    fact.replaces && h("p.small", t("Would replace"), " ", h("del", fact.replaces)),
    evidence(fact),
  ];
}

export function evidence(fact) {
  const [first, ...others] = fact.evidence.map((each) => h("blockquote", each.excerpt));
  if (!first) return h("p.small", t("Entered directly, or its message is no longer kept."));
  const rest = h("details", h("summary", t("More evidence ({n})", { n: others.length })), h("div.stack.tight", others));
  return [first, others.length > 0 && rest];
}
