// Buttons that do work: each runs once at a time, and says so if it fails.

import { h } from "../dom.js";

const TOAST_MS = 4000;
const ERROR_MS = 9000;

/** Nothing but a popover can cover a modal dialog, and only one that was shown after it. */
export function raiseToasts() {
  const toasts = document.getElementById("toasts");
  toasts.togglePopover(false);
  toasts.togglePopover(true);
}

export function toast(text, failed = false) {
  const note = h(failed ? "div.toast.bad" : "div.toast", text);
  raiseToasts();
  document.getElementById("toasts").replaceChildren(note);
  setTimeout(() => note.remove(), failed ? ERROR_MS : TOAST_MS);
}

/** Marks the control as busy rather than disabling it, which would drop the keyboard's focus. */
export async function whileBusy(control, work, report = (error) => toast(error.message, true)) {
  if (control.getAttribute("aria-disabled")) return;
  control.setAttribute("aria-disabled", "true");
  try {
    await work();
  } catch (error) {
    report(error);
  } finally {
    control.removeAttribute("aria-disabled");
  }
}

export function button(label, work, look = "", attributes = {}) {
  const onclick = () => whileBusy(control, work);
  const control = h(look ? `button.${look}` : "button", { type: "button", onclick, ...attributes }, label);
  return control;
}

/** A form that never navigates. `work` gets its values, and the button that sent it. */
export function form(look, work, ...children) {
  const onsubmit = (event) => {
    event.preventDefault();
    const sender = event.submitter ?? element.querySelector("[type=submit]");
    whileBusy(sender, () => work(Object.fromEntries(new FormData(element)), sender));
  };
  const element = h(`form.${look}`, { onsubmit, autocomplete: "off" }, children);
  return element;
}
