// Making moves: what the tabs share.

import { Refusal, ask, askPosition } from "./api.js";
import { dropPick, pickedShape, showBoard } from "./board.js";
import { go, isLoading, shownGame, update } from "./flow.js";
import { showMessage, showReply } from "./message.js";
import { current } from "./state.js";
import { cellOf, cellsOf, isOver, pieceCounts, sentence, situation, winnerOf } from "./words.js";

const REPLY_DELAY_MS = 450;

/** The entry of the position's `moves` for a piece on a cell. If there is none, says why. */
export function legalMove(game, cell, letter) {
  const name = letter.toUpperCase() + cell;
  const legal = game.position.moves.find(({ move }) => move === name);
  if (!legal) {
    const reword = showReply(`${name} is illegal.`);
    askPosition(game.start, [...game.moves, name], new AbortController().signal).catch((error) => {
      if (error instanceof Refusal) reword(reasonIn(error, game.you));
    });
  }
  return legal;
}

/** The API's reason for an illegal move, addressed to the reader if they made it as a player. */
function reasonIn({ message, move_number: number }, you) {
  const reason = sentence(message.replace(`move ${number}: `, ""));
  if (you === undefined) return `${reason}.`;
  return `${reason.replace(/(ivory|orange) has/, "you have").replace("the opponent", "your opponent")}.`;
}

export function askForShape({ position }, cell) {
  if (cellsOf(position.board)[cellOf(cell)] === ".") showReply("Pick a shape first, then a cell.");
}

export function playMove(game, { move }) {
  dropPick();
  go({ ...current(), moves: [...game.moves, move] });
  showMessage({ headline: `Playing ${move}…` });
}

/** A board on which the reader plays one colour. They may pick at any time, and place only on their turn. */
export function showDuel(game, { hints = false, onMove = playMove } = {}) {
  const { position, you } = game;

  function onCell(cell, letter) {
    if (game !== shownGame() || isOver(position)) return;
    const isBehind = isLoading() && String(current().moves) !== String(game.moves);
    if (isBehind || position.mover !== you) return letter && showReply("Wait for your opponent's move.", "");
    if (!letter) return askForShape(game, cell);
    const legal = legalMove(game, cell, letter);
    if (legal) onMove(game, legal);
  }

  const colours = () => (isOver(position) ? [] : [you]);
  showBoard({ position, you, hints: hints && position.mover === you, onCell, lastMove: game.moves.at(-1), colours });
}

/** Whose turn it is, or who has won. On the reader's turn, `advice` follows the opponent's last move. */
export function duelMessage({ position, moves, you }, advice = pickedShape() ? "Choose a cell." : "Pick a shape, then a cell.") {
  if (isOver(position)) return { headline: winnerOf(position) === you ? "You won!" : "You lost", detail: situation(position, you) };
  if (position.mover !== you) return { headline: "Opponent's move…", detail: "" };
  return { headline: "Your move", detail: `${moves.length ? `Your opponent played ${moves.at(-1)}. ` : ""}${advice}` };
}

/** How many moves come before the last by the player in `seat`, or -1 if they have made none. */
export function lastTurnOf(seat, { board, moves }) {
  const [ivory, orange] = pieceCounts(board);
  return moves.findLastIndex((move, index) => (ivory + orange + index) % 2 === Number(seat));
}

/** A function that takes back the last move of the player in `seat`, unless there is none or it won the game. */
export function takeBack(seat) {
  const [state, game] = [current(), shownGame()];
  const turn = lastTurnOf(seat, state);
  const hasWon = game?.moves.length === state.moves.length && isOver(game.position) && winnerOf(game.position) === game.you;
  return turn >= 0 && !hasWon && (() => go({ ...current(), moves: state.moves.slice(0, turn) }));
}

/** Play the opponent's move, after a pause: an instant one is hard to follow. Back then skips its turn. */
export async function reply(game, chosen, signal) {
  const [{ move }] = await Promise.all([chosen, new Promise((resolve) => setTimeout(resolve, REPLY_DELAY_MS))]);
  signal.throwIfAborted();
  update({ moves: [...game.moves, move] });
}

export async function replyAs(engine, game, signal) {
  if (isOver(game.position) || game.position.mover === game.you) return;
  await reply(game, ask(`move/${engine}`, { ...game.start, moves: game.moves, seed: current().seed }, signal), signal);
}
