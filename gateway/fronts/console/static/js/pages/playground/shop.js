// The playground's tab for a shopper's search.

import { path, post } from "../../api.js";
import { h } from "../../dom.js";
import { language } from "../../preferences.js";
import { t } from "../../text/language.js";
import { form } from "../../ui/actions.js";
import { empty, field } from "../../ui/parts.js";
import { searchReport } from "../../views/search-rounds.js";
import { examples, input, reportPlace, unlessItForgets, userField } from "./draft.js";

export function shopTab() {
  const [place, attempt] = reportPlace("shop", empty("shop", t("Ask for something"), t("Each round of the search will show here, with its score.")));

  function run({ user: typed, query, shop_session_id: session_id }) {
    const user = typed.trim();
    return attempt(user, query, async (report) => {
      const { forgotten } = await post(path`/users/${user}/explain`, { message: query, session_id, scope: "shopping", max_tokens: 0 });
      await unlessItForgets(user, query, forgotten, async () => {
        const found = await post(path`/users/${user}/shopping/search`, { query, session_id, language: language() });
        report(() => searchReport(user, found));
      });
    });
  }

  const query = input("query", { required: true });
  const compose = form(
    "card.stack",
    run,
    h("div.compose", userField(), field(t("Request"), query)),
    examples(query, [t("New Year treats"), t("gift boxes without meat"), t("a gift for my girlfriend")]),
    h("details", h("summary", t("Options")), field(t("Session, in which a request may lean on those before it"), input("shop_session_id", { required: true }))),
    h(
      "div.row",
      h("button.primary", { type: "submit" }, t("Search and store")),
      h("span.small", t("As in a real shop, the request is stored in this user's memory, in the scope “shopping”.")),
    ),
  );
  return [compose, place];
}
