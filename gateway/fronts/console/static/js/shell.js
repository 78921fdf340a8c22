// The frame around a page: its navigation, and who is signed in.

import { h } from "./dom.js";
import { pagesOf } from "./routes.js";
import { session, signOut } from "./session.js";
import { t } from "./text/language.js";
import { word } from "./text/words.js";
import { button } from "./ui/actions.js";
import { brand, switches } from "./ui/brand.js";
import { icon } from "./ui/icons.js";
import { identifier } from "./ui/parts.js";
import { keyName } from "./views/actors.js";

export function shell(page) {
  const { user, role, on_behalf } = session.identity;
  const standIn = on_behalf && h("p.notice.warn", t("You are acting for {user}. What you do here is logged as yours, not theirs.", { user }));
  const main = h("main.stack", { tabindex: -1 }, standIn, page.content);
  const link = ({ name, title }) =>
    h("a", { href: `#/${name}`, "aria-current": name === page.name && "page" }, icon(name), title);
  const leave = async () => {
    await signOut();
    location.replace(location.pathname); // a new page holds nothing of what this one showed
  };
  return h(
    "div.shell",
    h("button.skip", { onclick: () => main.focus() }, t("Skip to the content")),
    h(
      "header.sidebar",
      brand(),
      h("nav", { "aria-label": t("Pages") }, pagesOf(role).map(link)),
      whoami(session.identity),
      switches(button(icon("leave"), leave, "quiet", { "aria-label": t("Sign out"), title: t("Sign out") })),
    ),
    main,
  );
}

function whoami({ user, role, tenant, key_id, key_name, all_tenants }) {
  const name = user || (key_name || key_id === "bootstrap" ? keyName({ id: key_id, name: key_name }) : word(role));
  const where = identifier(t("Tenant {tenant}", { tenant }));
  return h(
    "div.whoami",
    h("p", h("strong", identifier(name))),
    !user && h("p.small", all_tenants ? h("a", { href: "#/tenants" }, where) : where),
  );
}
