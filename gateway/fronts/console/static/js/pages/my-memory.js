// A user's own facts: those that wait for their word, and those that are known.

import { patch, path, post } from "../api.js";
import { h } from "../dom.js";
import { t } from "../text/language.js";
import { button, toast } from "../ui/actions.js";
import { ask } from "../ui/dialogs.js";
import { paged, rows } from "../ui/paged.js";
import { badge, card, empty, entry, field, heading, searchBox } from "../ui/parts.js";
import { consentNotice } from "../views/consent.js";
import { factBody, slotName } from "../views/fact.js";
import { forgetButton } from "../views/forgetting.js";

const outcome = (fact) =>
  ({
    active: t("It is now part of your memory."),
    verified: t("Confirmed. A reviewer will look at it next."),
    candidate: t("Saved. Confirm it above, and it will take the old value's place."),
    rejected: t("Rejected. It will not be used."),
    withdrawn: t("Withdrawn. It will not be used."),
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
    query: { newest_first: true },
    draw: rows(factRow),
    none: ({ contains }) =>
      contains
        ? empty("inspect", t("Nothing matches"), t("Try fewer words, or others."))
        : empty("memory", t("Nothing is known yet"), t("Tell the assistant about yourself, and what it learns will appear here.")),
  });

  function candidateRow(fact) {
    const decide = async (decision) => {
      const decided = await post(path`/users/me/memory-candidates/${fact.id}/decisions`, { decision });
      toast(outcome(decided));
      await Promise.all([waiting.reload(), known.reload()]);
    };
    const askFirst = (decision, title, action) => () =>
      ask({ title, content: h("blockquote", fact.value), action, destructive: true, work: () => decide(decision) });
    const actions =
      fact.status === "candidate"
        ? [
            button(t("Confirm"), () => decide("confirmed"), "primary"),
            button(t("Reject"), askFirst("rejected", t("Reject this?"), t("Reject"))),
          ]
        : button(t("Withdraw"), askFirst("withdrawn", t("Withdraw this?"), t("Withdraw")));
    return entry(factBody(fact, badge(fact.status)), actions, forget(fact, waiting, known));
  }

  function factRow(fact) {
    const work = async ({ value }) => {
      toast(outcome(await patch(path`/users/me/facts/${fact.id}`, { value })));
      await Promise.all([waiting.reload(), known.reload()]);
    };
    const correct = () => {
      const content = field(slotName(fact), h("input", { name: "value", value: fact.value, required: true }));
      ask({ title: t("Correct this"), content, action: t("Save"), work });
    };
    return entry(factBody(fact), button(t("Correct"), correct, "quiet"), forget(fact, known, waiting));
  }

  const filter = searchBox(t("Filter facts"), (contains) => known.reload({ contains }));
  return [
    heading(t("My memory"), t("What the assistant knows about you, and the words that it learned it from.")),
    consentNotice("me", h("a", { href: "#/privacy" }, t("Go to {page}", { page: t("Privacy") }))),
    card(t("Waiting for a decision"), waiting),
    h("section.card.stack", { "aria-label": t("What is known") }, h("div.spread", h("h2", t("What is known")), filter), known),
  ];
}

function forget(fact, list, otherList) {
  const done = () => {
    list.drop(fact);
    otherList.reload(); // the slot's other values may have gone with it
  };
  return forgetButton({ route: path`/users/me/facts/${fact.id}`, name: fact.value, done });
}
