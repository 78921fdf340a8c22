// Times, numbers and lists, as the chosen language writes them.

import { language } from "../preferences.js";
import { t } from "./language.js";

const formats = new Map(); // making one takes far longer than using it

function format(kind, options) {
  const locale = language() === "zh" ? "zh-CN" : navigator.language.startsWith("en") ? navigator.language : "en";
  const key = JSON.stringify([locale, options]);
  if (!formats.has(key)) formats.set(key, new kind(locale, options));
  return formats.get(key);
}

export const day = (time) => format(Intl.DateTimeFormat, { dateStyle: "medium" }).format(new Date(time));
export const clock = (time) => format(Intl.DateTimeFormat, { timeStyle: "medium" }).format(new Date(time));
export const moment = (time) => format(Intl.DateTimeFormat, { dateStyle: "medium", timeStyle: "short" }).format(new Date(time));
export const number = (value, digits = 0) =>
  format(Intl.NumberFormat, { minimumFractionDigits: digits, maximumFractionDigits: digits }).format(value);
export const listed = (items) => items.join(language() === "zh" ? "、" : ", ");
export const dotted = (...parts) => parts.filter(Boolean).join(" · ");

export const messageCount = (n) => (n === 1 ? t("1 message") : t("{n} messages", { n: number(n) }));
export const factCount = (n) => (n === 1 ? t("1 fact") : t("{n} facts", { n: number(n) }));
