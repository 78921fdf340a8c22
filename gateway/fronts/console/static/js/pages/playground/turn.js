// The playground's tab for a chat turn.

import { path, post, reworded } from "../../api.js";
import { h } from "../../dom.js";
import { t } from "../../text/language.js";
import { form } from "../../ui/actions.js";
import { empty, failure, field } from "../../ui/parts.js";
import { forgettingReport, gateReport } from "../../views/gate.js";
import { turnReport } from "../../views/turn.js";
import { examples, input, reportPlace, unlessItForgets, userField } from "./draft.js";
import { storeAndLearn } from "./learned.js";

export function turnTab() {
  const [place, attempt] = reportPlace("turn", empty("playground", t("Type a message"), t("Store something about the user, then ask for it back.")));

  function run({ user: typed, max_tokens, ...asked }, sender) {
    const user = typed.trim();
    return attempt(user, asked.message, async (report) => {
      const turn = await post(path`/users/${user}/explain`, { ...asked, max_tokens: Number(max_tokens) });
      const showGate = (draw) => report(() => turnReport(user, turn, draw()));
      showGate(() => [
        h("p.muted", t("Nothing was stored. “Recall and store” shows what the gate keeps.")),
        turn.forgotten && forgettingReport(turn.forgotten, t("A real turn would first forget this:")),
      ]);
      if (sender.value !== "store") return;
      await unlessItForgets(user, asked.message, turn.forgotten, async () => {
        showGate(() => h("p.muted", t("Storing and learning…")));
        await storeAndLearn({ user, ...asked }, turn.asks_to_forget).then(
          (learned) => showGate(() => gateReport(learned)),
          (error) => showGate(() => failure(reworded(error))),
        );
      });
    });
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
        field(t("Time zone"), input("time_zone", { placeholder: t("The tenant's") })),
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
