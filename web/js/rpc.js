// Calls the server that the page came from, by the Connect protocol.

import { askForToken, savedToken } from "./token.js";

export class RpcError extends Error {
  constructor({ code, message }) {
    super(message);
    this.code = code;
  }
}

async function post(method, request, signal) {
  const headers = { "Content-Type": "application/json", "Connect-Protocol-Version": "1" };
  if (savedToken()) headers.Authorization = `Bearer ${savedToken()}`;
  const body = JSON.stringify(request);
  try {
    const response = await fetch(`polyrules.v1.${method}`, {
      method: "POST",
      headers,
      body,
      signal,
    });
    return { ok: response.ok, reply: await response.json() };
  } catch {
    signal?.throwIfAborted();
    const message = "The server doesn't answer. Is polyrules still running?";
    throw new RpcError({ code: "unavailable", message });
  }
}

/** `method` is such as "Planner/Plan". */
export async function call(method, request, signal) {
  for (;;) {
    const sent = savedToken();
    const { ok, reply } = await post(method, request, signal);
    if (ok) return reply;
    if (reply.code !== "unauthenticated") throw new RpcError(reply);
    if (sent === savedToken() && !(await askForToken(Boolean(sent)))) throw new RpcError(reply);
  }
}

/** The reply to a request such as `{plan: ...}`, with its report. */
export function explain(request, signal) {
  return call("Reports/Explain", request, signal);
}
