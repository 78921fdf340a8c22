// The rest of a user's own memory: people, events and conversations, each of which they can have forgotten.

import { path, post } from "../api.js";
import { h } from "../dom.js";
import { t } from "../text/language.js";
import { button, toast } from "../ui/actions.js";
import { ask } from "../ui/dialogs.js";
import { field, heading, refresh } from "../ui/parts.js";
import { consentNotice } from "../views/consent.js";
import { conversations } from "../views/conversations.js";
import { events } from "../views/events.js";
import { forgetButton } from "../views/forgetting.js";
import { people, relationships } from "../views/people.js";

export function myPeoplePage() {
  const personActions = (profile) =>
    profile.identity !== "me" && [renameButton(profile), forgetButton(path`/users/me/profiles/${profile.identity}`, profile.who)];
  return [
    heading(t("People & events"), t("Who has come up in your conversations, and what has happened.")),
    consentNotice("me"),
    h("div.columns", relationships("me"), people("me", personActions)),
    events("me", (event) => forgetButton(path`/users/me/events/${event.id}`, event.description)),
  ];
}

/** A user may not write a profile, but may state a name, which passes through any review like their other facts. */
function renameButton({ identity, name, who }) {
  const work = async ({ value }) => {
    const { status } = await post("/users/me/facts", { subject: identity, predicate: "name", value });
    toast(status === "active" ? t("Saved.") : t("Saved. It takes effect once you confirm it in “My memory”."));
    await refresh();
  };
  const content = () => field(who, h("input", { name: "value", value: name, required: true, maxlength: 80 }));
  return button(t("Rename"), () => ask({ title: t("Rename"), content: content(), action: t("Save"), work }), "quiet");
}

export const myConversationsPage = () => [
  heading(t("Conversations"), t("The messages that are kept. Passwords and the like were taken out first.")),
  consentNotice("me"),
  conversations("me", { mayForget: true }),
];
