// Every tenant, for the bootstrap admin.

import { post } from "../api.js";
import { h } from "../dom.js";
import { session, switchTenant } from "../session.js";
import { day } from "../text/formats.js";
import { t } from "../text/language.js";
import { button } from "../ui/actions.js";
import { ask } from "../ui/dialogs.js";
import { paged, table } from "../ui/paged.js";
import { field, heading, identifier } from "../ui/parts.js";
import { activations } from "./policy/settings.js";

const ID = /^[a-z0-9-]{1,63}$/;

export function tenantsPage() {
  const isCurrent = ({ id }) => id === session.identity.tenant;
  const actions = (tenant) =>
    h(
      "div.row.whole",
      isCurrent(tenant) ? h("span.badge.good", t("You are here")) : button(t("Switch"), () => switchTenant(tenant.id, "inspect")),
      button(t("Policy"), () => switchTenant(tenant.id, "policy"), "quiet"),
      button(t("Keys"), () => switchTenant(tenant.id, "keys"), "quiet"),
    );
  const tenants = paged({
    route: "/tenants",
    field: "tenants",
    size: 50,
    draw: table([
      [t("Tenant"), ({ id }) => h("strong", identifier(id))],
      [t("Activation"), ({ policy }) => activations()[policy.activation]],
      [t("Created"), ({ created_at }) => h("time", day(created_at))],
      ["", actions],
    ]),
  });
  const lead = t("Each has its own users, keys and policy. The other pages show the one that you are in.");
  const buttons = h("div.row", button(t("Switch by id"), askForId), button(t("New tenant"), askForTenant, "primary"));
  return [heading(t("Tenants"), lead, buttons), h("div.card.tenants", tenants)];
}

const idField = () => field(t("Id: lower-case letters, digits and hyphens"), h("input", { name: "id", required: true, maxlength: 63, autocapitalize: "none" }));

function askForId() {
  const work = ({ id }) =>
    switchTenant(id.trim(), "inspect").catch((error) => {
      throw error.code === 404 ? new Error(t("No tenant has that id.")) : error;
    });
  ask({ title: t("Switch by id"), content: idField(), action: t("Switch"), work });
}

function askForTenant() {
  const work = async ({ id, activation }) => {
    if (!ID.test(id)) throw new Error(t("An id may hold only lower-case letters, digits and hyphens."));
    await post("/tenants", { id, policy: { activation } });
    await switchTenant(id, "keys");
  };
  const options = Object.entries(activations()).map(([value, title]) => h("option", { value }, title));
  const content = [
    idField(),
    field(t("A fact becomes active"), h("select", { name: "activation" }, options)),
    h("p.small", t("The id can't be changed, and a tenant can't be deleted. You will switch to it, to make its first key.")),
  ];
  ask({ title: t("New tenant"), content, action: t("Create"), work });
}
