// Explore: any position, with every move's value.

import { preview } from "./board.js";
import { byId, html, setAction } from "./dom.js";
import { SHAPES } from "./game/data.js";
import { COLOURS, EMPTY_BOARD, starterOf } from "./game/notation.js";
import { mainline, positionAfter } from "./game/positions.js";
import { chip, refill } from "./lists.js";
import { moveOnClick } from "./moving.js";
import { replaceGame, startAfresh } from "./replacing.js";
import { drawReview } from "./review.js";
import { gameOf, hasDraft, inEditor, NEW_GAME, onOwnTab, startOf, withGame } from "./state.js";
import { go } from "./store.js";
import { result, situation, verdict } from "./words.js";

/** The state that shows the position after these moves. It keeps the rest of the game if they are part of it. */
export function following(state, moves) {
  const line = gameOf(state).moves;
  const isPart = moves.every((move, index) => move === line[index]);
  return withGame(state, { moves: isPart ? line : moves, at: moves.length });
}

function drawButtons(state, position, play, picked) {
  const { moves, at, from, scroll, near = 0 } = gameOf(state);
  setAction("undo", at > 0 && (() => go(withGame(state, { at: at - 1 }))));
  setAction("redo", at < moves.length && (() => go(withGame(state, { at: at + 1 }), {}, { picked })));
  setAction("best", !position.isOver && (() => play(position.moves[0])));
  setAction("reset", () => startAfresh(withGame(state, { moves: [], at: 0 })));
  setAction("empty-board", () => startAfresh(withGame(state, { ...NEW_GAME, at: 0 })));
  const note = hasDraft(state) ? "Undo brings back your unfinished board." : "";
  setAction("edit", () => go(inEditor(state, position, { near, isDraft: false }), { note }));
  byId("way-back").hidden = !from;
  setAction("back", () => {
    go(onOwnTab(state, from));
    scrollTo(0, scroll);
  });
}

function rankingChip(entry, play) {
  const show = () => preview(entry.move);
  const hide = () => preview(null);
  return chip(entry.move, () => play(entry), {
    "aria-label": `${entry.move}, ${result(entry).toLowerCase()}`,
    // A tap or a click also brings the focus, and leaves no event to end the preview.
    onfocus: ({ target }) => target.matches(":focus-visible") && show(),
    onpointerenter: ({ pointerType }) => pointerType === "mouse" && show(),
    onpointerleave: hide,
    onblur: hide,
  });
}

function drawRanking(position, play) {
  const rows = [...new Set(position.moves.map(result))].map((title) => {
    const group = position.moves.filter((entry) => result(entry) === title);
    const badge = html("span", { class: `badge ${group[0].outcome}` }, title);
    const chips = html("div", { class: "chips" }, ...group.map((entry) => rankingChip(entry, play)));
    return html("div", { class: "result" }, badge, chips);
  });
  refill(byId("ranking"), rows);
  byId("ranking-title").textContent = position.isOver
    ? "No moves are left"
    : `${COLOURS[position.mover]}'s moves, best first`;
}

function lineChips(state, line) {
  const { at } = gameOf(state);
  return line.map((move, index) => {
    const attributes = { class: index < at ? "chip" : "chip ahead", "aria-current": index + 1 === at };
    return chip(move, () => replaceGame(following(state, line.slice(0, index + 1))), attributes);
  });
}

/** The perfect line starts where the game joined it, so that its moves stay in place while the game follows it. */
function drawLines(state, position, played) {
  const bestAt = (turn) => positionAfter(startOf(state), played.slice(0, turn)).moves[0].move;
  const joined = played.findLastIndex((move, turn) => move !== bestAt(turn)) + 1;
  refill(byId("history"), lineChips(state, gameOf(state).moves));
  refill(byId("mainline"), lineChips(state, [...played, ...mainline(position)]).slice(joined));
}

function drawNotation(position) {
  const { board, mover } = position;
  const isQfen = starterOf(position) === 0;
  byId("position-kind").textContent = isQfen ? "QFEN" : "Board";
  const turn = position.isOver ? `${COLOURS[1 - mover]} moved last` : `${COLOURS[mover]} to move`;
  byId("qfen").textContent = isQfen ? board : `${board} ${turn.toLowerCase()}`;
}

function advice(position, nextMove, picked) {
  if (position.isOver) return "";
  if (picked) return ` Cells show the results for the ${SHAPES[picked.toUpperCase()]}.`;
  if (nextMove) return ` The game went on with ${nextMove}.`;
  return " Each cell shows its best shape and result.";
}

/** What to say if the reader picks the other colour's piece before anyone has moved. */
function howToSwapStarter({ board, mover }) {
  if (board !== EMPTY_BOARD) return undefined;
  const other = COLOURS[1 - mover];
  return `${COLOURS[mover]} starts here. To let ${other.toLowerCase()} start, open the Editor, choose ${other} and press “Explore it”.`;
}

export function draw(state, hand) {
  const { moves, at, near = 0 } = gameOf(state);
  const played = moves.slice(0, at);
  const position = positionAfter(startOf(state), played);
  const play = ({ move }) => replaceGame(following(state, [...played, move]));
  drawButtons(state, position, play, hand.picked);
  drawLines(state, position, played);
  drawRanking(position, play);
  drawNotation(position);
  byId("paste-error").textContent = hand.pasteError?.detail ?? "";
  return {
    view: {
      position,
      near,
      colours: position.isOver ? [] : [position.mover],
      hints: true,
      lastMove: played.at(-1),
      wrongTray: howToSwapStarter(position),
      onCell: moveOnClick(position, play),
    },
    message: {
      headline: verdict(position),
      detail: situation(position) + advice(position, moves[at], hand.picked),
      action: drawReview(state, startOf(state), moves, { near }),
    },
  };
}
