// The client against a real Tiermem.

import assert from "node:assert/strict";
import { test } from "node:test";
import type { ChatCompletionMessage, ChatCompletionMessageParam } from "openai/resources/chat/completions";
import { Client, type Fact, InvalidArgument, NotFound, TiermemError, Unauthenticated } from "tiermem";

const memory = new Client({ baseUrl: process.env.BASE_URL });

async function all<Item>(items: AsyncIterable<Item>): Promise<Item[]> {
  const found = [];
  for await (const item of items) found.push(item);
  return found;
}

const stored = async (user: string, session = "s1") =>
  (await all(memory.listMessages(user, session))).map((message) => message.content);

test("an id may be any text", async () => {
  const ids = ["a/b", "a%2Fb", "../x", "%2e%2e", "...", "小岚", "a+b c?#&", "a\\b", "$&{user}"];
  for (const id of ids) await memory.addMessages(id, id, [{ role: "user", content: `I am ${id}` }]);
  for (const id of ids) assert.deepEqual(await stored(id, id), [`I am ${id}`]);
  assert.deepEqual(
    (await all(memory.listUsers({ prefix: "a+b c?#&" }))).map((user) => user.id),
    ["a+b c?#&"],
  );
});

test("OpenAI's messages are taken as they are", async () => {
  const call = { id: "c1", type: "function", function: { name: "look", arguments: "{}" } } as const;
  const image = { type: "image_url", image_url: { url: "data:image/png;base64,AA==" } } as const;
  const history: ChatCompletionMessageParam[] = [
    { role: "developer", content: "Be brief." },
    { role: "user", content: [{ type: "text", text: "What is this?" }, image] },
    { role: "assistant", content: null, tool_calls: [call] },
    { role: "tool", tool_call_id: "c1", content: "a fern" },
  ];
  const reply: ChatCompletionMessage = { role: "assistant", content: "A fern.", refusal: null, annotations: [] };
  const added = await memory.addMessages("olga", "s1", [...history, reply]);
  assert.deepEqual(await stored("olga"), ["What is this?", "A fern."]);
  assert.ok(added.not_stored.some((part) => part.position === 1 && part.what === "image_url"));
});

test("a list is read page by page, with dates and big integers sent as text", async () => {
  for (const value of ["tea", "jazz", "rain"]) {
    await memory.createFact("pia", value, { predicate: "likes", metadata: { order: 2n ** 63n - 1n } });
  }
  const facts: Fact[] = await all(memory.listFacts("pia", { page_size: 2, subject: undefined }));
  assert.deepEqual(facts.map((fact) => fact.value).sort(), ["jazz", "rain", "tea"]);
  assert.deepEqual(facts[0].metadata, { order: "9223372036854775807" });
  assert.deepEqual(await all(memory.listFacts("pia", { as_of: new Date("2001-01-01") })), []);
});

test("a chat is streamed and stored", async () => {
  const events = await all(memory.streamChat("cleo", "s1", "你好"));
  assert.equal(events.map((event) => event.delta ?? "").join(""), "你好。");
  assert.equal(events.at(-1)?.done?.reply, "你好。");
  assert.deepEqual(await stored("cleo"), ["你好", "你好。"]);
});

test("an export can be imported", async () => {
  await memory.addMessages("eve", "s1", [{ role: "user", content: "The key is\u2028in the shed." }]);
  await memory.importRecords("eva", await all(memory.export("eve")));
  assert.deepEqual(await stored("eva"), await stored("eve"));
  assert.equal((await memory.search("eva", "Where is the key?", { limit: 1 })).results.length, 1);
});

test("an error has its class, its reason and its field", async () => {
  const tooMany = await memory.search("ada", "keys", { limit: -1 }).catch((error) => error);
  assert.ok(tooMany instanceof InvalidArgument && tooMany instanceof TiermemError);
  assert.deepEqual([tooMany.reason, tooMany.field], ["BAD_FIELD", "limit"]);
  await assert.rejects(memory.getProfile("ada", "nobody"), NotFound);
  await assert.rejects(all(new Client({ baseUrl: memory.baseUrl, apiKey: "wrong" }).export("ada")), Unauthenticated);
});

test("what the types refuse, the server refuses too", async () => {
  // @ts-expect-error: were it ignored, a misspelt dry run would delete
  await assert.rejects(memory.deleteProfile("ada", "bo", { dryRun: true }), InvalidArgument);
  // @ts-expect-error: no such role
  await assert.rejects(memory.addMessages("ada", "s1", [{ role: "robot", content: "Hi" }]), InvalidArgument);
});
