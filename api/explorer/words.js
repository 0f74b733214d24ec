// Notation, and the API's answers in words.

export const SHAPES = { A: "sphere", B: "cylinder", C: "cone", D: "cube" };
export const PLAYERS = ["First player", "Second player"];
export const EMPTY_QFEN = "..../..../..../....";
export const CELL_NAMES = [..."1234"].flatMap((row) => [..."abcd"].map((column) => column + row));

export const cellOf = (move) => CELL_NAMES.indexOf(move.slice(1));
export const sideOf = (letter) => Number(letter !== letter.toUpperCase());
export const letterOf = (shape, side) => (side ? shape.toLowerCase() : shape);

export const plies = (count) => (count === 1 ? "1 ply" : `${count} plies`);
export const sentence = (text) => text[0].toUpperCase() + text.slice(1);
export const result = (move) => `${sentence(move.outcome)} in ${move.plies}`;
export const isOver = (position) => position.status !== "ongoing";
export const winnerOf = (position) => (position.outcome === "win" ? position.side_to_move : 1 - position.side_to_move);

export function verdict(position) {
  return `${PLAYERS[winnerOf(position)]} ${isOver(position) ? "has won" : `wins in ${plies(position.plies)}`}`;
}

export function situation(position) {
  const player = PLAYERS[position.side_to_move];
  if (position.status === "zone_completed") return "Four different shapes complete a zone.";
  return isOver(position) ? `${player} has no legal move.` : `${player} to move.`;
}
