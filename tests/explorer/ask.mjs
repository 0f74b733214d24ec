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

const FUNCTIONS = {
  reviewGame: (rules, ...rest) => READERS[rules].reviewGame(...rest),
  commentary: (rules, ...rest) => READERS[rules].commentary(...rest),
  trapper: (rules, grid, toMove, roll) =>
    nameOf(READERS[rules].bestMove(grid, toMove, { engine: "trapper", random: () => roll })),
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
