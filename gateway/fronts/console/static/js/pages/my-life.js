// The rest of a user's own memory: people, events and conversations, each of which they can have forgotten.

import { path } from "../api.js";
import { h } from "../dom.js";
import { t } from "../text/language.js";
import { card, heading } from "../ui/parts.js";
import { conversations } from "../views/conversations.js";
import { events } from "../views/events.js";
import { forgetButton } from "../views/forgetting.js";
import { people, relationships } from "../views/people.js";

const redraw = () => dispatchEvent(new Event("redraw")); // a person takes relationships and events along

export function myPeoplePage() {
  const forgetPerson = ({ identity, name }) =>
    identity !== "me" && forgetButton({ route: path`/users/me/profiles/${identity}`, name: name || identity, done: redraw });
  const forgetEvent = (event, list) =>
    forgetButton({
      route: path`/users/me/events/${event.id}`,
      name: event.description,
      consequence: t("The messages that told of it go too."),
      done: () => list.drop(event),
    });
  return [
    heading(t("People & events"), t("Who has come up in your conversations, and what has happened.")),
    h("div.columns", relationships("me"), card(t("People"), people("me", forgetPerson))),
    card(t("Events"), events("me", forgetEvent)),
  ];
}

export const myConversationsPage = () => [
  heading(t("Conversations"), t("The messages that are kept. Passwords and the like were taken out first.")),
  h("div.card", conversations("me", { mayForget: true })),
];
