// From a state to its address. link.js goes the other way.

import { EMPTY_BOARD } from "./words.js";

// `board` comes early, so that no address ends in a dot, which chat programs leave out of a link.
const SHARED = ["rules", "board", "to_move", "mode", "engine", "seat", "personality", "hints", "plies", "seed", "moves", "at"];

/** A query string without the empty values, and with commas and slashes left readable. */
export function queryString(parameters) {
  const given = Object.entries(parameters).filter(([, value]) => value != null && String(value) !== "");
  return `?${String(new URLSearchParams(given)).replaceAll("%2C", ",").replaceAll("%2F", "/")}`;
}

export function addressOf(state) {
  if (state.link) return location.pathname + queryString({ rules: state.rules, ...state.link });
  const shared = Object.fromEntries(SHARED.map((name) => [name, state[name]]));
  if (state.mode === "explore") delete shared.mode;
  if (state.mode === "puzzle") delete shared.moves; // A link must not give the solution away.
  const isUsualStart = state.board === EMPTY_BOARD && state.to_move === "upper";
  if (isUsualStart && state.mode !== "setup") shared.board = shared.to_move = null;
  return location.pathname + queryString(shared);
}
