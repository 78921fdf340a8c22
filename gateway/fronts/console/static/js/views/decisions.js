// Who made the last decision on a candidate and why, and how its user takes one back.

import { path, post } from "../api.js";
import { h } from "../dom.js";
import { session } from "../session.js";
import { dotted, moment } from "../text/formats.js";
import { t } from "../text/language.js";
import { button, toast } from "../ui/actions.js";
import { ask } from "../ui/dialogs.js";
import { paged, rows } from "../ui/paged.js";
import { badge, card, entry, refresh } from "../ui/parts.js";
import { actorName } from "./actors.js";
import { factLine } from "./fact.js";

export function lastDecision({ decision, status }) {
  if (!decision) return null;
  const { by, reason, decided_at } = decision;
  const who = { who: by && actorName(by) };
  const act = { verified: t("Confirmed by: {who}", who), rejected: t("Rejected by: {who}", who), withdrawn: t("Withdrawn by: {who}", who) };
  const inTheirPlace = status === "verified" && by && by.role !== "user";
  return [
    h("p.small", dotted(by && act[status], moment(decided_at)), inTheirPlace && [" ", h("span.badge.warn", t("Not by the user"))]),
    reason && h("p.said", t("Reason: {reason}", { reason })),
  ];
}

/** For the user's own fact, wherever it can be withdrawn. */
export function withdrawButton(fact) {
  const isActive = fact.status === "active";
  if (isActive && session.identity.activation !== "confirmed") return null;
  const work = async () => {
    await post(path`/users/me/memory-candidates/${fact.id}/decisions`, { decision: "withdrawn" });
    toast(t("Withdrawn. It will not be used."));
    await refresh();
  };
  const content = [h("blockquote", fact.value), isActive && h("p", t("This takes back your confirmation. A value that it replaced will hold again."))];
  const askFirst = () => ask({ title: t("Withdraw this?"), content, action: t("Withdraw"), destructive: true, work });
  return button(t("Withdraw"), askFirst, fact.status === "verified" ? "" : "quiet");
}

/** It shows only once there is something in it. */
export function turnedDown(actions) {
  const row = (fact) => entry([h("div.row", badge(fact.status), factLine(fact)), lastDecision(fact)], actions(fact));
  const query = { turned_down: true };
  const list = paged({ route: "/users/me/memory-candidates", field: "candidates", query, size: 5, draw: rows(row), none: () => null });
  return h("div.if-any", card(t("Rejected or withdrawn"), list));
}
