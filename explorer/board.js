// The board and the two trays. They show what they are given, hold the piece in hand, and report clicks.

import { byId, html, svg } from "./dom.js";
import { clearReply, showReply } from "./message.js";
import { CELL_NAMES, COLOURS, EMPTY_BOARD, SHAPES, cellOf, cellsOf, colourOf, letterOf, namesFor, result } from "./words.js";

const ARROWS = { ArrowLeft: [0, -1], ArrowRight: [0, 1], ArrowUp: [-1, 0], ArrowDown: [1, 0] };
const NOTHING = { board: EMPTY_BOARD, remaining: "", zones: [], moves: [] };

/**
 * position:  board, remaining, zones, mover and moves, as `askPosition` gives them
 * you:       the reader's colour, if they play one
 * near:      the colour whose tray is at the bottom; by default the reader's, or ivory
 * colours:   a function: whose pieces may be picked just now
 * lastMove:  the move to ring
 * hints:     whether legal cells show their results
 * suggested: moves to show as faint pieces
 * faulty:    indices of cells to mark as impossible
 * wrongTray: what to say when the other colour's piece is picked, if not the usual words
 * onCell:    called with a cell's name and the piece in hand, if any
 */
let view;
let picked = null;
let hovered = null;

export function piece(letter, extraClass = "") {
  const attributes = { class: `colour-${colourOf(letter)} ${extraClass}`, "aria-hidden": true };
  return svg("svg", attributes, svg("use", { href: `#shape-${letter.toUpperCase()}` }));
}

const canPick = (letter) => view.colours().includes(colourOf(letter)) && view.position.remaining.includes(letter);

/** The move on a cell with the piece in hand, or with none the cell's best. */
function moveOn(name) {
  const { moves, mover } = view.position;
  if (picked && colourOf(picked) !== mover) return undefined;
  return moves.find(({ move }) => move.endsWith(name) && (!picked || move[0] === picked.toUpperCase()));
}

/** The faint piece on a cell, which a click plays if the hand is empty. */
function suggestedOn(name) {
  const move = view.suggested.find((each) => each.endsWith(name));
  return move && letterOf(move[0], view.position.mover);
}

const cells = CELL_NAMES.map((name, index) =>
  html("button", {
    "data-name": name,
    tabindex: index ? -1 : 0,
    // The first click of a double click has used the piece in hand, and the second must not undo that.
    onclick: ({ detail }) => detail > 1 || view.onCell(name, picked ?? suggestedOn(name)),
    onfocus: () => cells.forEach((cell, other) => (cell.tabIndex = other === index ? 0 : -1)),
    onpointermove: ({ pointerType }) => pointerType === "mouse" && preview(picked && moveOn(name)?.move),
    onpointerleave: () => preview(null),
  }),
);
for (const corner of [0, 2, 8, 10]) {
  byId("board").append(html("div", { class: "quadrant" }, ...[0, 1, 4, 5].map((step) => cells[corner + step])));
}

const slots = new Map();
for (const letter of "ABCDabcd") {
  slots.set(letter, html("button", { "data-shape": letter.toUpperCase(), onclick: () => pick(letter) }));
  byId(`tray-${colourOf(letter)}`).append(slots.get(letter));
}

/** A move's result. With no piece in hand, it also shows the shape that has that result. */
function hint({ move, outcome, plies }) {
  const shape = picked ? [] : [piece(letterOf(move[0], view.position.mover), "hint")];
  return [html("small", {}, `${outcome} in`), html("b", {}, plies), ...shape];
}

