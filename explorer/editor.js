// The editor: any pieces on any cells, as on a real table. The API says whether a game can get there.
// It only edits. Its state has the `origin` that it was opened from, and the `past` boards for Undo.

import { current, stateOfTab } from "./address.js";
import { Refusal, askPosition } from "./api.js";
import { dropPick, pickedShape, showBoard } from "./board.js";
import { byId, setAction } from "./dom.js";
import { go, inTurn, openTab, shownGame, update } from "./flow.js";
import { editorOn } from "./link.js";
import { showMessage } from "./message.js";
import { CASES, COLOURS, EMPTY_BOARD, SHAPES, boardOf, cellOf, cellsOf, isOver, sentence, situation, turnByCounts, verdict } from "./words.js";

const MOST_UNDOS = 100;

/** The boards for Undo once `next` replaces an editor's state. A change that changes nothing is no step. */
function pastBefore(next, { board, to_move, past }) {
  const isSame = next.board === board && next.to_move === to_move;
  return isSame ? past : [...past, { board, to_move }].slice(-MOST_UNDOS);
}

/** A new board forgets whose turn it was, because that answer was for the old board. */
function edit({ board = current().board, to_move }) {
  update({ board, to_move, past: pastBefore({ board, to_move }, current()) });
}

/** Open the editor on the board that the reader is looking at. What it held before is an Undo away. */
export function editShownBoard() {
  if (current().mode === "setup" || !shownGame()) return openTab("setup");
  inTurn(
    ({ position: { board, to_move }, you = current().near }) => {
      const [before, next] = [stateOfTab("setup"), editorOn({ board, to_move })];
      go({ ...next, past: before.link ? [] : pastBefore(next, before), near: you, origin: { state: current(), board, to_move } });
    },
    { needsGame: true },
  );
}

function undo() {
  const { past } = current();
  update({ to_move: undefined, ...past.at(-1), past: past.slice(0, -1) });
}

/** An unchanged board goes back to the game that it came from, with all its moves. */
function explore({ position }) {
  if (!position) return;
  const { board, to_move } = position;
  const { origin } = current();
  const isUnchanged = origin?.state.mode === "explore" && origin.board === board && origin.to_move === to_move;
  go(isUnchanged ? origin.state : { mode: "explore", board, to_move, moves: [] });
}

function onCell(cell, letter) {
  if (current().mode !== "setup") return;
  const cells = cellsOf(current().board);
  if (!letter && cells[cellOf(cell)] === ".") return;
  cells[cellOf(cell)] = letter ?? ".";
  dropPick();
  edit({ board: boardOf(cells) });
}

function draw({ board, near }, { zones = [], mover, faulty = [] } = {}) {
  // Both trays stay full: the board's own faults are marked instead.
  showBoard({ position: { board, zones, mover, remaining: "ABCDabcd" }, colours: () => [0, 1], near, onCell, faulty });
}

/** On a finished board, the buttons name the colour that placed the last piece, which is not the one to move. */
function showTurnButtons({ position, isOpen = false, isFinished = false }) {
  byId("to-move").textContent = isFinished ? "Last piece" : "To move";
  COLOURS.forEach((_, colour) => {
    const to_move = CASES[isFinished ? 1 - colour : colour];
    byId(`to-move-${colour}`).setAttribute("aria-pressed", position?.to_move === to_move);
    setAction(`to-move-${colour}`, isOpen && (() => edit({ to_move })));
  });
}

setAction("editor-clear", () => edit({ board: EMPTY_BOARD }));
setAction("editor-cancel", () => (current().origin ? go(current().origin.state) : openTab()));

export function prepare(state) {
  showTurnButtons({});
  setAction("editor-undo", state.past.length > 0 && undo);
  setAction("editor-done", () => inTurn(explore, { needsGame: true }));
  showMessage({ headline: "Asking the table…" });
  draw(state);
}

/** The turn `isOpen` if either colour could be to move. Only then does the reader have to say. */
export async function load({ board, to_move }, signal) {
  const turns = turnByCounts(board) ? [turnByCounts(board)] : CASES;
  const refusal = (error) => (error instanceof Refusal ? error : Promise.reject(error));
  const answers = await Promise.all(turns.map((turn) => askPosition({ board, to_move: turn }, [], signal).catch(refusal)));
  const legal = answers.filter((answer) => !(answer instanceof Refusal));
  if (!legal.length) return { fault: answers[0] };
  const { zones } = legal[0];
  const isOpen = legal.length > 1;
  return { zones, isOpen, isFinished: zones.length > 0, position: isOpen ? legal.find((each) => each.to_move === to_move) : legal[0] };
}

function message({ fault, position, isFinished }) {
  if (fault) return { headline: "Impossible board", detail: `${sentence(fault.message)}.`, tone: "bad" };
  if (position && isOver(position)) return { headline: verdict(position), detail: situation(position) };
  if (position) return { headline: verdict(position), detail: `${situation(position)} The best move is ${position.moves[0].move}.` };
  if (isFinished) return { headline: "A zone is complete", detail: "Who placed the last piece? That player has won. Say it below." };
  return { headline: "Who is to move?", detail: "Both colours have the same number of pieces, so say below whose turn it is." };
}

export function show(game, state) {
  const inHand = () => pickedShape() && { detail: `Click a cell for the ${SHAPES[pickedShape()]}. To put it down, click it again.`, tone: "" };
  draw(state, { zones: game.zones, mover: game.position?.mover, faulty: game.fault?.cells });
  showTurnButtons(game);
  showMessage(() => ({ ...message(game), ...inHand() }));
  if (!game.position) setAction("editor-done", null);
}
