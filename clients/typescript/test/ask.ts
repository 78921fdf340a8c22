// An app on the AI SDK. It makes the calls that its argument lists, and prints what came of them.

import { createOpenAI } from "@ai-sdk/openai";
import { generateText, jsonSchema, type ModelMessage, stepCountIs, streamText, tool, wrapLanguageModel } from "ai";
import { Client } from "tiermem";
import { type MemoryOptions, memoryMiddleware } from "tiermem/ai";

interface Call {
  prompt: string | ModelMessage[];
  stream?: boolean;
  /** It keeps the model of the call before. Otherwise it makes its own, as a request handler does. */
  sameModel?: boolean;
}

const plan: { calls: Call[]; provider: object; memory?: MemoryOptions; quiet?: boolean } = JSON.parse(process.argv[2]);
const client = new Client({ baseUrl: process.env.BASE_URL, maxRetries: 0 });
const openai = createOpenAI({ apiKey: process.env.TIERMEM_API_KEY, ...plan.provider });
const weather = tool({ inputSchema: jsonSchema<object>({ type: "object" }), execute: async () => "sunny" });
const replies: string[] = [];
const errors: string[] = [];

function newModel() {
  if (!plan.memory) return openai("scripted");
  const onError = plan.quiet ? (error: Error) => void errors.push(error.message) : undefined;
  const middleware = memoryMiddleware(client, { timeoutMs: 60_000, onError, ...plan.memory });
  return wrapLanguageModel({ model: openai.chat("scripted"), middleware });
}

let model = newModel();
for (const { prompt, stream, sameModel } of plan.calls) {
  if (!sameModel) model = newModel();
  const request = { model, prompt, system: "Be brief.", tools: { weather }, stopWhen: stepCountIs(3) };
  try {
    replies.push(stream ? await streamText({ ...request, onError() {} }).text : (await generateText(request)).text);
  } catch (error) {
    replies.push(`threw ${(error as Error).name}`);
  }
}
console.log(JSON.stringify({ replies, errors }));
