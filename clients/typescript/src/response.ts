// A response as the items that it holds, or as the error that it stands for.

import * as errors from "./errors.js";
import type { ErrorBody } from "./generated/types.js";
import type { Route } from "./request.js";

const BY_STATUS: Record<string, typeof errors.TiermemError> = {
  INVALID_ARGUMENT: errors.InvalidArgument,
  FAILED_PRECONDITION: errors.FailedPrecondition,
  UNAUTHENTICATED: errors.Unauthenticated,
  PERMISSION_DENIED: errors.PermissionDenied,
  NOT_FOUND: errors.NotFound,
  ALREADY_EXISTS: errors.AlreadyExists,
  ABORTED: errors.Aborted,
  RESOURCE_EXHAUSTED: errors.ResourceExhausted,
  UNAVAILABLE: errors.Unavailable,
  DEADLINE_EXCEEDED: errors.DeadlineExceeded,
};

/** A reply that is no stream is one item. */
export async function* itemsOf(route: Route, response: Response): AsyncGenerator<unknown, void> {
  if (response.ok && route.stream && response.headers.get("content-type")?.startsWith(route.stream)) {
    const prefix = route.stream === "text/event-stream" ? "data:" : "";
    for await (const line of linesOf(response)) {
      if (!line.trim() || !line.startsWith(prefix)) continue;
      const item = parsed(line.slice(prefix.length));
      if (!item || isError(item)) throw errorOf(response, item);
      yield item;
    }
    return;
  }
  const reply = parsed(await response.text());
  if (!response.ok || route.stream || !reply) throw errorOf(response, reply);
  yield reply;
}

async function* linesOf(response: Response): AsyncGenerator<string, void> {
  if (!response.body) return;
  const [reader, decoder] = [response.body.getReader(), new TextDecoder()];
  let unfinished = "";
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    const lines = (unfinished + decoder.decode(chunk.value, { stream: true })).split("\n");
    unfinished = lines.pop() ?? "";
    yield* lines;
  }
  if (unfinished) throw new errors.Unavailable("The stream broke off within an item. Try again.");
}

function parsed(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

function isError(body: unknown): body is ErrorBody {
  return Array.isArray((body as Partial<ErrorBody> | undefined)?.error?.details);
}

function errorOf(response: Response, body: unknown): errors.TiermemError {
  const retryAfterMs = waitOf(response.headers.get("retry-after") ?? "");
  if (isError(body)) {
    const { status, message, details } = body.error;
    const [reason, field] = [details[0]?.reason, details[0]?.metadata?.field];
    return new (BY_STATUS[status] ?? errors.TiermemError)(message, { reason, field, retryAfterMs });
  }
  const message = `The answer, with status ${response.status}, is not Tiermem's. Check \`baseUrl\`, and any proxy.`;
  if (response.status === 429) return new errors.ResourceExhausted(message, { retryAfterMs });
  if ([502, 503, 504].includes(response.status)) return new errors.Unavailable(message, { retryAfterMs });
  return new errors.TiermemError(message);
}

/** The header holds seconds or, from a proxy, perhaps a date. */
function waitOf(header: string): number {
  const ms = Number.isNaN(Number(header)) ? Date.parse(header) - Date.now() : Number(header) * 1000;
  return Math.max(ms || 0, 0);
}
