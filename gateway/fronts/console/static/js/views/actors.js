// Who acted, in words.

import { h } from "../dom.js";
import { t } from "../text/language.js";
import { word } from "../text/words.js";
import { identifier } from "../ui/parts.js";

const ID_SHOWN = 8;

export function keyName({ id, name }) {
  if (id === "bootstrap") return t("Bootstrap key");
  return name || t("Key {id}", { id: id.slice(0, ID_SHOWN) });
}

const keyOf = (by) => keyName({ id: by.key_id, name: by.key_name });

/** "User", or "Admin (Dana)". Only an admin is told a key's name. */
export function actorName(by) {
  const isNamed = by.role !== "user" && (by.key_name || by.key_id === "bootstrap");
  return isNamed ? t("{role} ({name})", { role: word(by.role), name: keyOf(by) }) : word(by.role);
}

/** The same on two lines, with the key that made a user's token. */
export function actorCell(by) {
  const [who, how] = by.role === "user" ? [word("user"), t("through {key}", { key: keyOf(by) })] : [keyOf(by), word(by.role)];
  return h("div", identifier(who), h("p.small", identifier(how)));
}
