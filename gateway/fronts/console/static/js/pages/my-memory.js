// A user's own facts: those that wait for their word, and those that are known.

import { patch, path, post } from "../api.js";
import { h } from "../dom.js";
import { t } from "../text/language.js";
import { button, toast } from "../ui/actions.js";
import { ask } from "../ui/dialogs.js";
import { paged, rows } from "../ui/paged.js";
import { badge, card, empty, entry, field, heading, refresh, searchCard } from "../ui/parts.js";
import { consentNotice, unlessHidden } from "../views/consent.js";
import { lastDecision, turnedDown, withdrawButton } from "../views/decisions.js";
import { factBody, factLine, slotName } from "../views/fact.js";
import { forgetButton } from "../views/forgetting.js";

const outcome = (fact) =>
  ({
    active: t("It is now part of your memory."),
    verified: t("Confirmed. A reviewer will look at it next."),
    candidate: t("Saved. Confirm it above, and it will take the old value's place."),
    rejected: t("Rejected. It will not be used."),
    superseded: t("Confirmed, but only as history: a newer value holds."),
  })[fact.status] ?? t("Saved.");

export function myMemoryPage() {
  const waiting = paged({
    route: "/users/me/memory-candidates",
    field: "candidates",
    size: 10,
    draw: rows(candidateRow),
    none: () => h("p.muted", t("Nothing waits for you.")),
  });
  const known = paged({
    route: "/users/me/facts",
    field: "facts",
    query: { newest_first: true, include_upcoming: true },
    draw: rows(factRow),
    none: unlessHidden("me", empty("memory", t("Nothing is known yet"), t("Tell the assistant about yourself, and what it learns will appear here."))),
  });

  function candidateRow(fact) {
    const decide = async (decision) => {
      const decided = await post(path`/users/me/memory-candidates/${fact.id}/decisions`, { decision });
      toast(outcome(decided));
      await refresh();
    };
    const askFirst = () =>
      ask({ title: t("Reject this?"), content: h("blockquote", fact.value), action: t("Reject"), destructive: true, work: () => decide("rejected") });
    const actions = fact.status === "candidate" && [button(t("Confirm"), () => decide("confirmed"), "primary"), button(t("Reject"), askFirst)];
    return entry([factBody(fact, badge(fact.status)), lastDecision(fact)], actions, withdrawButton(fact), forget(fact));
  }

  function factRow(fact) {
    const work = async ({ value }) => {
      toast(outcome(await patch(path`/users/me/facts/${fact.id}`, { value })));
      await refresh();
    };
    const correct = () => {
      const content = field(slotName(fact), h("input", { name: "value", value: fact.value, required: true }));
      ask({ title: t("Correct this"), content, action: t("Save"), work });
    };
    return entry(factBody(fact), button(t("Correct"), correct, "quiet"), withdrawButton(fact), forget(fact));
  }

  return [
    heading(t("My memory"), t("What the assistant knows about you, and the words that it learned it from.")),
    consentNotice("me"),
    card(t("Waiting for a decision"), waiting),
    searchCard(t("What is known"), t("Filter facts"), known),
    turnedDown(forget),
  ];
}

const forget = (fact) => forgetButton(path`/users/me/facts/${fact.id}`, factLine(fact));
