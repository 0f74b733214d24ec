// What the three game modes share: a board to move on, and the wait for an answering move.

import { ask } from "./api.js";
import { showBoard } from "./board.js";
import { setDetail } from "./dom.js";
import { sentence } from "./words.js";

const REPLY_DELAY_MS = 450;

/** Show a game from `askGame`. `onMove`, if any, gets the chosen entry of `position.moves`. */
export function showGame(game, { hints = false, onMove }, signal) {
  const { position } = game;

  function onCell(name) {
    const legal = position.moves.find(({ move }) => move === name);
    if (legal) return onMove(legal);
    // The API knows why not.
    ask("position", { qfen: position.qfen, moves: name }, signal).catch((error) => {
      if (!signal.aborted) setDetail(sentence(error.message.replace(/^move 1: /, "")), "bad");
    });
  }

  const sides = onMove && position.moves.length ? [position.side_to_move] : [];
  showBoard({ position, lastMove: game.moves.at(-1), sides, hints, onCell });
}

/** An instant reply is hard to follow. Rejects if the page has moved on meanwhile. */
export async function afterPause(reply, signal) {
  const [answer] = await Promise.all([reply, new Promise((resolve) => setTimeout(resolve, REPLY_DELAY_MS))]);
  signal.throwIfAborted();
  return answer;
}
