// The board and the two trays. They show what they are given and report what is clicked.

import { byId, html, svg } from "./dom.js";
import { CELL_NAMES, EMPTY_QFEN, PLAYERS, SHAPES, cellOf, letterOf, result, sideOf } from "./words.js";

const ARROWS = { ArrowLeft: [0, -1], ArrowRight: [0, 1], ArrowUp: [-1, 0], ArrowDown: [1, 0] };

/**
 * position: qfen, remaining, zones, side_to_move and moves, as the API gives them
 * lastMove: the move to mark
 * sides:    whose pieces may be picked
 * hints:    whether legal cells show their results
 * onCell:   called with the move that a click stands for, and the picked piece's letter
 */
let view;
let picked = "A";

function piece(letter, extraClass = "") {
  const attributes = { class: `side-${sideOf(letter)} ${extraClass}`, "aria-hidden": true };
  return svg("svg", attributes, svg("use", { href: `#shape-${letter.toUpperCase()}` }));
}

const moveTo = (index) => picked.toUpperCase() + CELL_NAMES[index];
const legalMove = (name) => view.position.moves.find(({ move }) => move === name);
const canPick = (letter) => view.sides.includes(sideOf(letter)) && view.position.remaining.includes(letter);

function stepFocus(event, index) {
  if (!(event.key in ARROWS)) return;
  event.preventDefault();
  const [down, right] = ARROWS[event.key];
  cells[4 * (((index >> 2) + down) & 3) + ((index + right) & 3)].focus();
}

const cells = CELL_NAMES.map((name, index) =>
  html("button", {
    "data-name": name,
    tabindex: index ? -1 : 0,
    onclick: () => canPick(picked) && view.onCell(moveTo(index), picked),
    onkeydown: (event) => stepFocus(event, index),
    onfocus: () => cells.forEach((cell, other) => (cell.tabIndex = other === index ? 0 : -1)),
    onpointermove: (event) => event.pointerType === "mouse" && preview(moveTo(index)),
    onpointerleave: () => preview(null),
  }),
);
for (const corner of [0, 2, 8, 10]) {
  byId("board").append(html("div", { class: "quadrant" }, ...[0, 1, 4, 5].map((step) => cells[corner + step])));
}

const slots = new Map();
for (const side of [0, 1]) {
  for (const shape of Object.keys(SHAPES)) {
    const letter = letterOf(shape, side);
    slots.set(letter, html("button", { "data-shape": shape, onclick: () => pick(letter) }));
    byId(`tray-${side}`).append(slots.get(letter));
  }
}

function drawCell(cell, index, letter) {
  const { position, lastMove, hints } = view;
  const legal = canPick(picked) && legalMove(moveTo(index));
  const classes = ["cell"];
  const notes = [];
  cell.replaceChildren();
  if (letter !== ".") {
    classes.push("filled");
    notes.push(`${PLAYERS[sideOf(letter)].toLowerCase()}'s ${SHAPES[letter.toUpperCase()]}`);
    cell.append(piece(letter));
  } else if (legal) {
    classes.push("legal");
    notes.push(`place ${SHAPES[picked.toUpperCase()]}`);
  } else notes.push("empty");
  if (legal && hints) {
    classes.push(legal.outcome, legal.plies === position.plies ? "best" : "");
    notes.push(result(legal).toLowerCase());
    cell.append(html("small", {}, `${legal.outcome} in`), html("b", {}, legal.plies));
  }
  if (lastMove && cellOf(lastMove) === index) {
    classes.push("last", cell.matches(".filled") ? "" : "arriving");
    notes.push("last move");
  }
  if (position.zones.flat().includes(index)) {
    classes.push("complete");
    notes.push("in the completed zone");
  }
  cell.className = classes.join(" ");
  cell.setAttribute("aria-label", `${CELL_NAMES[index]}: ${notes.join(", ")}`);
}

function draw() {
  const { qfen, remaining, side_to_move: mover } = view.position;
  [...qfen.replaceAll("/", "")].forEach((letter, index) => drawCell(cells[index], index, letter));
  for (const [letter, slot] of slots) {
    const left = [...remaining].filter((other) => other === letter);
    slot.replaceChildren(...left.map(() => piece(letter)));
    slot.tabIndex = canPick(letter) ? 0 : -1;
    slot.setAttribute("aria-label", `${SHAPES[letter.toUpperCase()]}, ${left.length} left`);
    slot.setAttribute("aria-disabled", !canPick(letter));
    slot.setAttribute("aria-pressed", canPick(letter) && letter === picked);
  }
  for (const side of [0, 1]) byId(`tray-${side}`).classList.toggle("to-move", side === mover && view.position.moves.length > 0);
}

function pick(letter) {
  if (!canPick(letter)) return;
  picked = letter;
  draw();
}

export const pickShape = (shape) => pick(letterOf(shape, sideOf(picked)));

/** Show a faint piece where a legal move would go, or nowhere. */
export function preview(move) {
  for (const cell of cells) {
    cell.classList.remove("preview");
    cell.querySelector(".ghost")?.remove();
  }
  if (!move || !view.sides.length || !legalMove(move)) return;
  cells[cellOf(move)].classList.add("preview");
  cells[cellOf(move)].append(piece(letterOf(move[0], view.position.side_to_move), "ghost"));
}

export function showBoard({ position = {}, sides = [], ...rest } = {}) {
  view = { position: { qfen: EMPTY_QFEN, remaining: "", zones: [], moves: [], ...position }, sides, ...rest };
  const { moves, side_to_move: mover } = view.position;
  if (moves.length && sides.length) {
    // With hints, offer the best move's shape. Without, the choice must not give it away.
    const shapes = moves.map(({ move }) => move[0]);
    const kept = shapes.includes(picked.toUpperCase()) ? picked.toUpperCase() : shapes.toSorted()[0];
    picked = letterOf(view.hints ? shapes[0] : kept, mover);
  }
  draw();
}

showBoard();
