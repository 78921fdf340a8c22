// The people in a user's memory, and how they are related.

import { path } from "../api.js";
import { h } from "../dom.js";
import { dotted, listed, readable } from "../text/formats.js";
import { t } from "../text/language.js";
import { paged, rows } from "../ui/paged.js";
import { card, empty, entry, later, searchCard } from "../ui/parts.js";
import { unlessHidden } from "./consent.js";
import { directoryOf, qualified, relationshipLine } from "./directory.js";
import { graph, MOST_DRAWN } from "./graph.js";
import { showHistory } from "./history.js";

const noOne = (user, title) =>
  unlessHidden(user, empty("people", title, t("They appear when a message introduces them, as in “My sister Ines…”.")));

/** `actions(profile)` gives the buttons of a row. A profile's `who` tells it from any namesake. */
export function people(user, actions) {
  const complete = async (profiles) => {
    const { describe } = await directoryOf(user);
    const who = ({ identity, name }) => (identity === "me" && name ? qualified(name, describe("me")) : describe(identity));
    return profiles.map((profile) => ({ ...profile, who: who(profile) }));
  };
  const list = paged({
    route: path`/users/${user}/profiles`,
    field: "profiles",
    complete,
    draw: rows((profile) => entry(profileBody(profile), actions(profile))),
    none: noOne(user, t("No people yet")),
  });
  return searchCard(t("People"), t("Search people"), list);
}

function profileBody({ who, bio, aliases, preferences }) {
  const details = dotted(bio, aliases.length > 0 && t("also {names}", { names: listed(aliases) }), readable(preferences));
  return [h("strong", who), details && h("p.small", details)];
}

export const relationships = (user) => card(t("Relationships"), later(() => drawRelationships(user)));

async function drawRelationships(user) {
  const known = await directoryOf(user);
  if (!known.relationships.length) return noOne(user, t("No relationships yet"))();
  const onPerson = (identity) => showHistory(user, "profile", identity, known.describe(identity));
  const onRelationship = (each) =>
    showHistory(user, "relationship", each.id, relationshipLine(each, known.nameOf), each.note && h("p", each.note));
  const others = new Set(known.relationships.flatMap((each) => [each.from_identity, each.to_identity]).filter((each) => each !== "me"));
  const cut = others.size > MOST_DRAWN && t("Only the {n} closest people are drawn.", { n: MOST_DRAWN });
  return [graph(known, onPerson, onRelationship), h("p.small", t("Choose a person or an arrow for its history."), " ", cut)];
}
