// A list that is read a page at a time.

import { get } from "../api.js";
import { h, show } from "../dom.js";
import { t } from "../text/language.js";
import { button } from "./actions.js";
import { failure } from "./parts.js";

/**
 * `field` names the list in the reply, `draw` gets all the items so far, and `none` the query that found nothing.
 * The element has `reload(changes to the query)`, and `drop(item)`, which keeps the pages that are open.
 */
export function paged({ route, field, query = {}, size = 25, draw, none }) {
  let items = [];
  let token = "";
  let newest = 0; // a slow reply to an older query must not replace a newer one
  const body = h("div", h("p.muted", t("Loading…")));
  const more = button(t("Show more"), () => load(token), "", { hidden: true });
  const element = h("div.paged", { tabindex: -1 }, body, more);

  function paint() {
    const hadFocus = body.contains(document.activeElement) || (!token && document.activeElement === more);
    show(body, items.length || token ? draw(items) : none(query));
    more.hidden = !token;
    if (hadFocus) element.focus({ preventScroll: true });
  }

  async function load(from) {
    const mine = ++newest;
    const reply = await get(route, { ...query, page_size: size, page_token: from });
    if (mine !== newest) return;
    items = from ? [...items, ...reply[field]] : reply[field];
    token = reply.next_page_token;
    paint();
  }

  element.reload = (changes = {}) => {
    query = { ...query, ...changes };
    return load("").catch((error) => {
      more.hidden = true;
      show(body, h("div.stack", failure(error), h("div", button(t("Try again"), element.reload))));
    });
  };
  element.drop = (item) => {
    items = items.filter((each) => each !== item);
    if (!items.length) return element.reload();
    paint();
    element.focus({ preventScroll: true });
  };
  element.reload();
  return element;
}

/** For `draw`: one `li` an item. A row is made once, so that what is open in it stays open. */
export function rows(drawOne) {
  const made = new WeakMap();
  const row = (item) => made.get(item) ?? made.set(item, drawOne(item)).get(item);
  return (items) => h("ul.items", items.map(row));
}

/** For `draw`: `columns` pairs each title with what draws its cell. */
export function table(columns) {
  const row = (item) => h("tr", columns.map(([title, cell]) => h("td", { "data-label": title }, cell(item))));
  return (items) =>
    h("table", h("thead", h("tr", columns.map(([title]) => h("th", { scope: "col" }, title)))), h("tbody", items.map(row)));
}
