// Every rule, value and opponent comes from the bundle's two readers. This file asks them in the page's terms.
// A `start` is some `rules`, a `board`, and the `mover`, which is the colour to move. A position is a start too.

import * as noRepeats from "../../bundle/no-repeats/quantik.mjs";
import * as standard from "../../bundle/quantik.mjs";
import { explainMove } from "./faults.js";
import { splitMoves } from "./movelist.js";
import {
  cellOf,
  cellsOf,
  colourOf,
  letterOf,
  nameOf,
  numbersOf,
  Refusal,
  readMove,
  withLetter,
} from "./notation.js";

const READERS = { standard, "no-repeats": noRepeats };

export const ALL_RULES = Object.keys(READERS);
export const ENGINES = standard.engines;

function gridOf(board) {
  return cellsOf(board).map((letter) =>
    letter === "." ? null : { player: colourOf(letter), shape: letter.toUpperCase() },
  );
}

/** Whether some game reaches this start. */
export function isPossible({ rules, board, mover }) {
  try {
    READERS[rules].evaluate(gridOf(board), mover);
    return true;
  } catch {
    return false;
  }
}

/** A start with its value, its `winner`, its completed `zones`, and its `moves`, best first. */
export function positionOf({ rules, board, mover }) {
  const grid = gridOf(board);
  const ranked = READERS[rules].rankMoves(grid, mover);
  const moves = ranked.map((each) => ({ move: nameOf(each), outcome: each.outcome, plies: each.plies }));
  const isOver = moves.length === 0;
  const { outcome, plies, zones = [] } = isOver ? READERS[rules].evaluate(grid, mover) : moves[0];
  return {
    rules,
    board,
    mover,
    isOver,
    outcome,
    plies,
    winner: outcome === "win" ? mover : 1 - mover,
    zones,
    moves,
  };
}

/** The start that follows a legal move. */
export function after({ rules, board, mover }, move) {
  return { rules, board: withLetter(board, cellOf(move), letterOf(move[0], mover)), mover: 1 - mover };
}

export const positionAfter = (start, moves) => positionOf(moves.reduce(after, start));

/** The entry of a position's `moves` for a move's name. Throws a `Refusal` if the move is illegal. */
export function legalMove(position, name) {
  const entry = position.moves.find(({ move }) => move === name);
  if (!entry) throw explainMove(position, name);
  return entry;
}

/** The standard names of a list of moves. Throws a `Refusal` that has the number of a bad move. */
export function readMoves(start, text) {
  const moves = [];
  for (const word of splitMoves(text, start.board)) {
    try {
      moves.push(legalMove(positionAfter(start, moves), readMove(word)).move);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      throw new Refusal(`move ${moves.length + 1}: ${error.message}`);
    }
  }
  return moves;
}

/** The perfect game that always takes the first of the best moves. */
export function mainline(position) {
  if (position.isOver) return [];
  const [{ move }] = position.moves;
  return [move, ...mainline(positionAfter(position, [move]))];
}

export function enginesMove({ rules, board, mover }, engine, seed) {
  return nameOf(READERS[rules].bestMove(gridOf(board), mover, { engine, seed: Number(seed) }));
}

/** The reader's review, in which each move also has its name and `colour`, and the `winner` after it. */
export function reviewOf({ rules, board, mover }, moves) {
  const review = READERS[rules].reviewGame(moves.map(numbersOf), gridOf(board), mover);
  const graded = review.moves.map((each, turn) => {
    const colour = (mover + turn) % 2;
    const winner = each.outcome === "win" ? colour : 1 - colour;
    const bestPlies = (each.better ?? each).plies;
    return {
      ...each,
      move: moves[turn],
      colour,
      winner,
      bestPlies,
      better: each.better && nameOf(each.better),
    };
  });
  return { moves: graded, turningPoint: review.turningPoint };
}

/** What the colour `speaker` says after the last move, as a `remark` and its `event`, if anything. */
export function lastRemark({ rules, board, mover }, moves, personality, speaker) {
  return READERS[rules].commentary(moves.map(numbersOf), personality, speaker, gridOf(board), mover).at(-1);
}
