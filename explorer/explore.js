// Explore: any position, with every move's value. The state holds a whole game, and `at` the moves shown.

import { ask, askGame } from "./api.js";
import { dropPick, pickedShape, preview, showBoard } from "./board.js";
import { byId, html, setAction } from "./dom.js";
import { editShownBoard } from "./editor.js";
import { go, inTurn, isLoading, shownGame } from "./flow.js";
import { chip, refill } from "./lists.js";
import { showMessage, showReply } from "./message.js";
import { reviewAction, showReview } from "./review.js";
import { NEW_GAME, current, page } from "./state.js";
import { askForShape, legalMove } from "./turn.js";
import { CASES, COLOURS, EMPTY_BOARD, SHAPES, colourOf, isOver, result, situation, verdict } from "./words.js";

const startsWith = (line, moves) => moves.every((move, index) => move === line[index]);
const shownCount = ({ moves, at }) => at ?? moves.length;

function goTo(line, at = line.length) {
  go({ ...current(), moves: line, at: at < line.length ? at : undefined });
}

/** Show the position after these moves, keeping the rest of the game if they are part of it. */
export const follow = (moves) => goTo(startsWith(current().moves, moves) ? current().moves : moves, moves.length);

/** A listed move, which means nothing once another game has replaced its own. */
const following = (game, moves) => () => game === shownGame() && follow(moves);

/** Whose turn it will be once the board has caught up. Each waiting action is a move or an undo. */
const nextMover = () => (CASES.indexOf(current().to_move) + shownCount(current()) + page.waiting.length) % 2;

const step = (by) => () =>
  inTurn(() => {
    const at = shownCount(current()) + by;
    if (at >= 0 && at <= current().moves.length) goTo(current().moves, at);
  });

const playBest = () => inTurn(({ moves, position }) => isOver(position) || follow([...moves, position.moves[0].move]), { needsGame: true });

function onCell(cell, letter) {
  if (current().mode !== "explore") return;
  if (!letter) return shownGame() && !isLoading() && !isOver(shownGame().position) && askForShape(shownGame(), cell);
  const isPending = isLoading();
  if (isPending) dropPick();
  inTurn(
    (game) => {
      if (colourOf(letter) !== game.position.mover) return showReply(situation(game.position));
      const legal = legalMove(game, cell, letter);
      if (legal && !isPending) dropPick();
      if (legal) follow([...game.moves, legal.move]);
    },
    { needsGame: true },
  );
}

export function prepare(state) {
  const at = shownCount(state);
  setAction("undo", at > 0 && step(-1));
  setAction("redo", at < state.moves.length && step(1));
  setAction("best", playBest);
  setAction("reset", () => inTurn(() => goTo([])));
  setAction("empty-board", () => inTurn(() => go({ ...current(), ...NEW_GAME, at: undefined })));
  setAction("edit", editShownBoard);
  byId("paste-error").textContent = "";
  byId("way-back").hidden = !state.from;
  setAction("back", () => {
    go(state.from);
    scrollTo(0, state.scroll);
  });
}

export async function load(state, signal) {
  const { board, to_move, moves } = state;
  const asked = { board, to_move, moves: moves.slice(0, shownCount(state)) };
  const [game, mainline] = await Promise.all([askGame(state, signal), ask("mainline", asked, signal)]);
  return { ...game, mainline: mainline.moves.map(({ move }) => move) };
}

function rankingRows(game) {
  const { position, moves } = game;
  const hide = () => preview(null);
  const previewChip = (entry) => {
    const show = () => preview(entry.move);
    // A tap or a click also brings the focus, and leaves no event to end the preview.
    const onfocus = ({ target }) => target.matches(":focus-visible") && show();
    const onpointerenter = ({ pointerType }) => pointerType === "mouse" && show();
    const attributes = { "aria-label": `${entry.move}, ${result(entry).toLowerCase()}`, onpointerenter, onfocus, onpointerleave: hide, onblur: hide };
    return chip(entry.move, following(game, [...moves, entry.move]), attributes);
  };
  return [...new Set(position.moves.map(result))].map((title) => {
    const group = position.moves.filter((entry) => result(entry) === title);
    const badge = html("span", { class: `badge ${group[0].outcome}` }, title);
    return html("div", { class: "result" }, badge, html("div", { class: "chips" }, ...group.map(previewChip)));
  });
}

function lineChips(game, line, from) {
  const at = game.moves.length;
  const attributes = (count) => ({ class: count <= at ? "chip" : "chip ahead", "aria-current": count === at });
  return line.map((move, index) => chip(move, following(game, line.slice(0, index + 1)), attributes(index + 1))).slice(from);
}

// The perfect line on show. While the game follows it, it stays as it is, so that its moves do not jump.
let perfect = { key: null };

function advice({ position, line, moves }) {
  if (isOver(position)) return "";
  if (pickedShape()) return ` Cells show the results for the ${SHAPES[pickedShape()]}.`;
  if (moves.length < line.length) return ` The game went on with ${line[moves.length]}.`;
  return " Each cell shows its best shape and result.";
}

/** What to say if the reader picks the other colour's piece before anyone has moved. */
function howToSwapStarter({ board, mover }) {
  if (board !== EMPTY_BOARD) return undefined;
  const other = COLOURS[1 - mover];
  return `${COLOURS[mover]} starts here. To let ${other.toLowerCase()} start, open the Editor, choose ${other} and press “Explore it”.`;
}

export function show(game, { rules, near }) {
  const { position, start, line, moves, mainline } = game;
  const key = JSON.stringify([rules, start]);
  const isFollowed = perfect.key === key && moves.length >= perfect.from && startsWith(perfect.line, moves);
  if (!isFollowed) perfect = { key, from: moves.length, line: [...moves, ...mainline] };
  const colours = () => (current().mode !== "explore" ? [] : [isLoading() ? nextMover() : position.mover]);
  showBoard({ position, onCell, colours, near, hints: true, lastMove: moves.at(-1), wrongTray: howToSwapStarter(position) });
  showMessage(() => ({ headline: verdict(position), detail: situation(position) + advice(game), action: reviewAction(game) }));
  if (isOver(position)) setAction("best", null);
  refill(byId("history"), lineChips(game, line, 0));
  refill(byId("mainline"), lineChips(game, perfect.line, perfect.from));
  refill(byId("ranking"), rankingRows(game));
  byId("ranking-title").textContent = isOver(position) ? "No moves are left" : `${COLOURS[position.mover]}'s moves, best first`;
  const ivoryStarted = position.mover === position.side_to_move; // as a QFEN takes for granted
  byId("position-kind").textContent = ivoryStarted ? "QFEN" : "Board";
  byId("qfen").textContent = ivoryStarted ? position.qfen : `${position.board} ${COLOURS[position.mover].toLowerCase()} to move`;
  showReview(game, near);
}
