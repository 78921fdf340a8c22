import { InvalidArgument, Unauthenticated } from "./errors.js";
import { encode, newId, type Route } from "./request.js";
import { itemsOf } from "./response.js";
import { Tries } from "./tries.js";

const DEFAULT_URL = "http://127.0.0.1:8420";
const READ_MS = 30_000;
const WRITE_MS = 300_000; // a write may wait for a model, or for extraction
const STREAM_MS = 3_600_000;
const LONGEST_SERVER_SECONDS = 3600;

export interface ClientOptions {
  /** The gateway's HTTP address, without `/api/v1`. Default: http://127.0.0.1:8420. */
  baseUrl?: string | undefined;
  /** A key, or a user's token. Default: TIERMEM_API_KEY. */
  apiKey?: string | undefined;
  /** For a call with its retries. Default: 30 s for a read or a page, 300 s for a write, an hour for a stream. */
  timeoutMs?: number | undefined;
  /** How often a call is sent again after an outage or a rate limit. Default: 3. */
  maxRetries?: number | undefined;
  /** Default: the runtime's own. */
  fetch?: ((url: string, init: RequestInit) => Promise<Response>) | undefined;
}

export interface CallOptions {
  /** In place of the client's. */
  timeoutMs?: number | undefined;
  /** Cancels the call, which then throws the signal's reason. */
  signal?: AbortSignal | undefined;
}

/** A call's arguments, but for those that come by position. */
export type Options<Arguments, Positional extends keyof Arguments> = CallOptions & {
  [Name in keyof Omit<Arguments, Positional>]?: Arguments[Name] | undefined;
};

type Values = CallOptions & Record<string, unknown>;

/** What the generated client stands on: one reply, pages and streams. */
export class Caller {
  readonly baseUrl: string;
  readonly #key: string;
  readonly #options: ClientOptions;

  constructor(options: ClientOptions = {}) {
    this.baseUrl = checkedUrl(options.baseUrl ?? DEFAULT_URL);
    this.#key = checkedKey(options);
    this.#options = options;
  }

  protected async call<Reply>(route: Route, values: Values): Promise<Reply> {
    let reply: unknown;
    for await (reply of this.stream(route, values));
    return reply as Reply;
  }

  protected async *pages<Item>(route: Route & { items: string }, values: Values): AsyncGenerator<Item, void> {
    let token: unknown;
    do {
      const page = await this.call<Record<string, unknown>>(route, { ...values, page_token: token });
      yield* page[route.items] as Item[];
      token = page.next_page_token;
    } while (token);
  }

  protected async *stream<Item>(route: Route, { signal, timeoutMs, ...values }: Values): AsyncGenerator<Item, void> {
    // A write gets its id here, once, which is what makes another try of it safe.
    if (route.writes) values.request_id ||= newId();
    const { target, body } = encode(route, values);
    const { fetch: send = fetch, maxRetries = 3 } = this.#options;
    timeoutMs ??= this.#options.timeoutMs ?? (route.stream ? STREAM_MS : route.writes ? WRITE_MS : READ_MS);
    const tries = new Tries(`Tiermem at ${this.baseUrl}`, maxRetries, timeoutMs, signal);
    try {
      while (true) {
        const headers = {
          authorization: `Bearer ${this.#key}`,
          "x-timeout-seconds": Math.min(Math.max(tries.msLeft, 1) / 1000, LONGEST_SERVER_SECONDS).toFixed(3),
          ...(body && { "content-type": "application/json" }),
        };
        try {
          // A redirect that is followed may turn a write into a read, which would seem to succeed.
          const init = { method: route.verb, headers, body, signal: tries.signal, redirect: "manual" } as const;
          for await (const item of itemsOf(route, await send(this.baseUrl + target, init))) {
            tries.signal.throwIfAborted();
            tries.makeLast();
            yield item as Item;
          }
          return;
        } catch (failure) {
          await tries.pauseOrThrow(failure);
        }
      }
    } finally {
      tries.close();
    }
  }
}

function checkedUrl(url: string): string {
  if (!/^https?:\/\/[^\s/?#@]+(\/[^\s?#]*)?$/i.test(url)) {
    const cure = `Give the gateway's HTTP address, such as ${DEFAULT_URL}, with no password or query.`;
    throw new InvalidArgument(`baseUrl is not a usable URL. ${cure}`, { field: "baseUrl" });
  }
  return url.replace(/\/+$/, "");
}

function checkedKey(options: ClientOptions): string {
  const runtime = globalThis as { process?: { env?: Record<string, string | undefined> } };
  // A key that is given and undefined, as of a user with no token, must not fall back on the app's own.
  const key = ("apiKey" in options ? options.apiKey : runtime.process?.env?.TIERMEM_API_KEY)?.trim();
  if (!key) {
    throw new Unauthenticated(
      "No key is set. Pass `apiKey`, or set TIERMEM_API_KEY; `tiermem up` says where its key is.",
    );
  }
  if (!/^[ -~]+$/.test(key)) throw new Unauthenticated("The key holds characters that no key has. Copy it again.");
  return key;
}
