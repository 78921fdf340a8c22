// Stored sessions. One's messages are read when it is opened.

import { path } from "../api.js";
import { h } from "../dom.js";
import { dotted, messageCount, moment } from "../text/formats.js";
import { t } from "../text/language.js";
import { button } from "../ui/actions.js";
import { tell } from "../ui/dialogs.js";
import { paged, rows } from "../ui/paged.js";
import { badge, empty, entry, identifier, searchCard } from "../ui/parts.js";
import { unlessHidden } from "./consent.js";
import { forgetButton } from "./forgetting.js";

export function conversations(user, { mayForget }) {
  const none = () => unlessHidden(user, empty("conversations", t("No stored messages"), t("They appear here as soon as the app sends them.")));

  function sessionRow({ id, opening, match, updated_at, message_count }) {
    const body = [
      h("p", opening),
      match && !match.startsWith(opening) && h("blockquote", match),
      h("p.small", dotted(moment(updated_at), messageCount(message_count))),
      !mayForget && h("p.small", identifier(id)),
    ];
    return entry(
      body,
      button(t("Read"), () => tell(moment(updated_at), messages(id))),
      mayForget && forgetButton(path`/users/me/sessions/${id}`, dotted(opening, messageCount(message_count))),
    );
  }

  function messages(session) {
    const row = ({ id, role, name, content, created_at }) =>
      entry(
        [h("div.row", badge(role), h("span.small", dotted(name, moment(created_at)))), h("p.said", content)],
        mayForget && forgetButton(path`/users/me/sessions/${session}/messages/${id}`, content),
      );
    const said = paged({ route: path`/users/${user}/sessions/${session}/messages`, field: "messages", size: 50, draw: rows(row), none: none() });
    return [said.searchBox(t("Search this conversation")), said];
  }

  const list = paged({ route: path`/users/${user}/sessions`, field: "sessions", draw: rows(sessionRow), none: none() });
  return searchCard(t("Newest first"), t("Search messages"), list);
}
