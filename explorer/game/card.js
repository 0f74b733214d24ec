// What the card says. The second player is orange, and is to move.

import { BOARD_SYMMETRIES, CARD, CELL_NAMES, SHAPE_ORDERS } from "./data.js";
import { cellOf, cellsOf, colourOf, letterOf, pieceCount } from "./notation.js";
import { after, positionAfter } from "./positions.js";

const PARTNERS = { A: "b", B: "a", C: "d", D: "c", a: "B", b: "A", c: "D", d: "C", ".": "." };

// Flipping these bits of a cell's index gives its twin, or the opposite cell of its quadrant.
const TWIN = 0b0001;
const OPPOSITE = 0b0101;

/** A win in 1 may also leave the opponent with no legal move. */
const completes = (position, { move, plies }) =>
  plies === 1 && positionAfter(position, [move]).zones.length > 0;

/** Whether the opponent cannot complete a zone after a move. */
function isSafe(position, { move, plies }) {
  if (plies !== 2) return true;
  const next = positionAfter(position, [move]);
  return !next.moves.some((reply) => completes(next, reply));
}

/** On how many cells the opponent has a safe reply to a move. */
function safeCellsAfter(position, move) {
  const next = positionAfter(position, [move]);
  const cells = new Set();
  for (const reply of next.moves) {
    const cell = cellOf(reply.move);
    if (!cells.has(cell) && isSafe(next, reply)) cells.add(cell);
  }
  return cells.size;
}

function isMirrored(board) {
  const cells = cellsOf(board);
  return cells.every((letter, cell) => cells[cell ^ TWIN] === PARTNERS[letter]);
}

/** The picture's move, under each symmetry that turns the picture into this board. */
function movesByPicture(board, picture) {
  if (pieceCount(board) !== pieceCount(picture.board)) return [];
  const [cells, pictured] = [cellsOf(board), cellsOf(picture.board)];
  const moves = new Set();
  for (const shapes of SHAPE_ORDERS) {
    const renamed = (letter) => letterOf(shapes["ABCD".indexOf(letter.toUpperCase())], colourOf(letter));
    const letters = pictured.map((letter) => (letter === "." ? letter : renamed(letter)));
    for (const images of BOARD_SYMMETRIES) {
      if (!letters.every((letter, cell) => cells[images[cell]] === letter)) continue;
      moves.add(renamed(picture.move[0]) + CELL_NAMES[images[cellOf(picture.move)]]);
    }
  }
  return [...moves];
}

function standardRule(position) {
  for (const [index, picture] of CARD.pictures.entries()) {
    const moves = movesByPicture(position.board, picture);
    if (moves.length) return { rule: 2, moves, picture: index + 1 };
  }
  const safe = position.moves.filter((entry) => isSafe(position, entry));

  // A move that leaves no safe reply wins within 3 plies, so the others need no look.
  const cornering = safe.filter(({ move, plies }) => plies <= 3 && safeCellsAfter(position, move) === 0);
  if (cornering.length) return { rule: 3, moves: cornering.map(({ move }) => move) };

  const names = safe.map(({ move }) => move);
  const mirroring = names.filter((move) => isMirrored(after(position, move).board));
  if (mirroring.length) return { rule: 4, moves: mirroring };

  const counts = names.map((move) => safeCellsAfter(position, move));
  const fewest = Math.min(...counts);
  return { rule: 5, moves: names.filter((_, index) => counts[index] === fewest) };
}

/** The mirror image of the only piece that has none. */
function noRepeatsRule(position) {
  const cells = cellsOf(position.board);
  const images = cells.flatMap((letter, cell) => {
    const isAnswered = letter === "." || cells[cell ^ OPPOSITE] === PARTNERS[letter];
    return isAnswered ? [] : [PARTNERS[letter].toUpperCase() + CELL_NAMES[cell ^ OPPOSITE]];
  });
  const isLegal = images.length === 1 && position.moves.some(({ move }) => move === images[0]);
  return { rule: 2, moves: isLegal ? images : [] };
}

function firstRule(position) {
  const completing = position.moves.filter((entry) => completes(position, entry));
  if (completing.length) return { rule: 1, moves: completing.map(({ move }) => move) };
  return position.rules === "standard" ? standardRule(position) : noRepeatsRule(position);
}

const byCell = (one, other) => one[0].localeCompare(other[0]) || cellOf(one) - cellOf(other);

/**
 * For a game that goes on: the first `rule` that applies, its `moves`, whether each of them `wins`, and `why`.
 * If the card would lose a won position, `rule` is null and `moves` are the best moves. Rule 2 may have a `picture`.
 */
export function consultCard(position) {
  const { rule, moves, picture } = firstRule(position);
  moves.sort(byCell);
  const winning = position.moves.filter(({ outcome }) => outcome === "win");
  if (moves.length && moves.every((name) => winning.some(({ move }) => move === name))) {
    return { rule, moves, wins: true, why: CARD.reasons[position.rules][rule - 1], picture };
  }
  if (!winning.length) return { rule: moves.length ? rule : null, moves, wins: false, why: CARD.winIsGone };
  const best = winning.filter(({ plies }) => plies === position.plies).map(({ move }) => move);
  return { rule: null, moves: best, wins: true, why: CARD.offTheCard };
}
