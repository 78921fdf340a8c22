// A call's values as a path, a query and a body.

import { InvalidArgument } from "./errors.js";

export interface Route {
  verb: string;
  path: string;
  /** It takes a `request_id`. */
  writes?: boolean;
  /** The field of a page that holds its items. */
  items?: string;
  /** The media type of a streamed reply. */
  stream?: string;
}

export function encode(route: Route, values: Record<string, unknown>): { target: string; body: string | null } {
  const rest = { ...values };
  const path = route.path.replace(/\{(\w+)\}/g, (_, name: string) => {
    delete rest[name];
    return segment(name, values[name]);
  });
  const json = JSON.stringify(rest, exactly);
  if (route.verb !== "GET" && route.verb !== "DELETE") return { target: path, body: json };
  const query = Object.entries(JSON.parse(json)).flatMap(([name, value]) =>
    [value ?? []].flat().map((each) => `${name}=${escaped(name, String(each))}`),
  );
  return { target: query.length ? `${path}?${query.join("&")}` : path, body: null };
}

/** Not `randomUUID`, which a page that is served without TLS lacks. */
export function newId(): string {
  return Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) => byte.toString(16).padStart(2, "0")).join("");
}

function segment(name: string, id: unknown): string {
  if (typeof id !== "string" || !id) throw invalid(name, "is empty, or is not a string. Send an id as text.");
  // `fetch` resolves these even when they are escaped, so the call would reach another route or another user.
  if (id === "." || id === "..") throw invalid(name, "is only dots, which a URL can't hold. Use another id, or gRPC.");
  return escaped(name, id);
}

function escaped(name: string, text: string): string {
  try {
    return encodeURIComponent(text);
  } catch {
    throw invalid(name, "holds half of a surrogate pair. Send whole characters.");
  }
}

/** JSON would write NaN and an invalid date as null, which means unset, and has no form for a bigint. */
function exactly(this: Record<string, unknown>, name: string, value: unknown): unknown {
  const given = this[name];
  if ((typeof given === "number" || given instanceof Date) && !Number.isFinite(Number(given))) {
    throw invalid(name, "is not a finite number or a valid date. Correct it.");
  }
  return typeof value === "bigint" ? String(value) : value;
}

function invalid(field: string, complaint: string): InvalidArgument {
  return new InvalidArgument(`${field} ${complaint}`, { field });
}
