// The editor: any pieces on any cells, as on a real table. The API says whether a game can get there.
// It only edits. A board `isDraft` from its first change until the reader explores it or cancels.

import { Refusal, askPosition } from "./api.js";
import { dropPick, pickedShape, showBoard } from "./board.js";
import { byId, setAction } from "./dom.js";
import { go, inTurn, shownGame } from "./flow.js";
import { showMessage } from "./message.js";
import { current, editorOn, isSameBoard, page, stateAfterSwitch, stateOfTab } from "./state.js";
import { CASES, COLOURS, EMPTY_BOARD, SHAPES, boardOf, cellOf, cellsOf, isOver, pieceCounts, sentence, situation, turnByCounts, verdict } from "./words.js";

/** A new board forgets whose turn it was, because that answer was for the old board. */
function edit({ board = current().board, to_move }) {
  if (!isSameBoard(current(), { board, to_move })) go({ ...editorOn(current().rules, { board, to_move }), isDraft: true });
}

function undo() {
  const { past } = current();
  const { board, to_move } = past.at(-1);
  go({ ...current(), board, to_move, past: past.slice(0, -1), isDraft: true });
}

/** Open the editor on the board that the reader is looking at. */
export function editShownBoard() {
  const open = ({ position: { board, to_move }, you = current().near }) => {
    const editor = editorOn(current().rules, { board, to_move });
    go({ ...editor, near: you, origin: { state: current(), board, to_move }, isDraft: false });
  };
  inTurn(open, { needsGame: true });
}

/** The Editor tab goes on with a half-copied board, if there is one. */
export function openEditor() {
  if (current().mode === "setup") return;
  const editor = stateOfTab(current().rules, "setup");
  const isHalfCopied = editor.isDraft && editor.board !== EMPTY_BOARD;
  if (shownGame() && !isHalfCopied) editShownBoard();
  else go({ ...editor, origin: current().link ? undefined : { state: current() } });
}

function leaveFor(state) {
  page.kept.editor = { ...current(), isDraft: false }; // After Back, it is a draft again.
  go(state);
}

/** The state that the editor was opened from. If the rules have changed since, the same tab under these rules. */
function wayBack() {
  const { rules, origin } = current();
  return origin?.state.rules === rules ? origin.state : stateAfterSwitch(rules, origin?.state.mode ?? "explore");
}

/** An unchanged board goes back to the game that it came from, with all its moves. */
function explore({ position }) {
  if (!position) return;
  const { rules, origin } = current();
  const isUnchanged = origin?.state.mode === "explore" && origin.state.rules === rules && isSameBoard(origin, position);
  leaveFor(isUnchanged ? origin.state : { rules, mode: "explore", board: position.board, to_move: position.to_move, moves: [] });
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
function showTurnButtons({ position, choices = [], isFinished = false }) {
  byId("to-move").textContent = isFinished ? "Last piece" : "To move";
  COLOURS.forEach((_, colour) => {
    const to_move = CASES[isFinished ? 1 - colour : colour];
    byId(`to-move-${colour}`).setAttribute("aria-pressed", position?.to_move === to_move);
    setAction(`to-move-${colour}`, choices.includes(to_move) && (() => edit({ to_move })));
  });
}

setAction("editor-clear", () => edit({ board: EMPTY_BOARD }));
setAction("editor-cancel", () => leaveFor(wayBack()));

export function prepare(state) {
  showTurnButtons({});
  setAction("editor-undo", state.past.length > 0 && undo);
  setAction("editor-done", () => inTurn(explore, { needsGame: true }));
  showMessage({ headline: "Asking the table…" });
  draw(state);
}

/** The reader has `choices` of who is to move if either colour could be, or if a link named the wrong one. */
export async function load({ board, to_move }, signal) {
  const turns = turnByCounts(board) ? [turnByCounts(board)] : CASES;
  const refusal = (error) => (error instanceof Refusal ? error : Promise.reject(error));
  const answers = await Promise.all(turns.map((turn) => askPosition({ board, to_move: turn }, [], signal).catch(refusal)));
  const legal = answers.filter((answer) => !(answer instanceof Refusal));
  if (!legal.length) return { fault: answers[0] };
  const { zones } = legal[0];
  const possible = legal.map((each) => each.to_move);
  const wrongTurn = to_move && !possible.includes(to_move) ? { board, to_move } : undefined;
  const isDecided = legal.length === 1 && !wrongTurn;
  const position = isDecided ? legal[0] : legal.find((each) => each.to_move === to_move);
  return { zones, isFinished: zones.length > 0, position, wrongTurn, choices: isDecided ? [] : possible };
}

function contradiction({ board, to_move }) {
  const [ivory, orange] = pieceCounts(board);
  const named = COLOURS[CASES.indexOf(to_move)].toLowerCase();
  const detail = `It cannot be ${named}'s turn with these pieces: ivory has ${ivory} and orange has ${orange}. Add any missing piece, or choose below.`;
  return { headline: "The turn contradicts the pieces", detail, tone: "bad" };
}

function message({ fault, position, isFinished, wrongTurn }) {
  if (wrongTurn) return contradiction(wrongTurn);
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
