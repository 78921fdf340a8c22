// The name, and the switches of language and theme, which show whether or not anyone is signed in.

import { h } from "../dom.js";
import { choose, language, theme } from "../preferences.js";
import { t } from "../text/language.js";
import { icon } from "./icons.js";

export const brand = () => h("div.brand", h("img", { src: "icon.svg", alt: "", width: 28, height: 28 }), h("span", "Tiermem"));

export function switches(...more) {
  const [otherLanguage, name] = language() === "zh" ? ["en", "English"] : ["zh", "中文"];
  const [otherTheme, title] = theme() === "dark" ? ["light", t("Light theme")] : ["dark", t("Dark theme")];
  return h(
    "div.switches",
    h("button.quiet", { id: "language", lang: otherLanguage, onclick: () => choose("language", otherLanguage) }, name),
    h("button.quiet", { id: "theme", title, "aria-label": title, onclick: () => choose("theme", otherTheme) }, icon(otherTheme)),
    more,
  );
}
