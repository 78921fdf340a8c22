// The playground's tab for a chat turn.

import { get, path, post } from "../../api.js";
import { h } from "../../dom.js";
import { t } from "../../text/language.js";
import { form } from "../../ui/actions.js";
import { empty, failure, field } from "../../ui/parts.js";
import { gateReport, turnReport } from "../../views/turn.js";
import { askToForget, examples, input, reportPlace, userField } from "./draft.js";

const TIME_ZONE = Intl.DateTimeFormat().resolvedOptions().timeZone;
const RECENT_CHANGES = 50;

export function turnTab() {
  const [place, report] = reportPlace("turn", empty("playground", t("Type a message"), t("Store something about the user, then ask for it back.")));

  async function run({ user, session_id, scope, max_tokens, system, message }, sender) {
    const asked = { message, session_id, scope, system, max_tokens: Number(max_tokens), time_zone: TIME_ZONE };
    const turn = await post(path`/users/${user}/explain`, asked);
    report(() => turnReport(turn, h("p.muted", t("Nothing was stored. “Recall and store” shows what the gate keeps."))));
    if (sender.value !== "store") return;
    const work = async () => {
      report(() => turnReport(turn, h("p.muted", t("Storing and learning… A first message may wait for a parser to download."))));
      try {
        const learned = await store(user, session_id, scope, message);
        report(() => turnReport(turn, gateReport(learned)));
      } catch (error) {
        report(() => turnReport(turn, failure(error)));
      }
    };
    await (turn.asks_to_forget ? askToForget(user, message, work) : work());
  }

  const message = input("message", { required: true });
  const compose = form(
    "card.stack",
    run,
    h("div.compose", userField(), field(t("Message"), message)),
    examples(message, [t("I live in Lisbon, and I'm allergic to sesame."), t("Can you suggest a snack for me?"), t("What is 17 times 23?")]),
    h(
      "details",
      h("summary", t("Options")),
      h(
        "div.fields",
        field(t("Session"), input("session_id", { required: true })),
        field(t("Scope"), input("scope")),
        field(t("Token budget"), input("max_tokens", { type: "number", min: 0, max: 200000, required: true })),
        field(t("The app's system prompt"), input("system")),
      ),
    ),
    h(
      "div.row",
      h("button.primary", { type: "submit" }, t("Recall")),
      h("button", { type: "submit", value: "store" }, t("Recall and store")),
      h("span.small", t("“Recall” stores nothing. “Recall and store” adds the message to this user's real memory.")),
    ),
  );
  return [compose, place];
}

async function store(user, session_id, scope, content) {
  const added = await post(path`/users/${user}/messages`, { session_id, scope, time_zone: TIME_ZONE, messages: [{ role: "user", content }] });
  const { kept, discarded, pending } = await post(path`/users/${user}/flush`);
  const facts = new Map([...added.remembered, ...kept].map((fact) => [fact.id, fact]));
  // A worker may have read the message just before the flush, which then has nothing to report. The log has.
  const { changes } = await get(path`/users/${user}/changes`, { entity_type: "fact", page_size: RECENT_CHANGES });
  for (const { entity_id, message_id, field_name } of changes) {
    if (message_id === added.message_ids[0] && field_name === "create" && !facts.has(entity_id)) {
      facts.set(entity_id, await get(path`/users/${user}/facts/${entity_id}`));
    }
  }
  return { kept: [...facts.values()], discarded, pending, forgotten: added.forgotten };
}
