// Retries, deadlines and broken streams, against a server that answers as each test says.

import assert from "node:assert/strict";
import { getEventListeners, once } from "node:events";
import { createServer, type IncomingHttpHeaders, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";
import { type TestContext, test } from "node:test";
import { inspect } from "node:util";
import { Client, type ClientOptions } from "tiermem";

type Answer = (response: ServerResponse) => unknown;

const done: Answer = (response) => response.end("{}");
const hangsUp: Answer = (response) => response.destroy();
const never: Answer = () => {};
const errorBody = (status: string, reason: string) =>
  JSON.stringify({ error: { status, message: "Scripted.", details: [{ reason, metadata: {} }] } });
const answers =
  (code: number, body: string, headers = {}): Answer =>
  (response) =>
    response.writeHead(code, headers).end(body);
const away = answers(503, errorBody("UNAVAILABLE", "SERVICE_UNAVAILABLE"));
const limited = (wait: string) =>
  answers(429, errorBody("RESOURCE_EXHAUSTED", "RATE_LIMITED"), { "retry-after": wait });
const EVENTS = { "content-type": "text/event-stream" };

/** It gives these answers in turn, and the last one again and again. */
async function serve(t: TestContext, script: Answer[], options: ClientOptions = {}) {
  const requests: { url?: string; headers: IncomingHttpHeaders; body: string }[] = [];
  const server = createServer(async (request, response) => {
    requests.push({ url: request.url, headers: request.headers, body: await text(request) });
    script[Math.min(requests.length, script.length) - 1](response);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  t.after(() => server.close().closeAllConnections());
  const baseUrl = `http://127.0.0.1:${(server.address() as AddressInfo).port}/behind/`;
  return { client: new Client({ baseUrl, apiKey: "key", ...options }), requests };
}

test("a write keeps one request id through its retries, and the next has another", async (t) => {
  const { client, requests } = await serve(t, [away, hangsUp, done]);
  await client.createFact("ada", "Bath");
  await client.createFact("ada", "Bath");
  await client.deleteFact("ada", "f1", { request_id: "own", dry_run: true });
  const ids = requests.slice(0, 4).map((request) => JSON.parse(request.body).request_id);
  assert.deepEqual(
    ids.map((id) => id === ids[0]),
    [true, true, true, false],
  );
  assert.equal(requests[4].url, "/behind/api/v1/users/ada/facts/f1?request_id=own&dry_run=true");
});

for (const [what, answer, name, reason, tries] of [
  ["an outage", away, "Unavailable", "SERVICE_UNAVAILABLE", 2],
  ["a proxy's 502", answers(502, "<html>"), "Unavailable", "SERVICE_UNAVAILABLE", 2],
  ["a proxy's 429", answers(429, ""), "ResourceExhausted", "RATE_LIMITED", 2],
  ["a wait beyond the deadline", limited("60"), "ResourceExhausted", "RATE_LIMITED", 1],
  ["a date beyond the deadline", limited("Fri, 01 Jan 2100 00:00:00 GMT"), "ResourceExhausted", "RATE_LIMITED", 1],
  ["a model's failure", answers(503, errorBody("UNAVAILABLE", "MODEL_FAILED")), "Unavailable", "MODEL_FAILED", 1],
  ["a taken id", answers(409, errorBody("ALREADY_EXISTS", "ID_TAKEN")), "AlreadyExists", "ID_TAKEN", 1],
  ["another server's page", answers(200, "<html>"), "TiermemError", "INTERNAL", 1],
  ["a redirect", answers(301, "", { location: "/elsewhere" }), "TiermemError", "INTERNAL", 1],
] as const) {
  test(`${what} gives ${name} after ${tries} of 2 tries`, async (t) => {
    const { client, requests } = await serve(t, [answer], { maxRetries: 1 });
    await assert.rejects(client.getIdentity(), { name, reason });
    assert.equal(requests.length, tries);
  });
}

test("the pause follows Retry-After, and the server is told what is left of the deadline", async (t) => {
  const { client, requests } = await serve(t, [limited("1"), done]);
  await client.getIdentity();
  const [first, second] = requests.map((request) => Number(request.headers["x-timeout-seconds"]));
  assert.ok(first <= 30 && second <= 29.01, `${first}, ${second}`);
});

test("a silent server ends at the deadline", async (t) => {
  const { client } = await serve(t, [never]);
  await assert.rejects(client.getIdentity({ timeoutMs: 50 }), { name: "DeadlineExceeded", reason: "DEADLINE_PASSED" });
});

test("a signal cancels a call before it, during it and in a pause", async (t) => {
  const { client, requests } = await serve(t, [never]);
  await assert.rejects(client.getIdentity({ signal: AbortSignal.abort() }), { name: "AbortError" });
  assert.equal(requests.length, 0);
  await assert.rejects(client.getIdentity({ signal: AbortSignal.timeout(50) }), { name: "TimeoutError" });
  const pausing = await serve(t, [limited("20")]);
  await assert.rejects(pausing.client.getIdentity({ signal: AbortSignal.timeout(200) }), { name: "TimeoutError" });
});

test("a call leaves no listener on its signal", async (t) => {
  const { signal } = new AbortController();
  await (await serve(t, [done])).client.getIdentity({ signal, timeoutMs: Infinity });
  assert.deepEqual(getEventListeners(signal, "abort"), []);
});

const FIRST = 'data: {"delta":"你\u2028好"}\n\n';
for (const [what, ending, reason] of [
  ["an error", `event: error\ndata: ${errorBody("UNAVAILABLE", "MODEL_FAILED")}\n\n`, "MODEL_FAILED"],
  ["half an item", 'data: {"del', "SERVICE_UNAVAILABLE"],
]) {
  test(`a stream is retried until it begins, and not after ${what}`, async (t) => {
    const { client, requests } = await serve(t, [away, answers(200, `: ping\n\n${FIRST}${ending}`, EVENTS)]);
    const stream = client.streamChat("ada", "s1", "Hi");
    assert.deepEqual((await stream.next()).value, { delta: "你\u2028好" });
    await assert.rejects(stream.next(), { name: "Unavailable", reason });
    assert.equal(requests.length, 2);
  });
}

test("a stream may be cut within a character", async () => {
  const bytes = [...new TextEncoder().encode(FIRST)];
  const body = new ReadableStream({
    pull: (stream) => (bytes.length ? stream.enqueue(new Uint8Array(bytes.splice(0, 1))) : stream.close()),
  });
  const client = new Client({ apiKey: "key", fetch: async () => new Response(body, { headers: EVENTS }) });
  assert.deepEqual((await client.streamChat("ada", "s1", "Hi").next()).value, { delta: "你\u2028好" });
});

test("leaving a stream hangs up", async (t) => {
  let closed: Promise<unknown> | undefined;
  const endless: Answer = (response) => {
    closed = once(response, "close");
    response.writeHead(200, EVENTS).write(FIRST);
  };
  for await (const _ of (await serve(t, [endless])).client.streamChat("ada", "s1", "Hi")) break;
  await closed;
});

test("what would reach another route, or lose its meaning, is not sent", async (t) => {
  const { client, requests } = await serve(t, [done]);
  for (const id of [".", "..", "", "\ud83d", undefined as never]) {
    await assert.rejects(client.deleteSession("ada", id), { name: "InvalidArgument", field: "session_id" });
  }
  await assert.rejects(client.updateFact("ada", "f1", { valid_to: new Date("soon") }), { field: "valid_to" });
  await assert.rejects(client.search("ada", "keys", { limit: NaN }), { field: "limit" });
  assert.deepEqual(requests, []);
});

test("a missing token does not fall back on the app's key, and a key is never shown", () => {
  assert.ok(process.env.TIERMEM_API_KEY);
  for (const apiKey of ["", undefined, "a\nb"])
    assert.throws(() => new Client({ apiKey }), { name: "Unauthenticated" });
  assert.throws(() => new Client({ baseUrl: "127.0.0.1:8421" }), { field: "baseUrl" });
  assert.doesNotMatch(inspect(new Client({ apiKey: "tm_secret" }), { showHidden: true }), /tm_secret/);
});
