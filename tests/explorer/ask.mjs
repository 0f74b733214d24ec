// Answers a list of questions from standard input. A question is a function's name and its arguments.

import { json } from "node:stream/consumers";
import * as noRepeats from "../../bundle/no-repeats/quantik.mjs";
import * as standard from "../../bundle/quantik.mjs";
import { consultCard } from "../../explorer/game/card.js";
import { explainBoard } from "../../explorer/game/faults.js";
import { EMPTY_BOARD, nameOf, readBoard, readQfen } from "../../explorer/game/notation.js";
import { isPossible, legalMove, mainline, positionOf, readMoves } from "../../explorer/game/positions.js";
import { puzzleOf } from "../../explorer/game/puzzles.js";

const READERS = { standard, "no-repeats": noRepeats };

/** Every move that an engine may choose. */
function choices(rules, grid, toMove, engine) {
  const choose = (roll) => nameOf(READERS[rules].bestMove(grid, toMove, { engine, random: () => roll }));
  // A roll falls on the choices in order, so the same move at both ends of a range is the move for all of it.
  function between(low, lowMove, high, highMove) {
    if (lowMove === highMove || high - low < 1 / 128) return [lowMove, highMove];
    const middle = (low + high) / 2;
    const move = choose(middle);
    return [...between(low, lowMove, middle, move), ...between(middle, move, high, highMove)];
  }
  return [...new Set(between(0, choose(0), 1, choose(1)))];
}

const FUNCTIONS = {
  reviewGame: (rules, ...rest) => READERS[rules].reviewGame(...rest),
  commentary: (rules, ...rest) => READERS[rules].commentary(...rest),
  choices,
  card: (start) => consultCard(positionOf(start)),
  mainline: (start) => mainline(positionOf(start)),
  move: (start, name) => legalMove(positionOf(start), name).move,
  position(start) {
    if (!isPossible(start)) throw explainBoard(start);
    return start.board;
  },
  puzzle: puzzleOf,
  moves: (text) => readMoves({ rules: "standard", board: EMPTY_BOARD, mover: 0 }, text).join(" "),
  qfen: readQfen,
  board: readBoard,
};

function answer([name, ...values]) {
  try {
    return FUNCTIONS[name](...values);
  } catch (error) {
    return { error: error.message, cells: [...new Set(error.cells)].sort((one, other) => one - other) };
  }
}

console.log(JSON.stringify((await json(process.stdin)).map(answer)));
