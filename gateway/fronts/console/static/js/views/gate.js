// What was learned from one message, or why nothing was.

import { errorFrom } from "../api.js";
import { h } from "../dom.js";
import { reason, t } from "../text/language.js";
import { badge, failure } from "../ui/parts.js";
import { factLine, stateOf } from "./fact.js";
import { forgottenList, takesAnything } from "./forgetting.js";

const whySessionOnly = (code) =>
  ({
    guest: t("A guest has no long-term memory, so only the session has the message."),
    consent: t("This user's consent is off, so only the session has the message."),
    policy: t("The tenant's policy learns nothing in this scope, so only the session has the message."),
  })[code];

/** `facts` are those that the message stated, ended or replaced. */
export function gateReport({ facts, discarded, pending, failure: message, failure_reason, session_only, forgotten }) {
  const doubt = discarded.find((each) => each.candidate)?.reason;
  const lines = [
    ...facts.map((fact) => line(verdict(fact), fact, fact.status === "candidate" && doubt)),
    ...discarded.filter((each) => !each.candidate).map((each) => line(badge("discarded"), each, each.reason)),
  ];
  const notices = [
    session_only && h("p.notice.warn", whySessionOnly(session_only)),
    message && [failure(errorFrom({ message, details: [{ reason: failure_reason }] })), h("p.small", t("The message is stored, and extraction will be tried again."))],
    !message && pending.includes("extract") && h("p.notice.warn", t("Some of the work is still going on. Look in Inspect shortly.")),
    forgotten && forgettingReport(forgotten, t("This was forgotten:")),
  ].filter(Boolean);
  if (!lines.length && !notices.length) return h("p.muted", t("The message was stored, and no fact was proposed from it."));
  return [notices, lines.length > 0 && h("ul.items", lines)];
}

export function forgettingReport(forgotten, lead) {
  const fitting = forgotten.ambiguous.map((fact) => h("li", factLine(fact)));
  if (forgotten.awaits_confirmation) return h("p.notice.warn", t("It asks to forget everything. Nothing goes unless the next message is a clear yes."));
  if (!takesAnything(forgotten) && !fitting.length) return h("p.muted", t("It asks to forget, and no memory matches."));
  return [
    takesAnything(forgotten) && [h("p", lead), forgottenList(forgotten)],
    fitting.length > 0 && [h("p", t("These fit the request equally, so they stay:")), h("ul.lines", fitting)],
  ];
}

function verdict(fact) {
  const state = stateOf(fact);
  return badge(state !== "active" ? state : fact.evidence.length > 1 ? "repeated" : "kept");
}

const line = (label, fact, why) => h("li.spread", h("div.row", label, fact.predicate && factLine(fact)), why && h("span.small", reason(why)));
