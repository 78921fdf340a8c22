// Stored sessions. One's messages are read when it is opened.

import { path } from "../api.js";
import { h } from "../dom.js";
import { dotted, messageCount, moment } from "../text/formats.js";
import { t } from "../text/language.js";
import { button } from "../ui/actions.js";
import { tell } from "../ui/dialogs.js";
import { paged, rows } from "../ui/paged.js";
import { badge, empty, entry } from "../ui/parts.js";
import { forgetButton } from "./forgetting.js";

const nothingStored = () => empty("conversations", t("No stored messages"), t("They appear here as soon as the app sends them."));

export function conversations(user, { mayForget }) {
  const list = paged({ route: path`/users/${user}/sessions`, field: "sessions", draw: rows(sessionRow), none: nothingStored });

  function sessionRow(session) {
    const name = moment(session.updated_at);
    const forget = () =>
      forgetButton({
        route: path`/users/${user}/sessions/${session.id}`,
        name: dotted(session.opening, messageCount(session.message_count)),
        consequence: t("The whole conversation goes, with the facts that rest on it alone."),
        done: () => list.drop(session),
      });
    return entry(
      [h("p", session.opening), h("p.small", dotted(name, messageCount(session.message_count), !mayForget && session.id))],
      button(t("Read"), () => tell(name, messages(session))),
      mayForget && forget(),
    );
  }

  function messages(session) {
    const forget = (message) =>
      forgetButton({
        route: path`/users/${user}/sessions/${session.id}/messages/${message.id}`,
        name: message.content.slice(0, 300),
        consequence: t("The replies to it go too, with the facts that rest on it alone."),
        done: () => [said, list].forEach((each) => each.reload()),
      });
    const body = (message) => [
      h("div.row", badge(message.role), h("span.small", dotted(message.name, moment(message.created_at)))),
      h("p.said", message.content),
    ];
    const said = paged({
      route: path`/users/${user}/sessions/${session.id}/messages`,
      field: "messages",
      size: 50,
      draw: rows((message) => entry(body(message), mayForget && forget(message))),
      none: nothingStored,
    });
    return said;
  }

  return list;
}
