// Type a message or a shopper's request, and see what memory does with it.

import { t } from "../text/language.js";
import { heading, tabs } from "../ui/parts.js";
import { shopTab } from "./playground/shop.js";
import { turnTab } from "./playground/turn.js";

export function playgroundPage(tab) {
  const isShop = tab === "shop";
  return [
    heading(t("Playground"), t("See what a message recalls, and why. It needs no model.")),
    tabs([
      { title: t("A turn"), href: "#/playground", current: !isShop },
      { title: t("Shop"), href: "#/playground/shop", current: isShop },
    ]),
    isShop ? shopTab() : turnTab(),
  ];
}
