// Modal dialogs. The browser's own element holds the focus inside, closes on Escape, and gives the focus back.

import { h, show } from "../dom.js";
import { t } from "../text/language.js";
import { raiseToasts, whileBusy } from "./actions.js";
import { failure } from "./parts.js";

function open(selector, title, content) {
  const dialog = h(selector, { "aria-label": title, onclose: () => dialog.remove() }, content);
  document.body.append(dialog);
  dialog.showModal();
  raiseToasts();
  return dialog;
}

export function tell(title, ...content) {
  const close = h("button.quiet", { onclick: () => dialog.close() }, t("Close"));
  const dialog = open("dialog.wide", title, h("div.stack", h("div.hit", h("h2", title), close), content));
}

/** `work` gets the values of the fields in `content`. If it fails, the dialog stays and says why. */
export function ask({ title, content, action, destructive = false, work }) {
  const problem = h("div", { hidden: true });
  const go = h(destructive ? "button.destructive" : "button.primary", { type: "submit" }, action);
  const cancel = h("button", { type: "button", onclick: () => dialog.close() }, t("Cancel"));
  const onsubmit = (event) => {
    event.preventDefault();
    const finish = async () => {
      await work(Object.fromEntries(new FormData(event.target)));
      dialog.close();
    };
    whileBusy(go, finish, (error) => (show(problem, failure(error)).hidden = false));
  };
  const warning = destructive && h("p.notice.bad", t("This can't be undone."));
  const parts = [h("h2", title), content, warning, problem, h("footer", cancel, go)];
  const dialog = open("dialog", title, h("form.stack", { onsubmit, autocomplete: "off" }, parts));
}
