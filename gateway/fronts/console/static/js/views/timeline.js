// Facts as bars over the time that each held. The values of one slot stand together, oldest first.

import { h } from "../dom.js";
import { clock, day, DAY_MS, dotted } from "../text/formats.js";
import { t } from "../text/language.js";
import { toneOf, word } from "../text/words.js";
import { bar } from "../ui/parts.js";
import { period, slotName, stateOf } from "./fact.js";

export function timeline(facts, onPick) {
  const now = Date.now();
  const starts = facts.map((fact) => Date.parse(fact.valid_from));
  const first = Math.min(now - 1000, ...starts);
  const last = Math.max(now, ...starts);
  const share = (time) => (Math.min(time, last) - first) / (last - first);
  const label = last - first < DAY_MS ? clock : day;
  const ending = (time) => (Date.parse(time) > last ? day(time) : label(time));

  function span(fact, place) {
    const from = share(Date.parse(fact.valid_from));
    const to = fact.valid_to ? share(Date.parse(fact.valid_to)) : 1;
    const state = stateOf(fact);
    return h(
      `button.span.${toneOf(state)}`,
      { onclick: () => onPick(fact) },
      h("span", place === 0 && h("span.small", slotName(fact)), h("strong", fact.value)),
      h("span", h("span.small.when", dotted(word(state), period(fact, ending))), bar(from, to - from, toneOf(state))),
    );
  }

  const slots = Map.groupBy(facts, (fact) => JSON.stringify([fact.subject, fact.predicate, fact.scope]));
  const byStart = (a, b) => Date.parse(a.valid_from) - Date.parse(b.valid_from);
  const tick = (part) => h(part % 1 ? "span.between" : "span", label(first + part * (last - first)));
  return [
    h("div.axis", { "aria-hidden": "true" }, h("span", t("Fact")), h("div", [0, 1 / 3, 2 / 3, 1].map(tick))),
    [...slots.values()].map((slot) => h("div.slot", slot.toSorted(byStart).map(span))),
  ];
}
