// What someone sees who is not signed in.

import { h, show } from "../dom.js";
import { signIn } from "../session.js";
import { t } from "../text/language.js";
import { form } from "../ui/actions.js";
import { brand, switches } from "../ui/brand.js";
import { failure, field } from "../ui/parts.js";

const door = (...content) => h("main.door.stack", { tabindex: -1 }, h("div.spread", brand(), switches()), h("div.card.stack", content));

export function signInPage(trouble) {
  const problem = h("div", { hidden: !trouble }, trouble && failure({ message: trouble }));
  const enter = async ({ credential }) => {
    try {
      await signIn(credential.trim());
      dispatchEvent(new Event("redraw"));
    } catch (error) {
      const known = {
        401: t("That key or token is not known, or no longer works."),
        403: t("An app key has no pages here. Use an admin's or a reviewer's."),
      };
      show(problem, failure({ message: known[error.code] ?? error.message })).hidden = false;
    }
  };
  return door(
    h("h1", t("Sign in")),
    problem,
    h("p.muted", t("To see your own memory, open the link that your app gives you.")),
    h("p.muted", t("Admins and reviewers: run “tiermem console” for a link, or use your key.")),
    form(
      "stack",
      enter,
      field(t("Key or token"), h("input", { name: "credential", type: "password", required: true })),
      h("button.primary", { type: "submit" }, t("Sign in")),
    ),
  );
}
