// Words for what the rules refuse. The readers decide that something is illegal, and this file finds out why.

import { CELL_NAMES, SHAPES, ZONES } from "./data.js";
import { COLOURS, cellOf, cellsOf, letterOf, moverByCounts, Refusal } from "./notation.js";

const LETTERS = Object.keys(SHAPES);

const playerName = (colour) => COLOURS[colour].toLowerCase();
const shapeName = (shape) => `${SHAPES[shape]} (${shape})`;
const listed = (cells) => cells.map((cell) => CELL_NAMES[cell]).join(", ");

/** The cells that hold any of some letters. */
function cellsWith(board, letters) {
  return cellsOf(board).flatMap((letter, cell) => (letters.includes(letter) ? [cell] : []));
}

/** The first zone that has a cell of each list. */
function sharedZone(ones, others) {
  const touches = (zone, cells) => cells.some((cell) => zone.cells.includes(cell));
  return ZONES.find((zone) => touches(zone, ones) && touches(zone, others));
}

const within = (zone, cells) => cells.filter((cell) => zone.cells.includes(cell));

/** Each kind of piece with its cells. Those of the colour that moved `first` come first. */
function kindsOf(board, first) {
  return [first, 1 - first].flatMap((colour) =>
    LETTERS.map((shape) => ({ colour, shape, cells: cellsWith(board, letterOf(shape, colour)) })),
  );
}

function thirdPiece(board, first) {
  const kind = kindsOf(board, first).find(({ cells }) => cells.length > 2);
  if (!kind) return null;
  const { colour, shape, cells } = kind;
  return new Refusal(
    `${playerName(colour)} has a third ${shapeName(shape)}: ${listed(cells)}; each has only two`,
    cells,
  );
}

function turnOrder(board, first) {
  const [own, other] = [first, 1 - first].map((colour) => cellsWith(board, letterOf("ABCD", colour)));
  if (own.length - other.length <= 1) return null;
  const count = (cells) => (cells.length ? `${cells.length} (${listed(cells)})` : "none");
  const counts = `${playerName(first)} has ${count(own)} and ${playerName(1 - first)} has ${count(other)}`;
  const words = `the piece counts break the turn order: ${counts}, but they can differ by one at most`;
  return new Refusal(words, [...own, ...other]);
}

function shapeClash(board) {
  for (const shape of LETTERS) {
    const zone = sharedZone(cellsWith(board, shape), cellsWith(board, shape.toLowerCase()));
    if (!zone) continue;
    const cells = within(zone, cellsWith(board, shape + shape.toLowerCase()));
    return new Refusal(
      `shape clash: both players have a ${shapeName(shape)} in ${zone.name} (${listed(cells)})`,
      cells,
    );
  }
  return null;
}

function repeat(board, first) {
  for (const { colour, shape, cells } of kindsOf(board, first)) {
    const zone = sharedZone(cells.slice(0, 1), cells.slice(1));
    if (!zone) continue;
    const twice = `${playerName(colour)} has a ${shapeName(shape)} twice in ${zone.name} (${listed(cells)})`;
    return new Refusal(`shape clash: ${twice}, which the no-repeats rules forbid`, cells);
  }
  return null;
}

function playAfterEnd(board, lastMover) {
  const shapes = cellsOf(board.toUpperCase());
  const complete = ZONES.filter(({ cells }) =>
    LETTERS.every((shape) => cells.some((cell) => shapes[cell] === shape)),
  );
  const shareACell = complete[0].cells.some((cell) => complete.every((zone) => zone.cells.includes(cell)));
  const who = shareACell ? `${playerName(lastMover)}, who moved last,` : "one move";
  const zones = complete.map(({ name, cells }) => `${name} (${listed(cells)})`).join(" and ");
  const cells = complete.flatMap((zone) => zone.cells);
  return new Refusal(`play went on after the end of the game: ${who} cannot have completed ${zones}`, cells);
}

/** Why no game reaches a board. If one colour has fewer pieces, that colour must be the `mover`. */
export function explainBoard({ rules, board, mover }) {
  const first = moverByCounts(board) === null ? mover : 1 - mover;
  return (
    thirdPiece(board, first) ||
    turnOrder(board, first) ||
    shapeClash(board) ||
    (rules === "no-repeats" && repeat(board, first)) ||
    playAfterEnd(board, 1 - mover)
  );
}

/** Why a move is not among a position's moves. */
export function explainMove({ board, mover, isOver }, move) {
  const illegal = (reason, cells) => new Refusal(`${move} is illegal: ${reason}`, cells);
  const target = [cellOf(move)];
  if (isOver) return illegal("the game is already over");
  if (cellsOf(board)[cellOf(move)] !== ".") return illegal(`${listed(target)} is taken`, target);

  const shape = shapeName(move[0]);
  const [own, opponents] = [mover, 1 - mover].map((colour) => cellsWith(board, letterOf(move[0], colour)));
  const barred = sharedZone(target, opponents);
  if (barred) {
    const cells = within(barred, opponents);
    return illegal(`the opponent has a ${shape} in ${barred.name}, on ${listed(cells)}`, cells);
  }
  if (own.length === 2)
    return illegal(`${playerName(mover)} has no ${shape} left, having played ${listed(own)}`, own);
  const already = `${playerName(mover)} has a ${shape} in ${sharedZone(target, own).name} already, on ${listed(own)}`;
  return illegal(`${already}, and the no-repeats rules forbid another`, own);
}
