// Finds a user, and shows all that is remembered of them.

import { get, path, post } from "../api.js";
import { h } from "../dom.js";
import { moment, number } from "../text/formats.js";
import { t } from "../text/language.js";
import { eventType } from "../text/words.js";
import { button } from "../ui/actions.js";
import { tell } from "../ui/dialogs.js";
import { paged, rows, table } from "../ui/paged.js";
import { badge, card, empty, entry, field, heading, identifier, later, pairs, searchCard, tabs } from "../ui/parts.js";
import { consentNotice, unlessHidden } from "../views/consent.js";
import { conversations } from "../views/conversations.js";
import { events } from "../views/events.js";
import { evidence, factBody, period, slotName, stateOf } from "../views/fact.js";
import { history, historyButton, showHistory } from "../views/history.js";
import { people, relationships } from "../views/people.js";
import { snapshots } from "../views/snapshots.js";
import { timeline } from "../views/timeline.js";
import { tryAs } from "./playground/draft.js";

const MOST_ALIKE = 5;

const allUsers = () => h("a", { href: "#/inspect" }, t("All users"));

export const userLink = (user) => h("a", { href: `#/inspect/${encodeURIComponent(user)}` }, identifier(user));

export const inspectPage = (user, tab = "facts") => (user ? later(() => userOrNobody(user, tab)) : usersPage());

function usersPage() {
  const users = paged({
    route: "/users",
    field: "users",
    draw: table([[t("User"), (user) => userLink(user.id)], [t("First seen"), (user) => moment(user.created_at)]]),
    none: ({ query }) =>
      query
        ? empty("inspect", t("No user's id holds that"), t("Try a shorter part of it."))
        : empty("people", t("No users yet"), h("a", { href: "#/playground" }, t("Send a first message in the playground"))),
  });
  const find = users.searchBox(t("Find a user by id"));
  return [heading(t("Inspect"), t("Choose a user to see what is remembered, and why."), find), h("div.card", users)];
}

/** An id that was mistyped must not look like a user with no memories, for whom a link would then be made. */
async function userOrNobody(user, tab) {
  const [first] = (await get("/users", { prefix: user, page_size: 1 })).users;
  if (first?.id === user) return userPage(user, tab);
  const { users: alike } = await get("/users", { query: user, page_size: MOST_ALIKE });
  const next = alike.length ? [t("Did you mean one of these?"), alike.map((each) => h("span.line", userLink(each.id)))] : t("Check the id.");
  return [heading(identifier(user), allUsers()), h("div.card", empty("inspect", t("There is no such user"), next))];
}

function userPage(user, tab) {
  const personHistory = ({ identity, who }) => historyButton(user, "profile", identity, who);
  const eventHistory = (event) => historyButton(user, "event", event.id, eventType(event.event_type), h("p.said", event.description));
  const all = [
    ["facts", t("Facts"), () => factsTab(user)],
    ["people", t("People"), () => h("div.columns", relationships(user), people(user, personHistory))],
    ["events", t("Events"), () => events(user, eventHistory)],
    ["messages", t("Messages"), () => conversations(user, { mayForget: false })],
    ["history", t("History"), () => h("div.card", history(user))],
    ["snapshots", t("Snapshots"), () => h("div.card", snapshots(user))],
  ];
  const [current, , draw] = all.find(([name]) => name === tab) ?? all[0];
  const actions = h("div.row", button(t("Try in the playground"), () => tryAs(user)), button(t("Link for this user"), () => showLink(user)));
  return [
    heading(identifier(user), allUsers(), actions),
    consentNotice(user),
    tabs(all.map(([name, title]) => ({ title, href: `#/inspect/${encodeURIComponent(user)}/${name}`, current: name === current }))),
    draw(),
  ];
}

function factsTab(user) {
  const facts = paged({
    route: path`/users/${user}/facts`,
    field: "facts",
    query: { include_expired: true, newest_first: true },
    size: 50,
    draw: (all) => timeline(all, (fact) => showFact(user, fact)),
    none: unlessHidden(user, empty("memory", t("No facts yet"), t("They are learned when a session goes idle, or at once in the playground."))),
  });
  const waiting = paged({
    route: path`/users/${user}/memory-candidates`,
    field: "candidates",
    size: 10,
    draw: rows((fact) => entry(factBody(fact, badge(fact.status)), button(t("History"), () => showFact(user, fact), "quiet"))),
    none: unlessHidden(user, h("p.muted", t("No candidates."))),
  });
  return [searchCard(t("When each fact held"), t("Filter facts"), facts), card(t("Waiting for a decision"), waiting)];
}

function showFact(user, fact) {
  const details = [
    [t("Status"), badge(stateOf(fact))],
    [t("Held"), period(fact)],
    [t("Confidence"), number(fact.confidence, 2)],
  ];
  showHistory(user, "fact", fact.id, slotName(fact), h("div.stack.tight", h("p.value", fact.value), evidence(fact)), pairs(details));
}

async function showLink(user) {
  const link = await post(path`/users/${user}/links`);
  const address = h("input", { readonly: true, value: location.origin + link.path, onfocus: () => address.select() });
  tell(
    t("Link for this user"),
    field(t("It opens their “My memory” once, until {time}.", { time: moment(link.expires_at) }), address),
    h("p.small", t("Opening it in this browser signs you out. Use a private window to see both.")),
  );
}
