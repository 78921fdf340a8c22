// Lists what would be forgotten, and asks before it is.

import { remove } from "../api.js";
import { h } from "../dom.js";
import { number } from "../text/formats.js";
import { t } from "../text/language.js";
import { word } from "../text/words.js";
import { button, toast } from "../ui/actions.js";
import { ask } from "../ui/dialogs.js";
import { badge, refresh } from "../ui/parts.js";
import { directory, directoryOf, relationshipLine } from "./directory.js";
import { factLine, stateOf } from "./fact.js";

export const takesAnything = (forgotten) =>
  forgotten.facts.length + forgotten.people.length + forgotten.message_count + forgotten.event_count + forgotten.relationship_count > 0;

/** `known` is the directory from before they went. */
export function forgottenList(forgotten, known = directory("", forgotten.people, forgotten.relationships)) {
  const fact = (each) => [factLine(each), " ", each.status !== "active" && badge(stateOf(each))];
  const passage = ({ role, text, left }) => [
    h("span.muted", `${word(role)}  `),
    text,
    left && h("p.small", t("The rest of this message stays.")),
  ];
  return [
    part(t("People"), forgotten.people.map(({ identity }) => known.describe(identity))),
    part(t("Facts"), forgotten.facts.map(fact)),
    part(t("Relationships"), forgotten.relationships.map((each) => relationshipLine(each, known.nameOf)), forgotten.relationship_count),
    part(t("Events"), forgotten.events.map((each) => each.description), forgotten.event_count),
    part(t("Messages"), forgotten.passages.map(passage), forgotten.message_count),
  ];
}

function part(title, lines, count = lines.length) {
  const unlisted = lines.length > 0 && count > lines.length && h("li.muted", t("and {n} more", { n: number(count - lines.length) }));
  const heading = h("h3", t("{name} ({details})", { name: title, details: number(count) }));
  return count > 0 && h("section.stack.tight", { "aria-label": title }, heading, h("ul.lines", lines.map((line) => h("li", line)), unlisted));
}

export function askToForget(name, lead, list, work) {
  const content = [h("blockquote.clamped", name), h("p", lead), h("div.stack.inset", list)];
  ask({ title: t("Forget this?"), content, action: t("Forget"), destructive: true, work });
}

/** For the signed-in user's own memory. The route must take `dry_run`. */
export function forgetButton(route, name) {
  const work = async () => {
    await remove(route).finally(refresh); // if it fails, it may have gone already
    toast(t("Forgotten."));
  };
  const askFirst = async () => {
    const [forgotten, known] = await Promise.all([remove(route, { dry_run: true }), directoryOf("me")]).catch((error) => {
      refresh();
      throw error;
    });
    askToForget(name, t("All of this will go:"), forgottenList(forgotten, known), work);
  };
  return button(t("Forget"), askFirst, "quiet.danger");
}
