import type { LanguageModelMiddleware } from "ai";
import type { Client } from "../generated/client.js";
import { type Conversation, readConversation, textOf, withInstructions } from "./prompt.js";
import { type MemoryOptions, Turn } from "./turn.js";

export type { MemoryOptions };

/** How long a turn's steps and retries share what was recalled for it. */
const TURN_MS = 300_000;
const UNFINISHED = ["error", "interrupted"];

/** Gives a model of the AI SDK one user's memory. Pass it to `wrapLanguageModel`. */
export function memoryMiddleware(client: Client, options: MemoryOptions): LanguageModelMiddleware {
  // Only the latest, since a turn in between may have erased what an earlier one recalled.
  let latest: { key: string; until: number; turn: Turn } | undefined;
  const turnOfCall = new WeakMap<object, Turn>();

  /** The SDK does not say which calls belong together, so a turn is known by its words and their place. */
  function turnOf(conversation: Conversation): Turn {
    const key = JSON.stringify([conversation.position, conversation.questions]);
    if (latest?.key === key && Date.now() < latest.until && (conversation.afterTools || !latest.turn.answered)) {
      return latest.turn;
    }
    latest = { key, until: Date.now() + TURN_MS, turn: new Turn(client, options, conversation) };
    return latest.turn;
  }

  return {
    specificationVersion: "v3", // version 6 of the SDK demands it, and 7 takes it

    async transformParams({ params }) {
      const turn = turnOf(readConversation(params.prompt));
      const call = { ...params, prompt: withInstructions(params.prompt, await turn.begin(params.abortSignal)) };
      turnOfCall.set(call, turn);
      return call;
    },

    async wrapGenerate({ doGenerate, params }) {
      const result = await doGenerate();
      if (!UNFINISHED.includes(result.finishReason.unified)) {
        await turnOfCall.get(params)?.finish(textOf(result.content, ""));
      }
      return result;
    },

    async wrapStream({ doStream, params }) {
      const result = await doStream();
      let reply = "";
      let failed = false;
      const stream: typeof result.stream = result.stream.pipeThrough(
        new TransformStream({
          async transform(part, controller) {
            if (part.type === "text-delta") reply += part.delta;
            failed ||= part.type === "error";
            // Before the end is passed on, since a serverless host may stop the program once it is.
            if (part.type === "finish" && !failed && !UNFINISHED.includes(part.finishReason.unified)) {
              await turnOfCall.get(params)?.finish(reply.trim());
            }
            controller.enqueue(part);
          },
        }),
      );
      return { ...result, stream };
    },
  };
}
