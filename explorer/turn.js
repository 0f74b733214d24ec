// Making moves: what the tabs share.

import { current } from "./address.js";
import { Refusal, ask, askPosition } from "./api.js";
import { dropPick, showBoard } from "./board.js";
import { setAction, setDetail, setStatus } from "./dom.js";
import { go, isLoading, shownGame, update } from "./flow.js";
import { isOver, pieceCounts, sentence, situation, winnerOf } from "./words.js";

const REPLY_DELAY_MS = 450;

/** The entry of the position's `moves` for a piece on a cell. If there is none, says why. */
export function legalMove(game, cell, letter) {
  const name = letter.toUpperCase() + cell;
  const legal = game.position.moves.find(({ move }) => move === name);
  if (!legal) {
    setDetail(`${name} is illegal.`, "bad");
    askPosition(game.start, [...game.moves, name], new AbortController().signal).catch((error) => {
      if (error instanceof Refusal && game === shownGame()) setDetail(`${sentence(error.message.replace(`move ${error.move_number}: `, ""))}.`, "bad");
    });
  }
  return legal;
}

export const askForShape = () => setDetail("Pick a shape first, then a cell.", "bad");

export function playMove(game, { move }) {
  go({ ...current(), moves: [...game.moves, move] });
  setStatus(`Playing ${move}…`);
}

/** A board on which the reader plays one colour. They may pick at any time, and place only on their turn. */
export function showDuel(game, you, { hints = false, onMove = playMove } = {}) {
  const { position } = game;

  function onCell(cell, letter) {
    if (game !== shownGame() || isOver(position)) return;
    const isBehind = isLoading() && String(current().moves) !== String(game.moves);
    if (isBehind || position.mover !== you) return letter && setDetail("Wait for your opponent's move.");
    if (!letter) return askForShape();
    const legal = legalMove(game, cell, letter);
    if (!legal) return;
    dropPick();
    onMove(game, legal);
  }

  showBoard({ position, you, hints, onCell, lastMove: game.moves.at(-1), colours: () => (isOver(position) ? [] : [you]) });
}

export function setDuelStatus({ position, moves }, you) {
  if (isOver(position)) setStatus(winnerOf(position) === you ? "You won!" : "You lost", situation(position));
  else if (position.mover !== you) setStatus("Opponent's move…");
  else setStatus("Your move", `${moves.length ? `Your opponent played ${moves.at(-1)}. ` : ""}Pick a shape, then a cell.`);
}

/** How many moves come before the last by the player in `seat`, or -1 if they have made none. */
export function lastTurnOf(seat, { board, moves }) {
  const [ivory, orange] = pieceCounts(board);
  return moves.findLastIndex((move, index) => (ivory + orange + index) % 2 === Number(seat));
}

/** Let a button take back the last move of the player in `seat`, unless it won the game. */
export function offerTakeBack(id, seat) {
  const [state, game] = [current(), shownGame()];
  const turn = lastTurnOf(seat, state);
  const hasWon = game?.moves.length === state.moves.length && isOver(game.position) && winnerOf(game.position) === game.you;
  setAction(id, turn >= 0 && !hasWon && (() => go({ ...current(), moves: state.moves.slice(0, turn) })));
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
