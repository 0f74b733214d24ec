// The stored puzzles.

import { PUZZLES } from "./data.js";
import { moverInQfen, readBoard } from "./notation.js";

export const PUZZLE_COUNT = PUZZLES.standard[1].length;

/** Seeds wrap around. A link's seed is text, which may be negative or too long for a number. */
export function puzzleNumber(seed) {
  const count = BigInt(PUZZLE_COUNT);
  return Number(((BigInt(seed) % count) + count) % count);
}

/** A puzzle's `start`, and the `defences` of its solution. */
export function puzzleOf(rules, plies, seed) {
  const [cells, ...defences] = PUZZLES[rules][plies][seed].split(" ");
  const board = readBoard(cells);
  return { start: { rules, board, mover: moverInQfen(board) }, defences };
}
