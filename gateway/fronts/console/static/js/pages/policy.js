// The tenant's policy, as a form. Only what was changed is sent, and only after it has been shown.

import { get, patch, path } from "../api.js";
import { h, show } from "../dom.js";
import { places } from "../places.js";
import { session } from "../session.js";
import { t } from "../text/language.js";
import { button, toast } from "../ui/actions.js";
import { ask } from "../ui/dialogs.js";
import { card, heading, later } from "../ui/parts.js";
import { EDITORS } from "./policy/editors.js";
import { inWords, problemWith, sections, settings, valueAt } from "./policy/settings.js";

const same = (one, other) => JSON.stringify(one) === JSON.stringify(other);
const route = () => path`/tenants/${session.identity.tenant}`;
const focusOn = (name) => document.getElementById(`policy-${name}`)?.focus();

/** With a setting's path, it opens at that setting. */
export function policyPage(wanted) {
  const edits = places.get("policy") ?? places.set("policy", new Map()).get("policy"); // they outlast a visit to another page
  const page = later(async () => {
    const [{ policy }, defaults] = await Promise.all([get(route()), get("/default-policy")]);
    const again = async () => {
      edits.clear();
      await page.reload();
    };
    if (wanted) setTimeout(focusOn, 0, wanted);
    wanted = null;
    return policyForm(policy, defaults, edits, again);
  });
  return [heading(t("Policy"), t("How this tenant's memory behaves. A change applies to every call that starts afterwards.")), page];
}

function policyForm(policy, defaults, edits, again) {
  const count = h("span");
  const save = () => askToSave(policy, edits, again);
  const bar = h("div.card.spread.unsaved", count, h("div.row", button(t("Discard"), again, "quiet"), button(t("Save…"), save, "primary")));
  const counted = () => {
    bar.hidden = !edits.size;
    show(count, t("Unsaved changes: {n}", { n: edits.size }));
  };
  const row = (setting) => {
    const saved = valueAt(policy, setting);
    const onChange = (value) => {
      if (same(value, saved)) edits.delete(setting.path);
      else edits.set(setting.path, value);
      counted();
    };
    return settingRow(setting, edits.get(setting.path) ?? saved, valueAt(defaults, setting), onChange);
  };
  counted();
  return [sections().map(([title, each]) => card(title, h("ul.items", each.map(row)))), bar];
}

function settingRow(setting, first, builtIn, onChange) {
  const { kind, label, meaning } = setting;
  const id = `policy-${setting.path}`;
  const standard = kind === "template" ? "" : builtIn; // an empty template follows the built-in words of each release
  const named = { id, "aria-label": label, "aria-describedby": `${id}-help ${id}-problem` };
  const control = h("div");
  const problem = h("p.problem", { id: `${id}-problem` });
  const reset = button(t("Use the default"), toDefault, "link");

  function judge(value) {
    reset.hidden = same(value, standard);
    show(problem, problemWith(setting, value));
  }
  function set(value) {
    judge(value);
    onChange(value);
  }
  function toDefault() {
    show(control, EDITORS[kind](standard, set, named));
    set(standard);
    focusOn(setting.path);
  }

  show(control, EDITORS[kind](first, set, named));
  judge(first);
  const usual = h("p.small", t("Default: {value}", { value: inWords(setting, standard) }), " ", reset);
  const sample = kind === "template" && h("details", h("summary", t("Show them")), h("pre", builtIn));
  const about = h("div", h("label", { for: id }, label), " ", h("code.muted", setting.path), h("div", { id: `${id}-help` }, h("p.small", meaning), usual), sample);
  return h(`li.setting.${kind}-setting`, about, h("div.stack.tight", control, problem));
}

function askToSave(policy, edits, done) {
  const changed = settings().filter((setting) => edits.has(setting.path));
  const wrong = changed.find((setting) => problemWith(setting, edits.get(setting.path)));
  if (wrong) return focusOn(wrong.path);
  const work = async () => {
    const saved = await patch(route(), { policy: changesTo((await get(route())).policy, edits) }).catch((error) => {
      const setting = changed.find((each) => error.field?.startsWith(`policy.${each.path}`));
      if (setting) error.message = t("{name}: {value}", { name: setting.label, value: error.message });
      throw error;
    });
    session.identity.activation = saved.policy.activation;
    toast(t("Saved."));
    await done();
    setTimeout(() => document.querySelector("main").focus({ preventScroll: true })); // once the dialog has closed
  };
  const line = (setting) =>
    h("li", h("strong", setting.label), h("p.said", h("del", inWords(setting, valueAt(policy, setting))), " → ", inWords(setting, edits.get(setting.path))));
  const days = edits.get("episode_retention_days");
  const deletes = days > 0 && days < (policy.episode_retention_days || Infinity);
  const content = [
    h("ul.items", changed.map(line)),
    edits.has("activation") && h("p.notice.warn", t("A stricter rule turns facts that lack its approval back into candidates. A looser one activates those that wait.")),
    deletes && h("p.notice.warn", t("Every message over {days} days old will be deleted.", { days })),
  ];
  ask({ title: t("Save these changes?"), content, action: t("Save"), destructive: deletes, work });
}

/** The server replaces a field whole, so a part goes with its field's other parts, as they stand by now. */
function changesTo(policy, edits) {
  const changes = {};
  for (const [name, value] of edits) {
    const [whole, part] = name.split(".");
    changes[whole] = part ? { ...(changes[whole] ?? policy[whole]), [part]: value } : value;
  }
  return changes;
}
