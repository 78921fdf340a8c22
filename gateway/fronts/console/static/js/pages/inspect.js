// Finds a user, and shows all that is remembered of them.

import { path, post } from "../api.js";
import { h } from "../dom.js";
import { day, moment, number } from "../text/formats.js";
import { t } from "../text/language.js";
import { button } from "../ui/actions.js";
import { tell } from "../ui/dialogs.js";
import { paged, rows, table } from "../ui/paged.js";
import { badge, card, empty, entry, field, heading, identifier, pairs, searchBox, tabs } from "../ui/parts.js";
import { consentNotice } from "../views/consent.js";
import { conversations } from "../views/conversations.js";
import { events } from "../views/events.js";
import { evidence, factBody, slotName } from "../views/fact.js";
import { history, historyButton, showHistory } from "../views/history.js";
import { people, relationships } from "../views/people.js";
import { snapshots } from "../views/snapshots.js";
import { timeline } from "../views/timeline.js";
import { tryAs } from "./playground/draft.js";

export const userLink = (user) => h("a", { href: `#/inspect/${encodeURIComponent(user)}` }, identifier(user));

export const inspectPage = (user, tab = "facts") => (user ? userPage(user, tab) : usersPage());

function usersPage() {
  const users = paged({
    route: "/users",
    field: "users",
    draw: table([[t("User"), (user) => userLink(user.id)], [t("First seen"), (user) => moment(user.created_at)]]),
    none: ({ prefix }) =>
      prefix
        ? empty("inspect", t("No user's id begins like that"), t("Upper and lower case count."))
        : empty("people", t("No users yet"), h("a", { href: "#/playground" }, t("Send a first message in the playground"))),
  });
  const find = searchBox(t("Find a user by id"), (prefix) => users.reload({ prefix }));
  return [heading(t("Inspect"), t("Choose a user to see what is remembered, and why."), find), h("div.card", users)];
}

function userPage(user, tab) {
  const personHistory = ({ identity, name }) => historyButton(user, "profile", identity, name || identity);
  const eventHistory = (event) => historyButton(user, "event", event.id, event.event_type, h("p.said", event.description));
  const all = [
    ["facts", t("Facts"), () => factsTab(user)],
    ["people", t("People"), () => h("div.columns", relationships(user), card(t("People"), people(user, personHistory)))],
    ["events", t("Events"), () => h("div.card", events(user, eventHistory))],
    ["messages", t("Messages"), () => h("div.card", conversations(user, { mayForget: false }))],
    ["history", t("History"), () => h("div.card", history(user))],
    ["snapshots", t("Snapshots"), () => h("div.card", snapshots(user))],
  ];
  const [current, , draw] = all.find(([name]) => name === tab) ?? all[0];
  const actions = h("div.row", button(t("Try in the playground"), () => tryAs(user)), button(t("Link for this user"), () => showLink(user)));
  return [
    heading(user, h("a", { href: "#/inspect" }, t("All users")), actions),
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
    none: ({ contains }) =>
      contains
        ? empty("inspect", t("Nothing matches"), t("Try fewer words, or others."))
        : empty("memory", t("No facts yet"), t("They are learned when a session goes idle, or at once in the playground.")),
  });
  const waiting = paged({
    route: path`/users/${user}/memory-candidates`,
    field: "candidates",
    size: 10,
    draw: rows((fact) => entry(factBody(fact, badge(fact.status)), button(t("History"), () => showFact(user, fact), "quiet"))),
    none: () => h("p.muted", t("No candidates.")),
  });
  const filter = searchBox(t("Filter facts"), (contains) => facts.reload({ contains }));
  return [h("section.card.stack", h("div.spread", h("h2", t("When each fact held")), filter), facts), card(t("Waiting for a decision"), waiting)];
}

function showFact(user, fact) {
  const details = [
    [t("Status"), badge(fact.status)],
    [t("Held"), `${day(fact.valid_from)} – ${fact.valid_to ? day(fact.valid_to) : t("now")}`],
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
