// Who is signed in.

import { ApiError, send, useProof } from "./api.js";

export const session = { identity: null };

async function adopt(response) {
  const { identity, proof } = await response.json();
  useProof(proof);
  session.identity = { ...identity, role: identity.user ? "user" : identity.role };
  dispatchEvent(new Event("signedin"));
}

/** With a link's code, a user's token or a key. */
export async function signIn(credential) {
  if (!/^[ -~]+$/.test(credential)) throw new ApiError(401, "It holds characters that no header can.");
  await adopt(await send("POST", "session", { headers: { Authorization: `Bearer ${credential}` } }));
}

export async function resume() {
  try {
    await adopt(await send("GET", "session"));
  } catch (error) {
    if (error.code !== 401) throw error;
  }
}

export async function signOut() {
  await send("DELETE", "session");
  session.identity = null;
}
