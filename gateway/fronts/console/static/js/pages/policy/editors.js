// A control for each kind of setting. Each gets the value, what to tell of a new one, and the attributes that name it.

import { h, show } from "../../dom.js";
import { t } from "../../text/language.js";
import { button } from "../../ui/actions.js";
import { field } from "../../ui/parts.js";
import { activations, EVERY_SCOPE } from "./settings.js";

const typed = (set) => ({ oninput: ({ target }) => set(target.value) });
const box = (checked, set, named) => h("input", { type: "checkbox", checked, onchange: ({ target }) => set(target.checked), ...named });
const tick = (label, checked, set) => h("label.choice", box(checked, set), label);
const area = (value, set, named) => Object.assign(h("textarea", { rows: 3, ...typed(set), ...named }), { value });

function select(options, chosen, set, named) {
  const option = ([value, title]) => h("option", { value, selected: value === chosen }, title);
  return h("select", { ...typed(set), ...named }, Object.entries(options).map(option));
}

export const EDITORS = {
  flag: box,
  lines: area,
  template: area,
  activation: (value, set, named) => select(activations(), value, set, named),
  number: (value, set, named) =>
    h("input", { type: "number", step: "any", value: Number.isNaN(value) ? "" : value, oninput: ({ target }) => set(target.valueAsNumber), ...named }),
  zone: (value, set, named) => [
    h("input", { value, list: "zones", maxlength: 64, ...typed((text) => set(text.trim())), ...named }),
    h("datalist", { id: "zones" }, ["UTC", ...Intl.supportedValuesOf("timeZone")].map((zone) => h("option", { value: zone }))),
  ],
  scopes,
  predicates,
};

const grouped = (named, ...content) => h("div.stack.tight", { role: "group", tabindex: -1, ...named }, content);

function scopes(value, set, named) {
  const names = value.filter((scope) => scope && scope !== EVERY_SCOPE);
  const state = { every: value.includes(EVERY_SCOPE), unscoped: value.includes("") || value.includes(EVERY_SCOPE), text: names.join("\n") };
  const change = (name) => (given) => {
    state[name] = given;
    some.hidden = state.every;
    const listed = state.text.split("\n").map((line) => line.trim()).filter(Boolean);
    set(state.every ? [EVERY_SCOPE] : [...(state.unscoped ? [""] : []), ...listed]);
  };
  const some = h(
    "div.stack.tight",
    { hidden: state.every },
    tick(t("Messages with no scope"), state.unscoped, change("unscoped")),
    field(t("These scopes, one a line"), area(state.text, change("text"))),
  );
  return grouped(named, tick(t("Every scope"), state.every, change("every")), some);
}

function predicates(value, set, named) {
  const types = { fact: t("Fact"), preference: t("Preference"), goal: t("Goal"), constraint: t("Constraint") };
  const rules = structuredClone(value);
  const list = h("div.stack.tight");
  const changed = () => set(structuredClone(rules));
  const row = (rule) => {
    const change = (name) => (given) => changed(Object.assign(rule, { [name]: given }));
    const drop = () => {
      rules.splice(rules.indexOf(rule), 1);
      element.remove();
      changed();
      adding.focus();
    };
    const element = h(
      "div.predicate",
      field(t("Name"), h("input", { value: rule.name, maxlength: 64, autocapitalize: "none", ...typed(change("name")) })),
      field(t("Type"), select(types, rule.type ?? "fact", change("type"))),
      field(t("What it holds"), h("input", { value: rule.description, maxlength: 512, ...typed(change("description")) })),
      tick(t("Values add up"), rule.many, change("many")),
      button(t("Remove"), drop, "quiet"),
    );
    return element;
  };
  const adding = button(t("Add a predicate"), () => {
    rules.push({ name: "", many: false, type: null, description: "" });
    list.appendChild(row(rules.at(-1))).querySelector("input").focus();
    changed();
  });
  return grouped(named, show(list, rules.map(row)), h("div", adding));
}
