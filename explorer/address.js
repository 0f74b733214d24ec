// From a state to its address. link.js goes the other way.

import { CASES, EMPTY_BOARD } from "./game/notation.js";
import { gameOf } from "./state.js";

/** A query string without the empty values, and with commas and slashes left readable. */
export function queryString(parameters) {
  const given = Object.entries(parameters).filter(([, value]) => String(value ?? "") !== "");
  return `?${String(new URLSearchParams(given)).replaceAll("%2C", ",").replaceAll("%2F", "/")}`;
}

function parametersOf(state) {
  const { tab: mode, editor, opponent } = state;
  if (mode === "setup") return { board: editor.board, to_move: CASES[editor.mover], mode };
  const { board, mover, moves, at, seat, plies, seed } = gameOf(state);
  if (mode === "puzzle") return { mode, plies, seed }; // A link must not give the solution away.
  if (mode === "learn") return { mode, seed, moves };

  // `board` comes early, so that no address ends in a dot, which chat programs leave out of a link.
  const start = board === EMPTY_BOARD && mover === 0 ? {} : { board, to_move: CASES[mover] };
  if (mode === "explore") return { ...start, moves, at: at < moves.length ? at : null };
  const { engine, personality, hints } = opponent;
  return { ...start, mode, engine, seat, personality, hints: hints ? "on" : null, seed, moves };
}

export const addressOf = (state) => queryString({ rules: state.rules, ...parametersOf(state) });

/** The page's own address, without a query. */
export const HOME = location.href.split(/[?#]/)[0];

/** A frame or a viewer may show the page without giving it an address. It then has no links. */
export const HAS_ADDRESS = !/^(about|blob|data):/.test(HOME) && document.baseURI.startsWith(HOME);

/** A frame shares its history with the page around it, so there we leave the history alone. */
export const HAS_BACK = HAS_ADDRESS && window === window.top;
