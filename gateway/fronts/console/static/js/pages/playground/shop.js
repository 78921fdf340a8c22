// The playground's tab for a shopper's search.

import { path, post } from "../../api.js";
import { h } from "../../dom.js";
import { t } from "../../text/language.js";
import { form } from "../../ui/actions.js";
import { empty, field } from "../../ui/parts.js";
import { searchReport } from "../../views/search-rounds.js";
import { askToForget, examples, input, reportPlace, userField } from "./draft.js";

export function shopTab() {
  const [place, report] = reportPlace("shop", empty("shop", t("Ask for something"), t("Each round of the search will show here, with its score.")));

  async function run({ user, query }) {
    const work = async () => {
      const found = await post(path`/users/${user}/shopping/search`, { query });
      report(() => searchReport(found));
    };
    const { asks_to_forget } = await post(path`/users/${user}/explain`, { message: query, max_tokens: 0 });
    await (asks_to_forget ? askToForget(user, query, work) : work());
  }

  const query = input("query", { required: true });
  const compose = form(
    "card.stack",
    run,
    h("div.compose", userField(), field(t("Request"), query)),
    examples(query, [t("New Year treats"), t("gift boxes without meat"), t("a gift for my girlfriend")]),
    h(
      "div.row",
      h("button.primary", { type: "submit" }, t("Search and store")),
      h("span.small", t("As in a real shop, the request is stored in this user's memory, in the scope “shopping”.")),
    ),
  );
  return [compose, place];
}
