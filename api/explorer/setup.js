// Set-up: any pieces on any cells. The API says whether a game can get there.

import { go } from "./address.js";
import { Refusal, ask } from "./api.js";
import { showBoard } from "./board.js";
import { byId, setAction, setStatus } from "./dom.js";
import { EMPTY_QFEN, cellOf, sentence, situation, verdict } from "./words.js";

const DRAWABLE = /^[A-Da-d.]{4}(\/[A-Da-d.]{4}){3}$/;

export async function load({ qfen = EMPTY_QFEN }, signal) {
  try {
    const position = await ask("position", { qfen }, signal);
    return { qfen: position.qfen, position };
  } catch (error) {
    if (error instanceof Refusal && DRAWABLE.test(qfen)) return { qfen, reason: error.message };
    throw error;
  }
}

export function show(state, { qfen, position, reason }) {
  const change = (changed) => go({ mode: "setup", qfen: changed }, { replace: true });

  function onCell(move, letter) {
    const letters = [...qfen.replaceAll("/", "")];
    letters[cellOf(move)] = letters[cellOf(move)] === "." ? letter : ".";
    change(letters.join("").match(/.{4}/g).join("/"));
  }

  if (position) setStatus(verdict(position), situation(position));
  else setStatus("No game reaches this board");
  // Below the board, where its length cannot move the cells between taps.
  byId("setup-reason").textContent = reason ? sentence(reason) : "";
  showBoard({ position: { qfen, remaining: "ABCDabcd" }, sides: [0, 1], onCell });
  setAction("setup-done", position && (() => go({ qfen })));
  setAction("setup-clear", () => change(EMPTY_QFEN));
}
