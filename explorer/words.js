// Notation, and the API's answers in words. A colour is 0 for ivory, written in upper case, or 1 for orange.

export const ALL_RULES = ["standard", "no-repeats"];
export const SHAPES = { A: "sphere", B: "cylinder", C: "cone", D: "cube" };
export const COLOURS = ["Ivory", "Orange"];
export const CASES = ["upper", "lower"];
export const EMPTY_BOARD = "..../..../..../....";
export const CELL_NAMES = [..."1234"].flatMap((row) => [..."abcd"].map((column) => column + row));

export const cellOf = (move) => CELL_NAMES.indexOf(move.slice(-2));
export const colourOf = (letter) => Number(letter !== letter.toUpperCase());
export const letterOf = (shape, colour) => (colour ? shape.toLowerCase() : shape.toUpperCase());
export const cellsOf = (board) => [...board.replaceAll("/", "")];
export const boardOf = (cells) => cells.join("").match(/.{4}/g).join("/");
export const pieceCounts = (board) => [/[A-D]/g, /[a-d]/g].map((letters) => board.match(letters)?.length ?? 0);

/** The colour with fewer pieces is to move. With equal numbers the board does not tell. */
export function turnByCounts(board) {
  const [ivory, orange] = pieceCounts(board);
  return ivory === orange ? undefined : CASES[Number(ivory > orange)];
}

export const plies = (count) => (count === 1 ? "1 ply" : `${count} plies`);
export const sentence = (text) => text[0].toUpperCase() + text.slice(1);
export const result = (move) => `${sentence(move.outcome)} in ${move.plies}`;
export const inColours = (message) => message.replaceAll("upper case", "ivory").replaceAll("lower case", "orange");

export const isOver = (position) => position.status !== "ongoing";
export const winnerOf = (position) => CASES.indexOf(position.winner);

/** What to call each colour, for a reader who may be playing one. */
export const namesFor = (you) => COLOURS.map((name, colour) => (you === undefined ? name : colour === you ? "You" : "Opponent"));

export function verdict(position) {
  return `${COLOURS[winnerOf(position)]} ${isOver(position) ? "has won" : `wins in ${plies(position.plies)}`}`;
}

/** `you` is the reader's colour, if they play one. */
export function situation(position, you) {
  if (position.status === "zone_completed") return "Four different shapes complete a zone.";
  if (!isOver(position)) return `${COLOURS[position.mover]} to move.`;
  if (you === undefined) return `${COLOURS[position.mover]} has no legal move.`;
  return position.mover === you ? "You have no legal move." : "Your opponent has no legal move.";
}
