// Stores a message, and finds what came of that message alone: a flush also reports on all that were waiting before it.

import { get, path, post } from "../../api.js";

const MOST_READ = 1000;
const RECENT_CHANGES = 200;

export async function storeAndLearn({ user, session_id, scope, time_zone, message }, asksToForget) {
  const storedIds = async () =>
    (await get(path`/users/${user}/sessions/${session_id}/messages`, { page_size: MOST_READ })).messages.map((each) => each.id);
  // What a request to forget says besides is stored under ids of its own.
  const before = asksToForget && (await storedIds());
  const added = await post(path`/users/${user}/messages`, { session_id, scope, time_zone, messages: [{ role: "user", content: message }] });
  const ids = before ? (await storedIds()).filter((id) => !before.includes(id)) : added.message_ids;
  const isOfIt = (each) => each.session_id === session_id && ids.includes(each.message_id);

  const flushed = await post(path`/users/${user}/flush`);
  const stated = [...added.remembered, ...flushed.kept].filter((fact) => fact.evidence.some(isOfIt));
  const facts = new Map(stated.map((fact) => [fact.id, fact]));
  // Only the log says which message ended a fact, and what a worker learned just before the flush.
  const { changes } = await get(path`/users/${user}/changes`, { entity_type: "fact", page_size: RECENT_CHANGES });
  for (const { entity_id } of changes.filter(isOfIt)) {
    if (!facts.has(entity_id)) facts.set(entity_id, await get(path`/users/${user}/facts/${entity_id}`));
  }
  const { session_only, forgotten } = added;
  return { ...flushed, facts: [...facts.values()], discarded: flushed.discarded.filter(isOfIt), session_only, forgotten };
}
