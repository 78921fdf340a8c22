// The frame around a page: its navigation, and who is signed in.

import { h } from "./dom.js";
import { pagesOf } from "./routes.js";
import { session, signOut } from "./session.js";
import { t } from "./text/language.js";
import { word } from "./text/words.js";
import { button } from "./ui/actions.js";
import { brand, switches } from "./ui/brand.js";
import { icon } from "./ui/icons.js";

export function shell(page) {
  const { user, role, tenant } = session.identity;
  const main = h("main.stack", { tabindex: -1 }, page.content);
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
      h("div.whoami", h("p", h("strong", user || word(role))), !user && h("p.small", t("Tenant {tenant}", { tenant }))),
      switches(button(icon("leave"), leave, "quiet", { "aria-label": t("Sign out"), title: t("Sign out") })),
    ),
    main,
  );
}
