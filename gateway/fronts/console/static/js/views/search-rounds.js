// A shop search: what it understood, each round that it ran, and what it found.

import { h } from "../dom.js";
import { listed, number } from "../text/formats.js";
import { reason, t } from "../text/language.js";
import { bar, card, empty, pairs } from "../ui/parts.js";
import { forgettingReport } from "./gate.js";
import { degradedNotices, hitList } from "./hits.js";

export function searchReport(user, { products, message, understanding, iterations, memories, degraded, forgotten }) {
  const noProducts = empty("shop", t("No products"), t("Try other words, or load a catalogue with “tiermem catalog import FILE”."));
  const hasSearched = iterations.some((each) => each.keywords.length);
  return [
    degradedNotices(degraded),
    message && h("p.notice.good", message),
    forgotten && card(t("What was forgotten"), forgettingReport(forgotten, t("This was forgotten:"))),
    (!forgotten || hasSearched) && h(
      "div.columns",
      h(
        "div.stack",
        understanding && card(t("What it understood"), understood(understanding)),
        iterations.length > 0 && card(t("Rounds"), h("ol.items", iterations.map(round))),
        memories.length > 0 && card(t("What was recalled"), hitList(user, memories)),
      ),
      card(t("Products"), products.length ? h("ol.items", products.map(product)) : noProducts),
    ),
  ];
}

function understood({ primary_keyword, alternative_keywords, exclusions, min_price, max_price, by }) {
  return pairs([
    [t("Keyword"), primary_keyword],
    [t("Alternatives"), listed(alternative_keywords)],
    [t("Excluded"), listed(exclusions)],
    [t("Price"), listed([min_price != null && `≥ ${min_price}`, max_price != null && `≤ ${max_price}`].filter(Boolean))],
    [t("Read by"), reason(by)],
  ]);
}

function round({ keywords, score, relevance, variety, count, best }, place) {
  const measure = (name, value, look) => h("div.measure", h("span", name), bar(0, value, look), h("span", number(value, 2)));
  return h(
    "li.stack.tight",
    h(
      "div.spread",
      h("div.row", h("strong", t("Round {n}", { n: place + 1 })), best && h("span.badge.good", t("Chosen"))),
      h("span.small", t("{n} found", { n: count })),
    ),
    h("div.row", keywords.map((keyword) => h("span.badge.plain", keyword))),
    measure(t("Score"), score, "good"),
    measure(t("Relevance"), relevance, "info"),
    measure(t("Variety"), variety, "other"),
  );
}

const product = ({ title, category, price }) =>
  h("li.hit", h("div", h("p", title), h("p.small", category)), price != null && h("strong.score", number(price, 2)));
