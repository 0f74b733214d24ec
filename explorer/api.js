// Asking the server, which knows all the rules and values.

import { CASES, colourOf, inColours, letterOf, pieceCounts } from "./words.js";

const PATIENCE_MS = 10_000;

/** The API's own word that a question has no answer, as opposed to a failure that may pass. */
export class Refusal extends Error {}

/** A query string without the empty values, and with commas and slashes left readable. */
export function queryString(parameters) {
  const given = Object.entries(parameters).filter(([, value]) => value != null && String(value) !== "");
  const query = String(new URLSearchParams(given)).replaceAll("%2C", ",").replaceAll("%2F", "/");
  return query && `?${query}`;
}

export async function ask(route, parameters, signal) {
  const deadline = AbortSignal.any([signal, AbortSignal.timeout(PATIENCE_MS)]);
  const response = await fetch(`v1/${route}${queryString(parameters)}`, { signal: deadline }).catch(() => null);
  const body = await response?.json().catch(() => null);
  signal.throwIfAborted();
  if (!response) throw new Error("The server did not answer.");
  if (response.ok && body) return body;
  if ([400, 422].includes(response.status) && typeof body?.error === "string") {
    throw Object.assign(new Refusal(inColours(body.error)), { code: body.code });
  }
  throw new Error([429, 503].includes(response.status) ? "The server is busy." : `The server failed (${response.status}).`);
}

/** The colour that made the first move of the game which a start belongs to. */
export function starterOf({ board, to_move }) {
  const [ivory, orange] = pieceCounts(board);
  return CASES.indexOf(to_move) ^ ((ivory + orange) % 2);
}

/** The position after some moves. The API writes whoever started in upper case; this restores the colours. */
export async function askPosition(start, moves, signal) {
  const position = await ask("position", { board: start.board, to_move: start.to_move, moves }, signal);
  const starter = starterOf(start);
  const recolour = (text) => text.replace(/[a-d]/gi, (letter) => letterOf(letter, colourOf(letter) ^ starter));
  return { ...position, board: recolour(position.qfen), remaining: recolour(position.remaining), mover: position.side_to_move ^ starter };
}

/** A whole game's review, and its position after `at` moves. */
export async function askGame({ board, to_move, moves: line, at = line.length }, signal) {
  const start = { board, to_move };
  const moves = line.slice(0, at);
  const [position, review] = await Promise.all([askPosition(start, moves, signal), ask("review", { ...start, moves: line }, signal)]);
  return { start, starter: starterOf(start), line, moves, position, review };
}
