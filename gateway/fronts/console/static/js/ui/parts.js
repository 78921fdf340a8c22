// The small pieces that pages are made of.

import { h, show } from "../dom.js";
import { t } from "../text/language.js";
import { toneOf, word } from "../text/words.js";
import { icon } from "./icons.js";

const TYPING_MS = 200;

export const heading = (title, lead, ...actions) =>
  h("div.spread", h("div.stack.tight", h("h1", title), lead && h("p.muted", lead)), actions);

export const card = (title, ...content) => h("section.card.stack", { "aria-label": title }, h("h2", title), content);
export const badge = (name) => h(`span.badge.${toneOf(name)}`, word(name));
export const field = (label, control) => h("label.field", h("span", label), control);
export const empty = (picture, title, next) => h("div.empty", icon(picture), h("strong", title), h("p.muted", next));
export const entry = (body, ...actions) => h("li.entry", h("div.stack.tight", body), h("div.row", actions));
export const pairs = (rows) => h("dl.pairs", rows.map(([name, value]) => h("div", h("dt", name), h("dd", value || "—"))));

/** An id, on one line however long it is. */
export const identifier = (id) => h("span.id", { title: id }, id);

export function failure({ message, original }) {
  const particulars = original && h("details", h("summary", t("The server's own words")), h("p", { lang: "en" }, original));
  return h("div.notice.bad", { role: "alert" }, message, particulars);
}

/** A bar within its track. `from` and `width` are shares of it. */
export const bar = (from, width, tone) => h(`span.track.${tone}`, h("span", { "--from": from, "--width": width }));

export const tabs = (links) =>
  h("nav.tabs", links.map(({ title, href, current }) => h("a", { href, "aria-current": current && "page" }, title)));

/** A listener for `input`, which waits for a pause. */
export function afterTyping(onChange) {
  let timer;
  return ({ target }) => {
    clearTimeout(timer);
    timer = setTimeout(() => onChange(target.value), TYPING_MS);
  };
}

export const searchBox = (label, onChange, value = "") =>
  h("input", { type: "search", placeholder: label, "aria-label": label, maxlength: 80, value, oninput: afterTyping(onChange) });

/** A card for a paged list that takes a `query`. */
export const searchCard = (title, label, list) =>
  h("section.card.stack", { "aria-label": title }, h("div.spread", h("h2", title), list.searchBox(label)), list);

/** Stands in for what `load` will give. */
export function later(load) {
  const place = h("div.stack", { "data-live": true }, h("p.muted", t("Loading…")));
  place.reload = () => load().catch(failure).then((content) => show(place, content));
  place.reload();
  return place;
}

/** Reads all that is shown again, in place. One write can change facts, people, events and messages at once. */
export const refresh = () => Promise.all([...document.querySelectorAll("[data-live]")].map((each) => each.reload()));
