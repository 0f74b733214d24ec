// Steps that put another game in the place of the reader's own. Undo cannot take them back, so a note says what can.

import { HAS_BACK } from "./address.js";
import { EMPTY_BOARD } from "./game/notation.js";
import { isSameBoard } from "./state.js";
import { current, go } from "./store.js";

const NOTE = HAS_BACK
  ? "Your browser's Back restores the earlier game."
  : "This has replaced the earlier game.";

/** Whether a step to `next` drops a start or some moves. */
export function dropsGame(next) {
  const [before, after] = [current(), next].map(({ games }) => games[next.rules][next.tab]);
  if (!before?.board) return false; // The editor has an Undo of its own, and a puzzle is not the reader's work.
  if (!isSameBoard(before, after)) return before.board !== EMPTY_BOARD || before.moves.length > 0;
  return before.moves.some((move, turn) => move !== after.moves[turn]);
}

const withNote = (next, note) => ({ note: dropsGame(next) ? `${note} ${NOTE}`.trim() : note });

export const replaceGame = (next, note = "") => go(next, withNote(next, note));

/** A game from its beginning, with an empty hand. */
export const startAfresh = (next) => go(next, withNote(next, ""), {});
