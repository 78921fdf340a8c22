// Says why a user's lists are empty while their consent is off.

import { get, path } from "../api.js";
import { h } from "../dom.js";
import { t } from "../text/language.js";

export function consentNotice(user, next) {
  const notice = h("p.notice.warn", { hidden: true }, t("Long-term memory is off, so what was learned is hidden."), " ", next);
  get(path`/users/${user}/consent`).then(
    ({ long_term }) => (notice.hidden = long_term),
    () => {}, // the lists beside it report a failure
  );
  return notice;
}