function drawCell(cell, name, letter) {
  const { position, lastMove, hints, suggested, faulty } = view;
  const legal = (picked || hints) && moveOn(name);
  const suggestion = suggested.find((move) => move.endsWith(name));
  const ghost = hovered?.endsWith(name) ? hovered : suggestion;
  const notes = [letter === "." ? "empty" : `${COLOURS[colourOf(letter)].toLowerCase()} ${SHAPES[letter.toUpperCase()]}`];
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
  if (legal && hints) notes.push(`${SHAPES[legal.move[0]]} here: ${result(legal).toLowerCase()}`);
  if (suggestion) notes.push(`suggested: ${SHAPES[suggestion[0]]}`);
  const remarks = { last: "last move", complete: "in the completed zone", faulty: "part of the problem" };
  notes.push(...Object.keys(remarks).filter((kind) => classes[kind]).map((kind) => remarks[kind]));
  cell.className = ["cell", ...Object.keys(classes).filter((kind) => classes[kind])].join(" ");
  cell.setAttribute("aria-label", `${name}: ${notes.join(", ")}`);

  if (letter !== ".") cell.replaceChildren(piece(letter));
  else if (ghost) cell.replaceChildren(piece(letterOf(ghost[0], position.mover), "ghost"));
  else if (legal && hints) cell.replaceChildren(...hint(legal));
  else cell.replaceChildren();
}

function draw() {
  const { position, you, near = you ?? 0 } = view;
  cellsOf(position.board).forEach((letter, index) => drawCell(cells[index], CELL_NAMES[index], letter));
  for (const [letter, slot] of slots) {
    const left = [...position.remaining].filter((other) => other === letter);
    slot.replaceChildren(...left.map(() => piece(letter)));
    slot.tabIndex = canPick(letter) ? 0 : -1;
    slot.setAttribute("aria-label", `${SHAPES[letter.toUpperCase()]}, ${left.length} left`);
    slot.setAttribute("aria-pressed", letter === picked);
  }
  namesFor(you).forEach((name, colour) => {
    const tray = byId(`tray-${colour}`);
    tray.firstElementChild.textContent = name;
    tray.classList.toggle("to-move", colour === position.mover && position.moves.length > 0);
    tray.classList.toggle("near", colour === near);
  });
}

export const pickedShape = () => picked?.toUpperCase();

/**
 * Picking the piece in hand puts it down. So does a piece that cannot be picked, so that the next click does not
 * place an earlier choice.
 */
function pick(letter) {
  picked = canPick(letter) && letter !== picked ? letter : null;
  hovered = null;
  clearReply();
  if (!canPick(letter) && view.colours().length) {
    const isOwn = view.colours().includes(colourOf(letter));
    const tray = view.you === undefined ? `${COLOURS[view.colours()[0]].toLowerCase()}'s` : "your own";
    showReply(isOwn ? `No ${SHAPES[letter.toUpperCase()]} is left. Pick another shape.` : (view.wrongTray ?? `Pick a shape from ${tray} tray.`));
  }
  draw();
}

/** Where either colour may be picked, asking for the same shape again gives the other colour's. */
export function pickShape(shape) {
  const letters = view.colours().map((colour) => letterOf(shape, colour));
  const letter = letters.find((each) => canPick(each) && each !== picked) ?? letters[0];
  if (letter && letter !== picked) pick(letter);
}

export function dropPick() {
  picked = hovered = null;
  clearReply();
  draw();
}

/** Show a faint piece where a move would go, or nowhere. */
export function preview(move) {
  if ((move || null) === hovered) return;
  hovered = move || null;
  draw();
}

export function suggest(moves) {
  view.suggested = moves;
  dropPick();
}

/** Move the focus across the board by an arrow key, and say whether it was one. */
export function stepFocus(key) {
  if (!(key in ARROWS)) return false;
  const index = cells.indexOf(document.activeElement);
  const [down, right] = ARROWS[key];
  cells[4 * (((index >> 2) + down) & 3) + ((index + right) & 3)].focus();
  return true;
}

export function showBoard({ position, ...rest }) {
  view = { colours: () => [], suggested: [], faulty: [], onCell() {}, ...rest, position: { ...NOTHING, ...position } };
  hovered = null;
  if (picked && !canPick(picked)) picked = null;
  draw();
}

showBoard({});
