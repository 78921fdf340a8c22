// Lines for the system prompt. Left to itself, a model says that it has forgotten whatever it is asked to.

import type { Forgotten } from "../generated/types.js";

export const AWAY =
  "Your memory is unavailable in this turn. Don't say that you have remembered or forgotten anything.";
const ERASED = "What the user asked you to forget has been erased. Tell them so, without repeating it.";
const NO_MATCH =
  "The user asked you to forget something. No memory matched, so nothing was erased. Ask what they mean.";
const AMBIGUOUS =
  "The user asked you to forget one thing. Several fit, so none of them was erased. Ask which they mean.";
const AWAITING =
  "The user asked you to forget everything about them. Nothing has been erased yet. Tell them that it can't be " +
  "undone, and that it will be erased only if their next message is a clear yes.";

export function noteOn(forgotten: Forgotten): string {
  const { facts, message_count, event_count, relationship_count, ambiguous, awaits_confirmation } = forgotten;
  const erased = facts.length + message_count + event_count + relationship_count;
  const notes = [erased && ERASED, ambiguous.length && AMBIGUOUS, awaits_confirmation && AWAITING];
  return notes.filter(Boolean).join("\n") || NO_MATCH;
}
