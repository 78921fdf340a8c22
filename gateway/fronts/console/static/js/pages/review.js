// The queue of candidates that their users have confirmed, by user.

import { get, path, post } from "../api.js";
import { h, show } from "../dom.js";
import { session } from "../session.js";
import { number } from "../text/formats.js";
import { t } from "../text/language.js";
import { button, toast } from "../ui/actions.js";
import { ask } from "../ui/dialogs.js";
import { paged, rows } from "../ui/paged.js";
import { empty, entry, field, heading, identifier } from "../ui/parts.js";
import { lastDecision } from "../views/decisions.js";
import { factBody } from "../views/fact.js";
import { userLink } from "./inspect.js";

const QUEUE = "/admin/customer-profile-candidates";
const REFRESH_MS = 15_000;

const outcome = ({ status }) =>
  ({ active: t("Approved."), rejected: t("Rejected. It will not be used.") })[status] ??
  t("Approved, but only as history: it has ended, or a newer value holds.");

const body = (fact) => [factBody(fact), lastDecision(fact)];

export function reviewPage() {
  const count = h("p.count", { role: "status" });
  const lists = new Map(); // each user's rows, in the order in which the users first showed
  const queue = paged({ route: QUEUE, field: "candidates", query: { group_by_user: true }, complete: counted, draw: groups, none: nothing });

  async function counted(facts) {
    const { candidates, users } = await get(`${QUEUE}/count`);
    const text = t("Waiting: {facts} · Users: {users}", { facts: number(candidates), users: number(users) });
    if (count.textContent !== text) show(count, text); // or a screen reader would say it at every refresh
    return facts;
  }

  /** A decision can move a user down the server's queue. Here they stay, so that the next row is where it was. */
  function groups(facts) {
    const byUser = Map.groupBy(facts, (fact) => fact.user);
    for (const user of lists.keys()) if (!byUser.has(user)) lists.delete(user);
    for (const user of byUser.keys()) if (!lists.has(user)) lists.set(user, rows(row));
    return h("div.stack", [...lists].map(([user, list]) => group(user, list(byUser.get(user)))));
  }

  function row(fact) {
    const open = (decision) => () => askFor(decision, fact, [...queue.querySelectorAll("li")].indexOf(element));
    const element = entry(body(fact), button(t("Approve"), open("approved"), "primary"), button(t("Reject"), open("rejected")));
    return element;
  }

  async function askFor(decision, { id, user }, place) {
    const fact = await asItStands(id, user);
    if (!fact) {
      toast(t("It no longer waits: someone has decided on it, or it was withdrawn."));
      return goOn(place);
    }
    const rejects = decision === "rejected";
    const work = async ({ reason }) => {
      try {
        toast(outcome(await post(QUEUE + path`/${id}/reviews`, { decision, reason, of_user: user })));
      } catch (error) {
        if (!["WRONG_STATE", "NOT_FOUND"].includes(error.reason)) throw error;
        toast(t("It no longer waits: someone has decided on it, or it was withdrawn."), true);
      }
      await goOn(place);
    };
    const content = [
      h("div.stack.tight", h("strong", identifier(user)), body(fact)),
      field(t("Reason, which the user can read"), h("input", { name: "reason", required: rejects, maxlength: 1000, autofocus: true })),
    ];
    const [title, action] = rejects ? [t("Reject this?"), t("Reject")] : [t("Approve this?"), t("Approve")];
    ask({ title, content, action, destructive: rejects, work });
  }

  /** Gives the focus to the row that has moved up into this place. */
  async function goOn(place) {
    await queue.reload();
    const all = queue.querySelectorAll("li");
    const next = all[Math.min(place, all.length - 1)]?.querySelector("button") ?? queue;
    setTimeout(() => next.focus()); // once the dialog has closed
  }

  const timer = setInterval(() => {
    if (!queue.isConnected) clearInterval(timer);
    else if (!document.hidden && !document.querySelector("dialog")) queue.reload();
  }, REFRESH_MS);

  const lead = t("Facts that users have confirmed. None is used until it is approved.");
  return [heading(t("Review"), lead, h("div.row", count, button(t("Refresh"), () => queue.reload()))), queue];
}

/** The list may be seconds old, and another decision changes what this one would replace. */
async function asItStands(id, only_user) {
  let page = { next_page_token: "" };
  do {
    page = await get(QUEUE, { only_user, page_token: page.next_page_token });
    const fact = page.candidates.find((each) => each.id === id);
    if (fact) return fact;
  } while (page.next_page_token);
  return null;
}

function group(user, list) {
  const name = session.identity.role === "admin" ? userLink(user) : identifier(user);
  return h("section.card.stack", { "aria-label": user }, h("h2", name), list);
}

function nothing() {
  const next =
    session.identity.activation === "reviewed"
      ? t("A candidate comes here once its user has confirmed it.")
      : t("This tenant does not review facts. An admin can turn that on under Policy.");
  return h("div.card", empty("review", t("The queue is empty"), next));
}
