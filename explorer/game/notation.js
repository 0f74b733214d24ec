// Boards and moves as text. A colour is 0 for ivory, written in upper case, or 1 for orange.

import { CELL_NAMES, SHAPES } from "./data.js";

export const EMPTY_BOARD = "..../..../..../....";
export const COLOURS = ["Ivory", "Orange"];
export const CASES = ["upper", "lower"];

const LETTERS = Object.keys(SHAPES);

/** The reader's text cannot be used. The message says why, and `cells` are the cells at fault. */
export class Refusal extends Error {
  constructor(message, cells = []) {
    super(message);
    this.cells = cells;
  }
}

export const quoted = (text) => (text.length <= 58 ? `'${text}'` : `'${text.slice(0, 55)} ...`);

export const cellOf = (move) => CELL_NAMES.indexOf(move.slice(-2));
export const colourOf = (letter) => Number(letter !== letter.toUpperCase());
export const letterOf = (shape, colour) => (colour ? shape.toLowerCase() : shape.toUpperCase());
export const cellsOf = (board) => [...board.replaceAll("/", "")];
export const boardOf = (cells) => cells.join("").match(/.{4}/g).join("/");
export const pieceCounts = (board) =>
  [/[A-D]/g, /[a-d]/g].map((letters) => board.match(letters)?.length ?? 0);
export const pieceCount = (board) => board.match(/[A-D]/gi)?.length ?? 0;

export function withLetter(board, cell, letter) {
  const cells = cellsOf(board);
  cells[cell] = letter;
  return boardOf(cells);
}

/** The colour with fewer pieces is to move. With equal numbers the board does not tell, and this is null. */
export function moverByCounts(board) {
  const [ivory, orange] = pieceCounts(board);
  return ivory === orange ? null : Number(ivory > orange);
}

/** In a QFEN, ivory has moved first. */
export const moverInQfen = (qfen) => pieceCount(qfen) % 2;

/** The colour that made the game's first move. */
export const starterOf = ({ board, mover }) => (mover + pieceCount(board)) % 2;

/** Four rows with slashes between them. `subject` is "a QFEN" or "a board". */
function readRows(text, subject) {
  const unreadable = (reason) => new Refusal(`${quoted(text)} is not ${subject}: ${reason}`);
  const [inside] = text.match(/(?:[A-Da-d.]{4}\/){3}[A-Da-d.]{4}/) ?? [];
  if (inside && /[^A-Da-d./\s]/.test(text))
    throw unreadable(`it has other text around the rows; give only ${inside}`);
  const rows = text.trim().split(/\s*\/\s*|\s+/);
  if (rows.length !== 4) {
    throw unreadable(`it needs 4 rows, as in A.../.b../..../...., and has ${rows.length}`);
  }
  for (const [index, row] of rows.entries()) {
    if (row.includes("…")) {
      throw unreadable(`row ${index + 1} has an ellipsis character, probably autocorrected from three dots`);
    }
    if (row.length !== 4) throw unreadable(`row ${index + 1} needs 4 cells and has ${row.length}`);
  }
  const cells = rows.join("");
  const bad = cells.search(/[^A-Da-d.]/);
  if (bad >= 0) throw unreadable(`${CELL_NAMES[bad]} holds '${cells[bad]}', but a cell is A-D, a-d or a dot`);
  return rows.join("/");
}

export const readQfen = (text) => readRows(text, "a QFEN");

/** A board by colour may leave out the slashes. */
export function readBoard(text) {
  const cells = text.trim();
  if (/[/\s…]/.test(cells)) return readRows(text, "a board");
  if (cells.length !== 16) {
    throw new Refusal(`${quoted(text)} is not a board: it needs 16 cells and has ${cells.length}`);
  }
  return readRows(boardOf([...cells]), "a board");
}

const MOVE_NAMES = LETTERS.flatMap((shape) => CELL_NAMES.map((cell) => shape + cell));

const SHAPE_NAMES = Object.values(SHAPES);

// These patterns are the parts of a move in words. A cell that does not exist matches too.
export const PREPOSITION = String.raw`\s+(?:on|at|to)\b`;
export const LIKE_A_CELL = String.raw`(?:[a-z]\d+|\d[a-z])`;
export const SHAPE_NAME = `(?:${SHAPE_NAMES.join("|")})`;
const STARTS_WITH_A_SHAPE = new RegExp(`^(${SHAPE_NAME})(?:${PREPOSITION})?\\s+(.+)$`, "i");
const ENDS_IN_A_CELL = new RegExp(`^([a-z]*?)(?:${PREPOSITION})?\\s*(${LIKE_A_CELL})$`, "i");

/** Drop what may follow a move: marks such as "?!", and a full stop. */
export const withoutMarks = (text) => text.replace(/(\d)\s*[!?]+/g, "$1 ").replace(/([a-z]\d)\.+/gi, "$1 ");

const shapeNamed = (name) =>
  LETTERS.find((letter) => letter === name.toUpperCase() || SHAPES[letter] === name.toLowerCase());

/** The standard name of a move, from any of its spellings or from its action index. */
export function readMove(typed) {
  const notAMove = (reason) => new Refusal(`${quoted(typed)} is not a move: ${reason}`);
  const text = withoutMarks(typed).trim();
  const byIndex = MOVE_NAMES.find((_, action) => text === String(action));
  if (byIndex) return byIndex;
  if (shapeNamed(text)) throw notAMove(`it needs a cell after the shape, as in ${text} b2`);
  const [, shape, cell] = text.match(ENDS_IN_A_CELL) ?? text.match(STARTS_WITH_A_SHAPE) ?? [];
  if (!cell)
    throw notAMove("write a shape and a cell, such as Cb2 or cone b2, or an action index from 0 to 63");
  if (shape && !shapeNamed(shape))
    throw notAMove(`${quoted(shape)} is not a shape; use ${SHAPE_NAMES.join(", ")}, or A to D`);
  if (!CELL_NAMES.includes(cell.toLowerCase()))
    throw notAMove(`${quoted(cell)} is not a cell; the cells run from a1 to d4`);
  if (!shape) throw notAMove(`it needs a shape before the cell, as in cone ${cell}`);
  return shapeNamed(shape) + cell.toLowerCase();
}

/** The readers have a move as three numbers. */
export const nameOf = ({ shape, row, column }) => MOVE_NAMES[16 * shape + 4 * row + column];
export const numbersOf = (move) => ({ shape: move[0], row: cellOf(move) >> 2, column: cellOf(move) & 3 });
