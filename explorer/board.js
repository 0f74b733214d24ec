// The board. It shows a tab's view, and reports clicks and dropped pieces.
//
// A click plays the piece in hand. With none, it plays the shape that the cell shows. No cell shows another shape.

import { byId, html } from "./dom.js";
import { CELL_NAMES, SHAPES } from "./game/data.js";
import { COLOURS, cellOf, cellsOf, colourOf, letterOf } from "./game/notation.js";
import { piece } from "./piece.js";
import { isPressOnPiece, mayPlay } from "./trays.js";
import { result } from "./words.js";

const LEAST_DRAG_PX = 10;
const ARROWS = { ArrowLeft: [0, -1], ArrowRight: [0, 1], ArrowUp: [-1, 0], ArrowDown: [1, 0] };
const MARKS = { last: "last move", complete: "in the completed zone", faulty: "part of the problem" };

/**
 * position:  board, mover, zones and moves
 * colours:   whose pieces may be played
 * onCell:    called with a cell's name, the letter in hand, and the letter that the cell shows as advice
 * you:       the reader's colour, if they play one
 * near:      the colour whose tray is at the bottom
 * lastMove:  the move to ring
 * hints:     whether legal cells show their results
 * suggested: moves to show as faint pieces
 * faulty:    indices of cells to mark as impossible
 * isEndless: whether the trays never run out
 * wrongTray: what to say when the other colour's piece is picked, if not the usual words
 * picked:    the letter of the piece in hand
 * isRefused: whether that piece may not be played
 */
let view;
let hovered = null;

/** The pointer's last press, if that was on a piece in a tray. */
let pressOnPiece = null;

/** Whether a move is with the piece in hand. With none in hand, every move is. */
function fitsTheHand(move) {
  return !view.picked || (!view.isRefused && letterOf(move[0], view.position.mover) === view.picked);
}

/** The move on a cell with the piece in hand, or with none the cell's best. */
const moveOn = (name) => view.position.moves.find(({ move }) => move.endsWith(name) && fitsTheHand(move));

const suggestedOn = (name) => view.suggested.find((move) => move.endsWith(name) && fitsTheHand(move));

const ghostOn = (name) => (hovered?.endsWith(name) ? hovered : suggestedOn(name));

function clickCell(name) {
  if (view.isRefused) return;
  const advice = ghostOn(name) ?? (view.hints ? moveOn(name)?.move : undefined);
  view.onCell(name, view.picked, advice && letterOf(advice[0], view.position.mover));
}

const cells = CELL_NAMES.map((name, index) =>
  html("button", {
    "data-name": name,
    tabindex: index ? -1 : 0,
    // The first click of a double click has used the piece in hand, and the second must not undo that.
    // Nor is a press on a piece a click on a cell, wherever it ends.
    onclick: ({ detail }) => {
      if (detail === 0 || (detail === 1 && !pressOnPiece)) clickCell(name);
    },
    // A list shows its move for as long as it has the focus, and the click must find that move.
    onmousedown: (event) => {
      if (!view.picked && hovered?.endsWith(name)) event.preventDefault();
    },
    onfocus: ({ target }) => {
      for (const cell of cells) cell.tabIndex = cell === target ? 0 : -1;
    },
    onpointermove: ({ pointerType }) => pointerType === "mouse" && preview(view.picked && moveOn(name)?.move),
    onpointerleave: ({ pointerType }) => pointerType === "mouse" && preview(null),
  }),
);
for (const corner of [0, 2, 8, 10]) {
  byId("board").append(
    html("div", { class: "quadrant" }, ...[0, 1, 4, 5].map((step) => cells[corner + step])),
  );
}

addEventListener("pointerdown", (event) => {
  pressOnPiece = isPressOnPiece(event) ? event : null;
});
addEventListener("pointerup", ({ clientX, clientY }) => {
  if (!pressOnPiece || !view.picked) return;
  // A longer message may push the board beneath a pointer that has not moved. That is no drag.
  const distance = Math.hypot(clientX - pressOnPiece.clientX, clientY - pressOnPiece.clientY);
  const name = document.elementFromPoint(clientX, clientY)?.dataset.name;
  if (name && distance >= LEAST_DRAG_PX) clickCell(name);
});

/** A move's result. With no piece in hand, it also shows the shape that has that result. */
function hint({ move, outcome, plies }) {
  const shape = view.picked ? [] : [piece(letterOf(move[0], view.position.mover), "hint")];
  return [html("small", {}, `${outcome} in`), html("b", {}, plies), ...shape];
}

function drawCell(cell, name, letter) {
  const { position, lastMove, hints, faulty, picked } = view;
  const legal = (picked || hints) && moveOn(name);
  const suggestion = suggestedOn(name);
  const ghost = ghostOn(name);
  const classes = {
    filled: letter !== ".",
    legal,
    [legal?.outcome]: legal && hints && !ghost,
    best: legal && hints && legal.plies === position.plies,
    suggested: suggestion,
    last: lastMove?.endsWith(name),
    complete: position.zones.flat().includes(cellOf(name)),
    faulty: faulty.includes(cellOf(name)),
  };
  const kinds = Object.keys(classes).filter((kind) => classes[kind]);
  cell.className = ["cell", ...kinds].join(" ");

  const notes = [
    letter === "." ? "empty" : `${COLOURS[colourOf(letter)].toLowerCase()} ${SHAPES[letter.toUpperCase()]}`,
  ];
  if (legal && hints) notes.push(`${SHAPES[legal.move[0]]} here: ${result(legal).toLowerCase()}`);
  if (suggestion) notes.push(`suggested: ${SHAPES[suggestion[0]]}`);
  notes.push(...kinds.flatMap((kind) => MARKS[kind] ?? []));
  cell.setAttribute("aria-label", `${name}: ${notes.join(", ")}`);

  if (letter !== ".") cell.replaceChildren(piece(letter));
  else if (ghost) cell.replaceChildren(piece(letterOf(ghost[0], position.mover), "ghost"));
  else if (legal && hints) cell.replaceChildren(...hint(legal));
  else cell.replaceChildren();
}

function drawCells() {
  for (const [index, letter] of cellsOf(view.position.board).entries())
    drawCell(cells[index], CELL_NAMES[index], letter);
}

/** A tab's view, with what the hand adds to it. */
export function withHand(tabsView, { picked, reply, pasteError }) {
  const isRefused = Boolean(picked) && !mayPlay(tabsView, picked);
  return { suggested: [], faulty: (reply ?? pasteError)?.cells ?? [], ...tabsView, picked, isRefused };
}

export function drawBoard(nextView) {
  view = nextView;
  hovered = null;
  drawCells();
}

/** Show a faint piece where a move would go, or nowhere. */
export function preview(move) {
  const shown = move && fitsTheHand(move) ? move : null;
  if (shown === hovered) return;
  hovered = shown;
  drawCells();
}

/** Move the focus across the board by an arrow key, and say whether it was one. */
export function stepFocus(key) {
  if (!(key in ARROWS)) return false;
  const index = cells.indexOf(document.activeElement);
  const [down, right] = ARROWS[key];
  cells[4 * (((index >> 2) + down) & 3) + ((index + right) & 3)].focus({ preventScroll: true });
  return true;
}
