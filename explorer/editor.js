// The editor: any pieces on any cells, as on a real table. It only edits.
// A board `isDraft` from its first change until the reader explores it or cancels.

import { byId, setAction } from "./dom.js";
import { SHAPES } from "./game/data.js";
import { explainBoard } from "./game/faults.js";
import {
  COLOURS,
  cellOf,
  cellsOf,
  EMPTY_BOARD,
  moverByCounts,
  pieceCounts,
  withLetter,
} from "./game/notation.js";
import { isPossible, positionAfter, positionOf } from "./game/positions.js";
import { dropsGame, replaceGame } from "./replacing.js";
import {
  gameOf,
  hasDraft,
  inEditor,
  isSameBoard,
  onOwnTab,
  onTab,
  startOf,
  withEditor,
  withGame,
} from "./state.js";
import { go, say } from "./store.js";
import { sentence, situation, verdict } from "./words.js";

/** The Editor tab opens on the board in the `view`, unless that is empty or the reader has an unfinished board. */
export function open(state, view) {
  if (state.tab === "setup") return;
  if (hasDraft(state)) {
    go(inEditor(state, state.editor), { note: "This is your unfinished board. Press Cancel to drop it." });
  } else if (view.position.board === EMPTY_BOARD && state.editor.board !== EMPTY_BOARD) {
    go(inEditor(state, state.editor), {
      note: "This is the editor's last board. Press Clear for an empty one.",
    });
  } else {
    go(inEditor(state, view.position, { near: view.near, isDraft: false }));
  }
}

/** A new board forgets whose turn it was, because that answer was for the old board. */
function edit(state, board, mover = null) {
  const isChanged = !isSameBoard(state.editor, { board, mover });
  go(isChanged ? inEditor(state, { board, mover }, { isDraft: true }) : state);
}

function undo(state) {
  const { past } = state.editor;
  go(withEditor(state, { ...past.at(-1), past: past.slice(0, -1), isDraft: true }));
}

/** If Explore already shows this board, its game keeps all its moves. */
function explore(state, { board, mover }) {
  const back = onTab(withEditor(state, { isDraft: false }), "explore");
  const { moves, at } = gameOf(back);
  const isShown = isSameBoard(positionAfter(startOf(back), moves.slice(0, at)), { board, mover });
  const next = isShown ? back : withGame(onOwnTab(back, "explore"), { board, mover, moves: [], at: 0 });
  if (dropsGame(next)) go(onOwnTab(state, "explore")); // One Back then shows the game, and a second the editor.
  replaceGame(next);
}

/** The reader has `choices` of who is to move if either colour could be, or if a link named the wrong one. */
function judge(rules, { board, mover }) {
  const byCounts = moverByCounts(board);
  const starts = (byCounts === null ? [0, 1] : [byCounts]).map((colour) => ({ rules, board, mover: colour }));
  const legal = starts.filter(isPossible).map(positionOf);
  if (!legal.length) return { fault: explainBoard(starts[0]), zones: [], choices: [] };
  const possible = legal.map((each) => each.mover);
  const isWrongTurn = mover !== null && !possible.includes(mover);
  const isDecided = legal.length === 1 && !isWrongTurn;
  const position = isDecided ? legal[0] : legal.find((each) => each.mover === mover);
  const isFinished = legal.every((each) => each.isOver);
  // With equal counts, the turn is wrong for another reason.
  const fault = isWrongTurn && byCounts === null ? explainBoard({ rules, board, mover }) : undefined;
  return {
    position,
    fault,
    isWrongTurn,
    isFinished,
    zones: legal[0].zones,
    choices: isDecided ? [] : possible,
  };
}

/** On a finished board, the buttons name the colour that placed the last piece, which is not the one to move. */
function drawTurnButtons(state, { position, choices, isFinished }) {
  byId("to-move").textContent = isFinished ? "Last piece" : "To move";
  for (const colour of [0, 1]) {
    const mover = isFinished ? 1 - colour : colour;
    byId(`to-move-${colour}`).setAttribute("aria-pressed", position?.mover === mover);
    setAction(`to-move-${colour}`, choices.includes(mover) && (() => edit(state, state.editor.board, mover)));
  }
}

function contradiction({ board, mover }, fault) {
  const [ivory, orange] = pieceCounts(board);
  const counts = `ivory has ${ivory} and orange has ${orange}`;
  const detail = fault
    ? `${sentence(fault.message)}. Correct the board, or choose below.`
    : `It cannot be ${COLOURS[mover].toLowerCase()}'s turn with these pieces: ${counts}. Add any missing piece, or choose below.`;
  return { headline: "The turn contradicts the pieces", detail, tone: "bad" };
}

function messageFor(editor, { fault, position, zones, isWrongTurn, isFinished }) {
  if (isWrongTurn) return contradiction(editor, fault);
  if (fault) return { headline: "Impossible board", detail: `${sentence(fault.message)}.`, tone: "bad" };
  if (position) {
    const best = position.isOver ? "" : ` The best move is ${position.moves[0].move}.`;
    return { headline: verdict(position), detail: situation(position) + best };
  }
  if (isFinished) {
    return {
      headline: zones.length ? "A zone is complete" : "No move is left",
      detail: "Who placed the last piece? That player has won. Say it below.",
    };
  }
  return {
    headline: "Who is to move?",
    detail: "Both colours have the same number of pieces, so say below whose turn it is.",
  };
}

export function draw(state, { picked }) {
  const { board, past, near, from } = state.editor;
  const judged = judge(state.rules, state.editor);
  const { position, zones, fault } = judged;
  drawTurnButtons(state, judged);
  setAction("editor-done", position && (() => explore(state, position)));
  setAction("editor-undo", past.length > 0 && (() => undo(state)));
  setAction("editor-clear", () => edit(state, EMPTY_BOARD));
  setAction("editor-cancel", () =>
    go(onTab(inEditor(state, { board: EMPTY_BOARD, mover: null }, { isDraft: false }), from)),
  );

  function onCell(name, letter, advised) {
    if (letter || cellsOf(board)[cellOf(name)] !== ".")
      edit(state, withLetter(board, cellOf(name), letter ?? "."));
    else if (advised) say("The faint piece is the best move. To play on, press “Explore it”.", { tone: "" });
    else say("Pick a piece from either tray first, then a cell.");
  }

  const message = messageFor(state.editor, judged);
  const howToPlace = picked && `Click a cell for the ${SHAPES[picked.toUpperCase()]}.`;
  return {
    view: {
      position: { board, zones, mover: position?.mover, moves: [] },
      near,
      colours: [0, 1],
      isEndless: true, // The board's own faults are marked instead.
      faulty: fault?.cells ?? [],
      suggested: position && !position.isOver && !picked ? [position.moves[0].move] : [],
      onCell,
    },
    message: picked ? { headline: message.headline, detail: howToPlace } : message,
  };
}
