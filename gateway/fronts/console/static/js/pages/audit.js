// The tenant's audit list.

import { h } from "../dom.js";
import { listed, moment } from "../text/formats.js";
import { t } from "../text/language.js";
import { paged, table } from "../ui/paged.js";
import { badge, empty, heading, searchBox } from "../ui/parts.js";
import { userLink } from "./inspect.js";

const HASH_SHOWN = 8;

export function auditPage() {
  const entries = paged({
    route: "/admin/audit",
    field: "entries",
    draw: table([
      [t("Time"), (entry) => h("time", moment(entry.created_at))],
      [t("Action"), (entry) => badge(entry.action)],
      [t("User"), whose],
      [t("Actor"), (entry) => h("code", entry.actor)],
      [t("Details"), details],
    ]),
    none: () => empty("audit", t("No entries"), t("Give a user's whole id. It finds an erased user's entries too.")),
  });
  const filter = searchBox(t("Only this user"), (only_user) => entries.reload({ only_user }));
  const lead = t("Decisions, consent, exports, erasures, keys and policy. It holds no memory text.");
  return [heading(t("Audit"), lead, filter), h("div.card", entries)];
}

function whose({ user, user_hash }) {
  if (user) return userLink(user);
  return user_hash && h("span.muted", { title: user_hash }, `${t("erased")} (${user_hash.slice(0, HASH_SHOWN)})`);
}

function details({ target, details: more }) {
  const parts = [target, ...Object.entries(more ?? {}).map(([name, value]) => `${name}: ${JSON.stringify(value)}`)].filter(Boolean);
  return parts.length > 0 && h("code.muted", listed(parts));
}
