// The editor: any pieces on any cells, as on a real table. The API says whether a game can get there.

import { current, stateOfTab } from "./address.js";
import { Refusal, askPosition } from "./api.js";
import { dropPick, showBoard } from "./board.js";
import { byId, setAction, setStatus } from "./dom.js";
import { go, inTurn, openTab, update } from "./flow.js";
import { editorOn } from "./link.js";
import { CASES, COLOURS, EMPTY_BOARD, boardOf, cellOf, cellsOf, isOver, pieceCounts, sentence, situation, verdict } from "./words.js";

const MOST_UNDOS = 100;

// What Cancel goes back to.
let opened, cancelTo;

/** The colour with fewer pieces. With equal counts only the user knows, and -1 means that they have not said. */
function moverOf({ board, to_move }) {
  const [ivory, orange] = pieceCounts(board);
  return ivory === orange ? CASES.indexOf(to_move) : Number(ivory > orange);
}

function edit(changes) {
  const { board, to_move, past } = current();
  update({ ...changes, notice: undefined, past: [...past, { board, to_move }].slice(-MOST_UNDOS) });
}

/** Open the editor on a board. What it held before is an Undo or a Cancel away. */
export function editBoard(position) {
  const { board, to_move } = editorOn(position);
  const visit = current().from && current();
  go(stateOfTab("setup").link ? editorOn({ board: EMPTY_BOARD }) : stateOfTab("setup"));
  cancelTo = visit;
  edit({ board, to_move });
}

function undo() {
  const { past } = current();
  update({ to_move: undefined, ...past.at(-1), notice: undefined, past: past.slice(0, -1) });
}

function cancel() {
  if (current().board !== opened.board || current().to_move !== opened.to_move) edit(opened);
  if (cancelTo) go(cancelTo);
  else openTab();
}

function onCell(cell, letter) {
  if (current().mode !== "setup") return;
  const cells = cellsOf(current().board);
  if (!letter && cells[cellOf(cell)] === ".") return;
  cells[cellOf(cell)] = letter ?? ".";
  dropPick();
  const { board, to_move } = editorOn({ ...current(), board: boardOf(cells) });
  edit({ board, to_move });
}

function draw({ board }, position = {}, marks = {}) {
  // Both trays stay full: the board's own faults are marked instead.
  showBoard({ position: { ...position, board, moves: [], remaining: "ABCDabcd" }, colours: () => [0, 1], onCell, ...marks });
}

setAction("editor-clear", () => edit({ board: EMPTY_BOARD, to_move: undefined }));
setAction("editor-cancel", cancel);
const explore = ({ start, position }) => position && go({ mode: "explore", ...start, moves: [] });

export function prepare(state, isArrival) {
  const [ivory, orange] = pieceCounts(state.board);
  if (isArrival) [opened, cancelTo] = [{ board: state.board, to_move: state.to_move }, null];
  CASES.forEach((to_move, colour) => {
    byId(`to-move-${colour}`).setAttribute("aria-pressed", moverOf(state) === colour);
    setAction(`to-move-${colour}`, ivory === orange && (() => edit({ to_move })));
  });
  setAction("editor-undo", state.past.length > 0 && undo);
  setAction("editor-done", () => inTurn(explore, { needsGame: true }));
  setStatus("Asking the table…");
  draw(state);
}

export async function load(state, signal) {
  const mover = moverOf(state);
  const starts = CASES.filter((_, colour) => mover < 0 || colour === mover).map((to_move) => ({ board: state.board, to_move }));
  const refusal = (error) => (error instanceof Refusal ? error : Promise.reject(error));
  const answers = await Promise.all(starts.map((start) => askPosition(start, [], signal).catch(refusal)));
  if (answers.every((answer) => answer instanceof Refusal)) return { fault: answers[0] };
  return mover < 0 ? {} : { start: starts[0], position: answers[0] };
}

export function show({ position, fault }, state) {
  const best = position?.moves[0]?.move;
  if (fault) setStatus("Impossible board", `${sentence(fault.message)}.`, "bad");
  else if (!position) setStatus("Who is to move?", "Pick a piece, then a cell. With equal numbers of pieces, say below whose turn it is.");
  else setStatus(verdict(position), isOver(position) ? situation(position) : `${COLOURS[position.mover]} to move. The best move is ${best}.`);
  draw(state, position, { suggested: best ? [best] : [], faulty: fault?.cells ?? [] });
  if (!position) setAction("editor-done", null);
}
