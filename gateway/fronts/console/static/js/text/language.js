// Texts are written in English where they are used, and looked up by that in chinese.js.

import { language } from "../preferences.js";
import { CHINESE } from "./chinese.js";
import { CHINESE_ADMIN } from "./chinese-admin.js";
import { ERRORS } from "./chinese-errors.js";
import { SERVER_PHRASES } from "./chinese-reasons.js";

const TEXTS = { ...CHINESE_ADMIN, ...CHINESE };
const lookUp = (table, text) => (language() === "zh" && Object.hasOwn(table, text) ? table[text] : text);

export function t(text, values = {}) {
  return lookUp(TEXTS, text).replace(/\{(\w+)\}/g, (_, name) => values[name]);
}

/** A fixed phrase of the server's, several with commas between, or one with another in brackets. An app's own words stay. */
export function reason(text) {
  if (language() !== "zh" || Object.hasOwn(SERVER_PHRASES, text)) return lookUp(SERVER_PHRASES, text);
  const parts = text.match(/^(.+) \((.+)\)$/)?.slice(1) ?? text.split(", ");
  return parts.every((part) => Object.hasOwn(SERVER_PHRASES, part)) ? parts.map((part) => SERVER_PHRASES[part]).join("，") : text;
}

/** The server words its errors in English, with the particulars. In Chinese they are worded here, by their code. */
export function errorText(code, field, english) {
  return language() === "zh" ? (ERRORS[`${code} ${field}`] ?? ERRORS[code] ?? ERRORS.INTERNAL) : english;
}
