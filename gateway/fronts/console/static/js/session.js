// Who is signed in.

import { ApiError, send, useProof } from "./api.js";

export const session = { identity: null };

async function adopt(response) {
  const { identity, proof } = await response.json();
  useProof(proof);
  session.identity = { ...identity, role: identity.user ? "user" : identity.role };
  dispatchEvent(new Event("signedin"));
}

export function bearer(credential) {
  if (/^[ -~]+$/.test(credential)) return { Authorization: `Bearer ${credential}` };
  throw Object.assign(new ApiError(401, "It holds characters that no header can."), { reason: "BAD_CREDENTIAL" });
}

/** With a link's code, a user's token or a key. */
export async function signIn(credential) {
  await adopt(await send("POST", "session", { headers: bearer(credential) }));
}

export async function resume() {
  try {
    await adopt(await send("GET", "session"));
  } catch (error) {
    if (error.code !== 401) throw error;
  }
}

export async function switchTenant(tenant, page) {
  if (tenant === session.identity.tenant) return location.assign(`#/${page}`);
  await send("PATCH", `session?${new URLSearchParams({ tenant })}`);
  history.replaceState(null, "", `#/${page}`);
  location.reload(); // a new page holds nothing of the tenant before
}

export async function signOut() {
  await send("DELETE", "session");
  session.identity = null;
}
