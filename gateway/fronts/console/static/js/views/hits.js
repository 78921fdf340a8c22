// Memories that a search found, with their scores.

import { h } from "../dom.js";
import { day, dotted, listed, number } from "../text/formats.js";
import { reason, t } from "../text/language.js";
import { word } from "../text/words.js";
import { badge, bar } from "../ui/parts.js";

// An event's text has its time, as exactly as that is known.
const dayOf = (hit) => hit.kind !== "event" && hit.created_at && day(hit.created_at);

/** A score means something only beside the others, so each bar is drawn within the range of `all`. */
export function hitList(user, hits, all = hits) {
  const scores = all.map((hit) => hit.score);
  const [lowest, highest] = [Math.min(0, ...scores), Math.max(1, ...scores)];
  const row = (hit) =>
    h(
      "li.hit",
      h(
        "div.stack.tight",
        h("p.said", hit.text),
        h(
          "div.row",
          badge(hit.kind),
          hit.kind === "episode" && hit.role !== "user" && badge(hit.role),
          hit.outdated && h("span.badge.warn", t("Outdated")),
          h("span.small", dotted(reason(hit.reason), dayOf(hit), hit.user !== user && hit.user && t("from the memory of {user}", { user: hit.user }))),
        ),
      ),
      h("div.score", { title: t("Score") }, number(hit.score, 2), bar(0, (hit.score - lowest) / (highest - lowest), "good")),
    );
  return h("ul.items", hits.map(row));
}

export function degradedNotices(parts) {
  const late = parts.filter((part) => part !== "budget");
  return [
    late.length > 0 && h("p.notice.warn", t("Late or away, and so left out: {parts}.", { parts: listed(late.map(word)) })),
    parts.includes("budget") && h("p.notice.warn", t("A standing fact that could matter did not fit in the budget.")),
  ];
}
