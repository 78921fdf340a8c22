// Why a turn recalled what it did, and what was learned from it.

import { h } from "../dom.js";
import { number } from "../text/formats.js";
import { reason, t } from "../text/language.js";
import { toneOf, word } from "../text/words.js";
import { badge, bar, card } from "../ui/parts.js";
import { degradedNotices, hitList } from "./hits.js";

const milliseconds = (value) => t("{n} ms", { n: number(value, 1) });

/** `gate` is the content of the card about learning. */
export function turnReport(user, { context, prompt, timings, left_out }, gate) {
  const total = Math.max(...timings.map((each) => each.start_ms + each.duration_ms));
  const figure = (name, value, look = "plain") => h(`div.card.${look}`, h("dt", name), h("dd", value));
  const tier = (name, used) => (used ? figure(name, t("Needed"), "good") : figure(name, t("Not needed")));
  return [
    degradedNotices(context.degraded),
    h(
      "dl.figures",
      tier(t("Long-term memory"), context.recall.long_term),
      tier(t("Recent turns"), context.recall.short_term),
      figure(t("Prompt tokens, estimated"), number(prompt.reduce((sum, each) => sum + each.tokens, 0))),
      figure(t("Time to recall"), milliseconds(total)),
    ),
    h(
      "div.columns",
      h("div.stack", card(t("What was recalled"), recalled(user, context, left_out)), card(t("Time in each tier"), waterfall(timings, total))),
      h("div.stack", card(t("The exact prompt"), prompt.map((each) => promptMessage(each, context))), card(t("The memory gate"), gate)),
    ),
  ];
}

function recalled(user, { recall, memories }, leftOut) {
  const all = [...memories, ...leftOut];
  return [
    h("p.notice.info", t("Decision: {reason}", { reason: reason(recall.reason) })),
    memories.length ? hitList(user, memories, all) : h("p.muted", t("No memory went into this prompt.")),
    leftOut.length > 0 && h("details", h("summary", t("Found, and left out ({n})", { n: leftOut.length })), hitList(user, leftOut, all)),
  ];
}

function waterfall(timings, total) {
  const row = ({ step, start_ms, duration_ms }) =>
    h("li.measure", h("span", word(step)), bar(start_ms / total, duration_ms / total, toneOf(step)), h("span", milliseconds(duration_ms)));
  return h("ul.stack.tight", timings.map(row));
}

function promptMessage({ role, content, tokens }, context) {
  const size =
    role === "system"
      ? t("{n} tokens, {memory} of them memory", { n: number(tokens), memory: number(context.tokens) })
      : t("{n} tokens", { n: number(tokens) });
  return h("div.stack.tight", h("div.spread", badge(role), h("span.small", size)), h("pre", content));
}
