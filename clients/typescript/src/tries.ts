import { DeadlineExceeded, type ErrorReason, TiermemError, Unavailable } from "./errors.js";

const FIRST_PAUSE_MS = 250;
const LONGEST_PAUSE_MS = 5000;
const LONGEST_TIMER_MS = 2 ** 31 - 1; // a longer one fires at once
// Not a model's failure: the server has tried it again already, and each try may be paid for.
const PASSING: ErrorReason[] = ["SERVICE_UNAVAILABLE", "RATE_LIMITED"];

/** The tries of one call: their one deadline, what a failure means, and whether to try again. */
export class Tries {
  readonly #controller = new AbortController();
  /** Aborts at the deadline, with the caller's signal, or on `close`. */
  readonly signal = this.#controller.signal;
  readonly #end: number;
  #failures = 0;

  constructor(
    private readonly server: string,
    private retries: number,
    timeoutMs: number,
    callers: AbortSignal | undefined,
  ) {
    callers?.throwIfAborted();
    this.#end = performance.now() + timeoutMs;
    const late = `${server} did not answer in ${timeoutMs / 1000} s. Try again, or allow longer.`;
    const expire = () => this.#controller.abort(new DeadlineExceeded(late));
    const cancel = () => this.#controller.abort(callers?.reason);
    const timer = setTimeout(expire, Math.min(timeoutMs, LONGEST_TIMER_MS));
    (timer as { unref?(): void }).unref?.(); // so that a stream left half read does not keep Node running
    callers?.addEventListener("abort", cancel);
    this.signal.addEventListener("abort", () => {
      clearTimeout(timer);
      callers?.removeEventListener("abort", cancel);
    });
  }

  get msLeft(): number {
    return this.#end - performance.now();
  }

  /** For a stream that has begun, since another try would give its items twice. */
  makeLast(): void {
    this.retries = 0;
  }

  async pauseOrThrow(cause: unknown): Promise<void> {
    this.signal.throwIfAborted();
    const unreachable = `${this.server} can't be reached. Check that it runs, and has that HTTP address.`;
    const error = cause instanceof TiermemError ? cause : new Unavailable(unreachable, { cause });
    const backoff = Math.min(FIRST_PAUSE_MS * 2 ** this.#failures++, LONGEST_PAUSE_MS);
    const pause = (error.retryAfterMs || backoff) + (backoff * Math.random()) / 2;
    if (!PASSING.includes(error.reason) || this.#failures > this.retries || pause >= this.msLeft) throw error;
    await new Promise<void>((resolve) => {
      const wake = () => {
        clearTimeout(timer);
        this.signal.removeEventListener("abort", wake);
        resolve();
      };
      const timer = setTimeout(wake, pause);
      this.signal.addEventListener("abort", wake);
    });
    this.signal.throwIfAborted();
  }

  /** Hangs up on a reply that is still coming, which cancels the call. */
  close(): void {
    this.#controller.abort();
  }
}
