// The active facts after each decision, and what changed from the snapshot before.

import { path } from "../api.js";
import { h } from "../dom.js";
import { dotted, factCount, moment } from "../text/formats.js";
import { t } from "../text/language.js";
import { button } from "../ui/actions.js";
import { tell } from "../ui/dialogs.js";
import { paged } from "../ui/paged.js";
import { empty, entry } from "../ui/parts.js";
import { unlessHidden } from "./consent.js";
import { factLine } from "./fact.js";

const MOST_DIFFERENCES = 5;

export const snapshots = (user) =>
  paged({
    route: path`/users/${user}/snapshots`,
    field: "snapshots",
    size: 5, // each holds all the facts
    draw: (all) => h("ul.items", all.map((snapshot, place) => snapshotRow(snapshot, all[place + 1]))),
    none: unlessHidden(user, empty("memory", t("No snapshots yet"), t("One is taken whenever a confirmation or an approval makes a fact active."))),
  });

function onlyIn(snapshot, other) {
  const ids = new Set(other?.facts.map((fact) => fact.id));
  return snapshot.facts.filter((fact) => !ids.has(fact.id)).slice(-MOST_DIFFERENCES);
}

function snapshotRow(snapshot, before) {
  const name = t("Version {n}", { n: snapshot.version });
  const line = (look, label) => (fact) => h("div.row", h(`span.badge.${look}`, label), factLine(fact));
  const body = [
    h(
      "div.row",
      h("strong", name),
      snapshot.current && h("span.badge.info", t("Current")),
      h("span.small", dotted(moment(snapshot.created_at), factCount(snapshot.facts.length))),
    ),
    (before || snapshot.version === 1) && onlyIn(snapshot, before).map(line("good", "+")),
    before && onlyIn(before, snapshot).map(line("bad", "−")),
  ];
  const open = () => tell(name, h("ul.items", snapshot.facts.map((fact) => h("li", factLine(fact)))));
  return entry(body, button(t("All its facts"), open, "quiet"));
}
