// Says why a user's lists are empty while their consent is off.

import { get, path } from "../api.js";
import { h } from "../dom.js";
import { t } from "../text/language.js";
import { empty, later } from "../ui/parts.js";

const isOff = async (user) => !(await get(path`/users/${user}/consent`)).long_term;

export function consentNotice(user) {
  const next = user === "me" && h("a", { href: "#/privacy" }, t("Go to {page}", { page: t("Privacy") }));
  const notice = h("p.notice.warn", { hidden: true }, t("Long-term memory is off, so what is stored is hidden, and not deleted."), " ", next);
  isOff(user).then(
    (off) => (notice.hidden = !off),
    () => {}, // the lists beside it report a failure
  );
  return notice;
}

/** For a list's `none`. Only if it is neither hidden nor searched does it show `otherwise`. */
export function unlessHidden(user, otherwise) {
  return ({ query } = {}) =>
    later(async () => {
      if (await isOff(user)) return empty("privacy", t("Hidden"), t("Whatever is stored shows again when long-term memory is on."));
      return query ? empty("inspect", t("Nothing matches"), t("Try fewer words, or others.")) : otherwise;
    });
}
