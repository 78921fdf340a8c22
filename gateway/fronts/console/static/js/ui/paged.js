// A list that is read a page at a time, and keeps its place.

import { get } from "../api.js";
import { h, show } from "../dom.js";
import { places } from "../places.js";
import { t } from "../text/language.js";
import { button } from "./actions.js";
import { failure, searchBox } from "./parts.js";

const LARGEST_PAGE = 1000;

/**
 * `field` names the list in the reply, `draw` gets all the items so far, and `none` the query that found nothing.
 * `complete` may add to the items before they are drawn.
 * The element has `reload(changes to the query)` and `searchBox(label)`.
 * Its search, and how far it is open, outlast a reload and a visit to another page.
 */
export function paged({ route, field, query = {}, size = 25, draw, none, complete = (items) => items }) {
  const key = JSON.stringify([route, query]);
  const place = places.get(key) ?? places.set(key, { count: 0, text: "" }).get(key);
  let items = [];
  let token = "";
  let newest = 0; // a slow reply to an older query must not replace a newer one
  const body = h("div", h("p.muted", t("Loading…")));
  const more = button(t("Show more"), () => load(items, token, size), "", { hidden: true });
  const element = h("div.paged", { tabindex: -1, "data-live": true }, body, more);
  const wholeQuery = () => ({ ...query, ...(place.text.trim() && { query: place.text.trim() }) });

  function paint() {
    const focused = document.activeElement;
    const hadFocus = body.contains(focused) || (!token && focused === more);
    place.count = items.length;
    show(body, items.length || token ? draw(items) : none(wholeQuery()));
    more.hidden = !token;
    if (hadFocus) (body.contains(focused) ? focused : element).focus({ preventScroll: true });
  }

  async function load(before, from, count) {
    const mine = ++newest;
    const found = [];
    do {
      const page_size = Math.min(count - found.length, LARGEST_PAGE);
      const reply = await get(route, { ...wholeQuery(), page_size, page_token: from });
      found.push(...reply[field]);
      from = reply.next_page_token;
    } while (from && found.length < count);
    const completed = await complete(found);
    if (mine !== newest) return;
    [items, token] = [[...before, ...completed], from];
    paint();
  }

  element.reload = (changes) => {
    if (changes) [query, place.count] = [{ ...query, ...changes }, 0];
    const loading = load([], "", Math.max(size, place.count));
    const mine = newest;
    return loading.catch((error) => {
      if (mine !== newest) return;
      more.hidden = true;
      show(body, h("div.stack", failure(error), h("div", button(t("Try again"), () => element.reload()))));
    });
  };
  element.searchBox = (label) => {
    const search = (text) => {
      place.text = text;
      element.reload({});
    };
    return searchBox(label, search, place.text);
  };
  element.reload();
  return element;
}

/** For `draw`: one `li` an item. A row stays while its item is the same, and with it what is open in it. */
export function rows(drawOne) {
  let made = new Map();
  return (items) => {
    const before = made;
    made = new Map();
    const row = (item) => {
      const key = JSON.stringify(item);
      return made.set(key, (!made.has(key) && before.get(key)) || drawOne(item)).get(key);
    };
    return h("ul.items", items.map(row));
  };
}

/** For `draw`: `columns` pairs each title with what draws its cell. */
export function table(columns) {
  const row = (item) => h("tr", columns.map(([title, cell]) => h("td", { "data-label": title }, cell(item))));
  return (items) =>
    h("table", h("thead", h("tr", columns.map(([title]) => h("th", { scope: "col" }, title)))), h("tbody", items.map(row)));
}
