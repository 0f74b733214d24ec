// Asking the server, which knows all the rules and values.

import { queryString } from "./address.js";
import { current } from "./state.js";
import { CASES, inColours } from "./words.js";

const PATIENCE_MS = 10_000;

/** The API's own word that a question has no answer, as opposed to a failure that may pass. It has the body's fields. */
export class Refusal extends Error {}

/** The question is about the current rules, unless the `parameters` name others. */
export async function ask(route, parameters, signal) {
  const deadline = AbortSignal.any([signal, AbortSignal.timeout(PATIENCE_MS)]);
  const response = await fetch(`v1/${route}${queryString({ rules: current().rules, ...parameters })}`, { signal: deadline }).catch(() => null);
  const body = await response?.json().catch(() => null);
  signal.throwIfAborted();
  if (!response) throw new Error("The server did not answer.");
  if (response.ok && body) return body;
  if ([400, 422].includes(response.status) && typeof body?.error === "string") {
    throw Object.assign(new Refusal(inColours(body.error)), body);
  }
  throw new Error([429, 503].includes(response.status) ? "The server is busy." : `The server failed (${response.status}).`);
}

/** The position after some moves. `mover` is the colour to move. */
export async function askPosition({ board, to_move }, moves, signal) {
  const position = await ask("position", { board, to_move, moves }, signal);
  return { ...position, mover: CASES.indexOf(position.to_move) };
}

/** A whole game's review, and its position after `at` moves. */
export async function askGame({ board, to_move, moves: line, at = line.length }, signal) {
  const start = { board, to_move };
  const moves = line.slice(0, at);
  const [position, review] = await Promise.all([askPosition(start, moves, signal), ask("review", { ...start, moves: line }, signal)]);
  return { start, line, moves, position, review };
}
