// Asking the server, which knows all the rules and values.

const PATIENCE_MS = 10_000;

/** The API's own refusal, as opposed to a failure to reach it. */
export class Refusal extends Error {}

/** A query string without the empty values, and with commas and slashes left readable. */
export function queryString(parameters) {
  const given = Object.entries(parameters).filter(([, value]) => value != null && String(value) !== "");
  const query = String(new URLSearchParams(given)).replaceAll("%2C", ",").replaceAll("%2F", "/");
  return query && `?${query}`;
}

export async function ask(route, parameters, signal) {
  let response, body;
  try {
    const deadline = AbortSignal.any([signal, AbortSignal.timeout(PATIENCE_MS)]);
    response = await fetch(`v1/${route}${queryString(parameters)}`, { signal: deadline });
    body = await response.json();
  } catch {
    throw new Error("The server did not answer.");
  }
  if (response.ok) return body;
  throw response.status < 500 ? new Refusal(body.error) : new Error("The server failed.");
}

/** A game's position and review, with its start and moves in standard notation. */
export async function askGame({ qfen, moves }, signal) {
  const [position, review] = await Promise.all(["position", "review"].map((route) => ask(route, { qfen, moves }, signal)));
  return { position, review, start: review.start, moves: review.moves.map(({ move }) => move) };
}
