// What memory needs to know of a prompt, and how its words get into one.

import type { LanguageModelMiddleware } from "ai";

type Prompt = Parameters<NonNullable<LanguageModelMiddleware["transformParams"]>>[0]["params"]["prompt"];

export interface Conversation {
  /** The texts of the user's last run of messages. */
  questions: string[];
  /** How many messages come before them. */
  position: number;
  /** The model has called tools since, so an earlier step brought this turn. */
  afterTools: boolean;
  /** It has replies from before this turn. */
  keepsOwnHistory: boolean;
}

export function readConversation(prompt: Prompt): Conversation {
  const messages = prompt.filter((message) => message.role !== "system");
  const end = messages.findLastIndex((message) => message.role === "user") + 1;
  const position = messages.slice(0, end).findLastIndex((message) => message.role !== "user") + 1;
  const texts = messages.slice(position, end).map((message) => textOf(message.content, "\n"));
  return {
    questions: texts.filter(Boolean),
    position,
    afterTools: messages.slice(end).some(({ content }) => content.some((part) => part.type.startsWith("tool-"))),
    keepsOwnHistory: position > 0,
  };
}

export function textOf(parts: readonly { type: string; text?: string }[], gap: string): string {
  const texts = parts.filter((part) => part.type === "text").map((part) => part.text);
  return texts.join(gap).trim();
}

/** After the app's own prompt, which a provider has cached, and in its message: some models allow only one. */
export function withInstructions(prompt: Prompt, instructions: string): Prompt {
  if (!instructions) return prompt;
  const end = prompt.findIndex((message) => message.role !== "system");
  const [before, own, after] = [prompt.slice(0, end), prompt[end - 1], prompt.slice(end)];
  // A message with options may be marked for a cache, which any change to it would miss.
  if (own?.role !== "system" || own.providerOptions) {
    return [...before, { role: "system", content: instructions }, ...after];
  }
  return [...before.slice(0, -1), { ...own, content: `${own.content}\n\n${instructions}` }, ...after];
}
