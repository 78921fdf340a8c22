// Times, numbers and lists, as the chosen language writes them.

import { language } from "../preferences.js";
import { t } from "./language.js";

export const DAY_MS = 86_400_000;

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

/** From one day of the calendar to another, in whole years or months if that is what they span. */
export function days(first, last) {
  const [start, end] = [new Date(first), new Date(last)];
  const after = new Date(end.getTime() + DAY_MS);
  const inMonths = start.getUTCDate() === 1 && after.getUTCDate() === 1;
  const inYears = inMonths && start.getUTCMonth() === 0 && after.getUTCMonth() === 0;
  const parts = { year: "numeric", month: inYears ? undefined : "short", day: inMonths ? undefined : "numeric", timeZone: "UTC" };
  return [...new Set([start, end].map(format(Intl.DateTimeFormat, parts).format))].join(" – ");
}

/** Any JSON value, without its brackets and quotes. */
export function readable(value, isNested = false) {
  if (typeof value === "boolean") return value ? t("yes") : t("no");
  if (value === null || typeof value !== "object") return String(value ?? "");
  if (Array.isArray(value)) return listed(value.map((each) => readable(each, true)));
  const parts = Object.entries(value).map(([name, each]) => t("{name}: {value}", { name, value: readable(each, true) }));
  return isNested ? `(${listed(parts)})` : dotted(...parts);
}

export const messageCount = (n) => (n === 1 ? t("1 message") : t("{n} messages", { n: number(n) }));
export const factCount = (n) => (n === 1 ? t("1 fact") : t("{n} facts", { n: number(n) }));
