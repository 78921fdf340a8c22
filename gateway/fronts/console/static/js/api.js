// Calls the public API. The credential is in a cookie that no script can read.

import { errorText, t } from "./text/language.js";

let proof = "none";
const underWay = new Set();

export class ApiError extends Error {
  constructor(code, message) {
    super(message);
    this.code = code;
  }
}

/** From the `error` of a reply. `original` has the server's own words, where the message is not those. */
export function errorFrom({ code, message, details }) {
  const { reason, metadata } = details?.[0] ?? {};
  const error = new ApiError(code, errorText(reason, metadata?.field, message));
  const again = () => errorFrom({ code, message, details });
  return Object.assign(error, { reason, field: metadata?.field, original: error.message !== message && message, again });
}

/** The server's error in the language of the moment, for one that stays on the page. */
export const reworded = (error) => error.again?.() ?? error;

export function useProof(given) {
  proof = given;
}

/** A tag for templates, which escapes each id. */
export function path(literals, ...ids) {
  // A browser resolves these as steps of a path, however they are escaped.
  if (ids.some((id) => id === "." || id === "..")) throw new Error(t("A browser can't ask for an id that is only dots. Use the API."));
  return String.raw(literals, ...ids.map(encodeURIComponent));
}

export async function send(method, url, { body, headers } = {}) {
  const request = { method, body: body && JSON.stringify(body), headers: { "X-Console-Proof": proof, ...headers } };
  const response = await fetch(url, request).catch(() => {
    throw new ApiError(0, t("Tiermem did not answer. Check the connection, and try again."));
  });
  if (response.ok) return response;
  const reply = await response.json().catch(() => null); // a proxy's error is not our JSON
  if (reply?.error?.message) throw errorFrom({ ...reply.error, code: response.status });
  throw new ApiError(response.status, t("The server answered with the status {status}. Try again.", { status: response.status }));
}

export async function request(method, route, { query = {}, body, headers } = {}) {
  const search = new URLSearchParams(Object.entries(query).filter(([, value]) => value)).toString();
  try {
    return await send(method, `api/v1${route}${search && "?"}${search}`, { body, headers });
  } catch (error) {
    if (error.code === 401) dispatchEvent(new Event("sessionended"));
    throw error;
  }
}

function call(...asked) {
  const reply = request(...asked).then((response) => response.json());
  underWay.add(reply);
  return reply.finally(() => underWay.delete(reply));
}

/** Waits until every call has been answered, and its reply drawn. */
export async function quiet() {
  while (underWay.size) {
    await Promise.allSettled(underWay);
    await new Promise((resume) => setTimeout(resume));
  }
}

export const get = (route, query) => call("GET", route, { query });
export const remove = (route, query) => call("DELETE", route, { query });
export const post = (route, body = {}) => call("POST", route, { body });
export const put = (route, body) => call("PUT", route, { body });
export const patch = (route, body) => call("PATCH", route, { body });
