import { InvalidArgument, PermissionDenied, Unauthenticated, Unavailable } from "../errors.js";
import type { Client } from "../generated/client.js";
import type { BuildContextArguments, Context, Forgotten } from "../generated/types.js";
import { newId } from "../request.js";
import { AWAY, noteOn } from "./notes.js";
import type { Conversation } from "./prompt.js";
import { Unanswered } from "./unanswered.js";

const DEFAULT_SESSION = "default";
const DEFAULT_TIMEOUT_MS = 5000;
const QUERY_CHARACTERS = 25_000; // these always fit in a request for a context

type Passed = Pick<BuildContextArguments, "scope" | "also_read" | "max_tokens" | "time_zone">;

export type MemoryOptions = { [Name in keyof Passed]?: Passed[Name] | undefined } & {
  /** Whose memory it is. */
  user: string;
  /** The conversation. Without it, no recent turns are added, and turns go to the session `default`. */
  session_id?: string | undefined;
  /** False only recalls: nothing is stored or forgotten. Default: true. */
  store?: boolean | undefined;
  /** For each call to Tiermem, with its retries. Default: 5,000. */
  timeoutMs?: number | undefined;
  /** Gets the context that the model is about to be given. */
  onRecall?: ((context: Context) => void) | undefined;
  /** Gets each outage, and each failure to store. The model's call goes on, unless this throws. Default: `console.warn`. */
  onError?: ((error: Error) => void) | undefined;
};

/** Memory's part in one turn, however many steps and tries the model takes. */
export class Turn {
  answered = false;
  readonly #keys: string[] = [];
  /** They keep their ids, so that one whose storing seemed to fail is safe to send again. */
  #unstored: { id: string; role: "user" | "assistant"; content: string }[] = [];
  #instructions: string | undefined;
  #forgotten: Forgotten | null = null;

  constructor(
    private readonly client: Client,
    private readonly options: MemoryOptions,
    private readonly conversation: Conversation,
  ) {
    if (conversation.afterTools || options.store === false) return;
    for (const [n, content] of conversation.questions.entries()) {
      const key = JSON.stringify([options.user, options.session_id, options.scope, conversation.position + n, content]);
      this.#keys.push(key);
      this.#unstored.push({ id: Unanswered.of(client).idFor(key), role: "user", content });
    }
  }

  /** Gives what to add to the system prompt. */
  async begin(signal: AbortSignal | undefined): Promise<string> {
    if (this.#instructions !== undefined) return this.#instructions;
    // Recall comes first, or it would find the question itself. If it fails, the model waits for no second failure.
    let context = await this.#recall(signal);
    // Storing the question is what obeys a request to forget, so that can't wait for the reply.
    if (context) await this.#store(signal);
    if (this.#forgotten) context = await this.#recall(signal);
    if (context) this.options.onRecall?.(context);
    const note = this.#unstored.length ? AWAY : this.#forgotten && noteOn(this.#forgotten);
    this.#instructions = [context?.text, note].filter(Boolean).join("\n\n");
    return this.#instructions;
  }

  /** A step that only calls tools has no words to store, and a reply to a request to forget may repeat what went. */
  async finish(reply: string): Promise<void> {
    this.answered = true;
    for (const key of this.#keys.splice(0)) Unanswered.of(this.client).answered(key);
    const forgot = this.#forgotten && !this.#forgotten.awaits_confirmation;
    if (reply && !forgot && this.options.store !== false) {
      this.#unstored.push({ id: newId(), role: "assistant", content: reply });
    }
    await this.#store(undefined);
  }

  async #recall(signal: AbortSignal | undefined): Promise<Context | undefined> {
    const { user, session_id, scope, also_read, max_tokens, time_zone, timeoutMs = DEFAULT_TIMEOUT_MS } = this.options;
    // The end, where the question stands after any document, less any character that the cut has halved.
    const query = this.conversation.questions
      .at(-1)
      ?.slice(-QUERY_CHARACTERS)
      .replace(/^\p{Surrogate}/u, "");
    if (!query) return undefined;
    const short_term = this.conversation.keepsOwnHistory ? false : undefined;
    const options = { session_id, scope, also_read, max_tokens, time_zone, short_term, timeoutMs, signal };
    const context = await this.client.buildContext(user, query, options).catch((error: Error) => {
      if (signal?.aborted || isMistake(error)) throw error;
      return this.#report("recalled nothing", error);
    });
    this.#reportDegraded(context?.degraded ?? []);
    return context;
  }

  async #store(signal: AbortSignal | undefined): Promise<void> {
    const { user, session_id, scope, time_zone, timeoutMs = DEFAULT_TIMEOUT_MS } = this.options;
    const messages = [...this.#unstored];
    if (!messages.length) return;
    const stored = await this.client
      .addMessages(user, session_id || DEFAULT_SESSION, messages, { scope, time_zone, timeoutMs, signal })
      .catch((error: Error) => {
        if (signal?.aborted) throw error;
        return this.#report("may not have stored the turn", error);
      });
    if (!stored) return;
    this.#unstored = this.#unstored.filter((message) => !messages.includes(message));
    this.#forgotten ??= stored.forgotten;
    this.#reportDegraded(stored.degraded);
  }

  #reportDegraded(degraded: string[]): void {
    const away = degraded.filter((part) => part !== "budget").join(", ");
    if (away) this.#report("is degraded", new Unavailable(`Part of the memory was late or away: ${away}.`));
  }

  #report(outcome: string, error: Error): undefined {
    if (this.options.onError) this.options.onError(error);
    else console.warn(`Tiermem ${outcome}. ${error.message}`);
  }
}

/** A wrong key or option would not pass by itself, and the app would run without memory for good. */
function isMistake(error: Error): boolean {
  if (error instanceof InvalidArgument) return error.field !== "message";
  return error instanceof Unauthenticated || error instanceof PermissionDenied;
}
