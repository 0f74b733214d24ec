// Positions and values in words.

import { COLOURS } from "./game/notation.js";

export const plies = (count) => (count === 1 ? "1 ply" : `${count} plies`);
export const sentence = (text) => text[0].toUpperCase() + text.slice(1);
export const result = (move) => `${sentence(move.outcome)} in ${move.plies}`;

/** What to call each colour. `you` is the reader's colour, if they play one. */
export function namesFor(you) {
  if (you === undefined) return COLOURS;
  return you === 0 ? ["You", "Opponent"] : ["Opponent", "You"];
}

export function verdict(position) {
  return `${COLOURS[position.winner]} ${position.isOver ? "has won" : `wins in ${plies(position.plies)}`}`;
}

export function situation(position, you) {
  if (position.zones.length) return "Four different shapes complete a zone.";
  if (!position.isOver) return `${COLOURS[position.mover]} to move.`;
  if (you === undefined) return `${COLOURS[position.mover]} has no legal move.`;
  return position.mover === you ? "You have no legal move." : "Your opponent has no legal move.";
}
