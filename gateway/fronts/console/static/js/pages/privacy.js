// A user's consent, export and erasure.

import { errorFrom, get, put, remove, request } from "../api.js";
import { h, show } from "../dom.js";
import { session, signOut } from "../session.js";
import { listed, moment, number } from "../text/formats.js";
import { t } from "../text/language.js";
import { word } from "../text/words.js";
import { button, toast } from "../ui/actions.js";
import { brand } from "../ui/brand.js";
import { ask } from "../ui/dialogs.js";
import { field, heading, later, pairs } from "../ui/parts.js";

const DOWNLOAD_MS = 60_000;

const setting = (title, text, control) => h("section.card.entry", h("div.stack.tight", h("h2", title), h("p.muted", text)), h("div.row", control));

export const privacyPage = () => [
  heading(t("Privacy"), t("Your memory is yours to pause, take with you, or erase.")),
  setting(t("Long-term memory"), t("While it is off, nothing new is kept, and what was learned is hidden but not deleted."), later(consentSwitch)),
  setting(t("Export"), t("Your messages, facts, people and their history, in one JSON Lines file."), button(t("Download"), download)),
  setting(t("Erase everything"), t("Removes all that is stored about you, and signs you out."), button(t("Erase…"), askToErase, "danger")),
];

async function consentSwitch() {
  let { long_term: on } = await get("/users/me/consent");
  const state = h("span");
  const control = button("", async () => {
    on = (await put("/users/me/consent", { long_term: !on })).long_term;
    paint();
    toast(t("Saved."));
  });
  function paint() {
    show(state, on ? h("span.badge.good", t("On")) : h("span.badge.warn", t("Off")));
    show(control, on ? t("Turn off") : t("Turn on"));
  }
  paint();
  return h("div.row", state, control);
}

async function download() {
  const lines = await (await request("GET", "/users/me/export")).text();
  const { error } = JSON.parse(lines.slice(lines.lastIndexOf("\n", lines.length - 2) + 1)); // a stream that fails ends so
  if (error) throw errorFrom(error);
  const href = URL.createObjectURL(new Blob([lines], { type: "application/jsonl" }));
  h("a", { href, download: "my-memory.jsonl" }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_MS);
}

function askToErase() {
  const password = t("erase");
  const work = async ({ typed }) => {
    if (typed.trim().toLowerCase() !== password) throw new Error(t("Type “{word}” to go on", { word: password }));
    const receipt = await remove("/users/me");
    session.identity = null;
    await signOut().catch(() => {}); // the token is dead either way, and the receipt matters more
    show(document.getElementById("app"), receiptPage(receipt));
  };
  const content = [
    h("p", t("Every message, fact, person and event will be removed. You may want to export them first.")),
    field(t("Type “{word}” to go on", { word: password }), h("input", { name: "typed", required: true, autocapitalize: "none" })),
  ];
  ask({ title: t("Erase everything?"), content, action: t("Erase"), destructive: true, work });
}

function receiptPage({ receipt_id, erased_at, counts, pending }) {
  const details = [
    [t("Time"), moment(erased_at)],
    [t("Messages, facts and events"), number(counts.postgres)],
    [t("Receipt"), h("code", receipt_id)],
  ];
  const late = pending.length > 0 && t("These stores were away, and will be cleared when they are back: {stores}.", { stores: listed(pending.map(word)) });
  return h("main.door.stack", brand(), h("div.card.stack", h("h1", t("Your memory is erased")), pairs(details), late && h("p.notice.warn", late)));
}
