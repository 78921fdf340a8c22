import type { Client } from "../generated/client.js";
import { newId } from "../request.js";

/** Later than this, the same words are a new message. */
const RETRY_MS = 600_000;
const MOST_MESSAGES = 1000;
const byClient = new WeakMap<Client, Unanswered>();

/**
 * The ids of messages that got no reply, so that one which is sent again is stored once. They are kept for the
 * client, since an app makes a middleware for each request.
 */
export class Unanswered {
  readonly #tries = new Map<string, { id: string; at: number }>();

  static of(client: Client): Unanswered {
    const unanswered = byClient.get(client) ?? new Unanswered();
    byClient.set(client, unanswered);
    return unanswered;
  }

  /** The id of the try before, or a new one. */
  idFor(key: string): string {
    for (const [oldest, { at }] of this.#tries) {
      if (Date.now() - at < RETRY_MS && this.#tries.size < MOST_MESSAGES) break;
      this.#tries.delete(oldest);
    }
    const tried = this.#tries.get(key) ?? { id: newId(), at: Date.now() };
    this.#tries.set(key, tried);
    return tried.id;
  }

  answered(key: string): void {
    this.#tries.delete(key);
  }
}
