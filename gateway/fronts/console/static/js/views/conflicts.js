// What accepting a candidate would do to the other values of its slot.

import { h } from "../dom.js";
import { clock, day } from "../text/formats.js";
import { t } from "../text/language.js";

const said = (time) => t("said {time}", { time: `${day(time)} ${clock(time)}` }); // two values may be seconds apart

/** For a fact that waits: when it was said, beside the values that it can't hold with. */
export function conflicts(fact) {
  const line = ({ value, said_at, newer }) =>
    newer
      ? h("p.notice.warn", t("“{value}” is newer ({said}). If this is accepted, it is only kept as history.", { value, said: said(said_at) }))
      : h("p.small", t("Would replace"), " ", h("del", value), ` · ${said(said_at)}`);
  return fact.said_at && [h("p.small", said(fact.said_at)), fact.conflicts.map(line)];
}
