// Who is who in a user's memory. Two people may have one name.

import { get, path } from "../api.js";
import { listed } from "../text/formats.js";
import { t } from "../text/language.js";

const MOST_READ = 1000;
const reading = new Map(); // the lists of one page share a reading

export const selfName = (user) => (user === "me" ? t("You") : t("User"));

export function qualified(name, ...details) {
  const telling = details.filter((each) => each && each.toLowerCase() !== name.toLowerCase());
  return telling.length ? t("{name} ({details})", { name, details: listed(telling) }) : name;
}

export function directoryOf(user) {
  const read = async () => {
    const [{ profiles }, { relationships }] = await Promise.all(
      [path`/users/${user}/profiles`, path`/users/${user}/relationships`].map((route) => get(route, { page_size: MOST_READ })),
    );
    return directory(user, profiles, relationships);
  };
  if (!reading.has(user)) reading.set(user, read().finally(() => reading.delete(user)));
  return reading.get(user);
}

export function directory(user, profiles, relationships) {
  const names = new Map(profiles.map(({ identity, name }) => [identity, name || identity]));
  const links = Map.groupBy(relationships, (each) => each.to_identity);
  const nameOf = (identity) => (identity === "me" ? selfName(user) : (names.get(identity) ?? identity));
  const role = ({ from_identity, relation_type }) =>
    from_identity === "me" ? relation_type : t("{name}'s {relation}", { name: nameOf(from_identity), relation: relation_type });
  const rolesOf = (identity) => [...new Set((links.get(identity) ?? []).map(role))];
  const namesakes = Map.groupBy(names.keys(), (identity) => nameOf(identity).toLowerCase());

  /** The name, what they are to others, and their identity where that is still not enough. */
  function describe(identity) {
    if (identity === "me") return selfName(user);
    const roles = rolesOf(identity);
    const others = (namesakes.get(nameOf(identity).toLowerCase()) ?? []).filter((each) => each !== identity);
    const isUnclear = others.some((each) => !roles.length || listed(rolesOf(each)) === listed(roles));
    return qualified(nameOf(identity), ...roles, isUnclear && identity);
  }

  return { relationships, nameOf, describe };
}

export const relationshipLine = ({ from_identity, to_identity, relation_type }, nameOf) =>
  `${nameOf(from_identity)} → ${nameOf(to_identity)} · ${relation_type}`;
