// Asks before something is forgotten, and says what went.

import { remove } from "../api.js";
import { h } from "../dom.js";
import { factCount, listed, messageCount } from "../text/formats.js";
import { t } from "../text/language.js";
import { button, toast } from "../ui/actions.js";
import { ask } from "../ui/dialogs.js";

export function inWords(forgotten) {
  const others = forgotten.event_count + forgotten.relationship_count;
  const parts = [
    forgotten.facts.length && factCount(forgotten.facts.length),
    forgotten.message_count && messageCount(forgotten.message_count),
    others && t("events and relationships ({n})", { n: others }),
  ];
  return listed(parts.filter(Boolean));
}

/** Without `consequence`, the route must take `dry_run`, which then says exactly what would go. */
export function forgetButton({ route, name, consequence, done }) {
  const work = async () => {
    await remove(route);
    toast(t("Forgotten."));
    done();
  };
  const askFirst = async () => {
    const what = !consequence && inWords(await remove(route, { dry_run: true }));
    const content = [h("blockquote", name), h("p", consequence || (what && t("This removes {what}.", { what })))];
    ask({ title: t("Forget this?"), content, action: t("Forget"), destructive: true, work });
  };
  return button(t("Forget"), askFirst, "quiet.danger");
}
