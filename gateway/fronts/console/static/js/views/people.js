// The people in a user's memory, and how they are related.

import { get, path } from "../api.js";
import { h } from "../dom.js";
import { dotted, listed } from "../text/formats.js";
import { t } from "../text/language.js";
import { paged, rows } from "../ui/paged.js";
import { card, empty, entry, later } from "../ui/parts.js";
import { graph, MOST_DRAWN } from "./graph.js";
import { showHistory } from "./history.js";

const MOST_READ = 1000;

/** `actions(profile, list)` gives the buttons of a row. */
export function people(user, actions) {
  const list = paged({
    route: path`/users/${user}/profiles`,
    field: "profiles",
    draw: rows((profile) => entry(profileBody(user, profile), actions(profile, list))),
    none: () => empty("people", t("No people yet"), t("They appear when a message introduces them, as in “My sister Ines…”.")),
  });
  return list;
}

const displayName = (user, { identity, name }) => name || (identity !== "me" ? identity : user === "me" ? t("You") : user);

function profileBody(user, profile) {
  const preferences = Object.entries(profile.preferences ?? {}).map(([name, value]) => `${name}: ${JSON.stringify(value)}`);
  const details = dotted(profile.bio, listed(profile.aliases), listed(preferences));
  return [h("strong", displayName(user, profile)), details && h("p.small", details)];
}

export const relationships = (user) => card(t("Relationships"), later(() => drawRelationships(user)));

async function drawRelationships(user) {
  const [{ relationships: all }, { profiles }] = await Promise.all([
    get(path`/users/${user}/relationships`, { page_size: MOST_READ }),
    get(path`/users/${user}/profiles`, { page_size: MOST_READ }),
  ]);
  if (!all.length) {
    return empty("people", t("No relationships yet"), t("They appear when a message introduces them, as in “My sister Ines…”."));
  }
  const known = new Map(profiles.map((profile) => [profile.identity, profile]));
  const nameOf = (identity) => displayName(user, known.get(identity) ?? { identity });
  const onPerson = (identity) => showHistory(user, "profile", identity, nameOf(identity));
  const onRelationship = (each) => {
    const title = `${nameOf(each.from_identity)} → ${nameOf(each.to_identity)} · ${each.relation_type}`;
    showHistory(user, "relationship", each.id, title, each.note && h("p", each.note));
  };
  const others = new Set(all.flatMap((each) => [each.from_identity, each.to_identity]).filter((each) => each !== "me"));
  const cut = others.size > MOST_DRAWN && t("Only the {n} closest people are drawn.", { n: MOST_DRAWN });
  const centre = user === "me" ? t("You") : t("User");
  return [graph(all, centre, nameOf, onPerson, onRelationship), h("p.small", dotted(t("Choose a person or an arrow for its history."), cut))];
}
