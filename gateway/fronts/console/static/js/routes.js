// Which page an address names, and who may see it. The API refuses the other roles too; this only says so kindly.

import { h } from "./dom.js";
import { auditPage } from "./pages/audit.js";
import { inspectPage } from "./pages/inspect.js";
import { jobsPage } from "./pages/jobs.js";
import { keysPage } from "./pages/keys.js";
import { myConversationsPage, myPeoplePage } from "./pages/my-life.js";
import { myMemoryPage } from "./pages/my-memory.js";
import { playgroundPage } from "./pages/playground.js";
import { policyPage } from "./pages/policy.js";
import { privacyPage } from "./pages/privacy.js";
import { reviewPage } from "./pages/review.js";
import { tenantsPage } from "./pages/tenants.js";
import { session } from "./session.js";
import { t } from "./text/language.js";
import { empty, failure } from "./ui/parts.js";

const pages = () => [
  { name: "memory", title: t("My memory"), roles: ["user"], draw: myMemoryPage },
  { name: "people", title: t("People & events"), roles: ["user"], draw: myPeoplePage },
  { name: "conversations", title: t("Conversations"), roles: ["user"], draw: myConversationsPage },
  { name: "privacy", title: t("Privacy"), roles: ["user"], draw: privacyPage },
  { name: "inspect", title: t("Inspect"), roles: ["admin"], draw: inspectPage },
  { name: "playground", title: t("Playground"), roles: ["admin"], draw: playgroundPage },
  { name: "review", title: t("Review"), roles: ["reviewer", "admin"], draw: reviewPage },
  { name: "jobs", title: t("Parked jobs"), roles: ["admin"], draw: jobsPage },
  { name: "audit", title: t("Audit"), roles: ["admin"], draw: auditPage },
  { name: "policy", title: t("Policy"), roles: ["admin"], draw: policyPage },
  { name: "keys", title: t("Keys"), roles: ["admin"], draw: keysPage },
  { name: "tenants", title: t("Tenants"), roles: session.identity.all_tenants ? ["admin"] : [], draw: tenantsPage },
];

export const pagesOf = (role) => pages().filter((page) => page.roles.includes(role));

export function pageAt(hash, role) {
  const [name, ...steps] = hash.replace(/^#\/?/, "").split("/");
  const [home] = pagesOf(role);
  const page = name ? pages().find((each) => each.name === name) : home;
  if (!page) return deadEnd(t("There is no such page"), home);
  if (!page.roles.includes(role)) return deadEnd(t("This page is for another role"), home);
  try {
    return { ...page, content: page.draw(...steps.map(decodeURIComponent)) };
  } catch (error) {
    return { ...page, content: failure(error) };
  }
}

function deadEnd(title, home) {
  const back = h("a", { href: `#/${home.name}` }, t("Go to {page}", { page: home.title }));
  return { title, content: h("div.card", empty("privacy", title, back)) };
}
