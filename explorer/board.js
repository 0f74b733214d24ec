// The board and the two trays. They show a tab's view and the piece in hand, and they report clicks.

import { byId, html, svg } from "./dom.js";
import { CELL_NAMES, SHAPES } from "./game/data.js";
import { COLOURS, cellOf, cellsOf, colourOf, letterOf } from "./game/notation.js";
import { hold, say } from "./store.js";
import { namesFor, result } from "./words.js";

const ARROWS = { ArrowLeft: [0, -1], ArrowRight: [0, 1], ArrowUp: [-1, 0], ArrowDown: [1, 0] };
const MARKS = { last: "last move", complete: "in the completed zone", faulty: "part of the problem" };

/**
 * position:  board, mover, zones and moves
 * colours:   whose pieces may be picked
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
 * refused:   or the letter of a piece that the reader has reached for, but may not play
 */
let view;
let hovered = null;

export function piece(letter, extraClass = "") {
  const attributes = { class: `colour-${colourOf(letter)} ${extraClass}`, "aria-hidden": true };
  return svg("svg", attributes, svg("use", { href: `#quantik-${letter.toUpperCase()}` }));
}

const countOn = (board, letter) => cellsOf(board).filter((other) => other === letter).length;
const piecesLeft = (letter) => (view.isEndless ? 1 : 2 - countOn(view.position.board, letter));

const canPick = (letter) => view.colours.includes(colourOf(letter)) && piecesLeft(letter) > 0;

/** The move on a cell with the piece in hand, or with none the cell's best. */
function moveOn(name) {
  const { position, picked } = view;
  if (picked && colourOf(picked) !== position.mover) return undefined;
  return position.moves.find(
    ({ move }) => move.endsWith(name) && (!picked || move[0] === picked.toUpperCase()),
  );
}

const suggestedOn = (name) => view.suggested.find((move) => move.endsWith(name));

function clickCell(name) {
  if (view.refused) return say(whyNot(view.refused));
  const advice = suggestedOn(name) ?? (view.hints ? moveOn(name)?.move : undefined);
  view.onCell(name, view.picked, advice && letterOf(advice[0], view.position.mover));
}

const cells = CELL_NAMES.map((name, index) =>
  html("button", {
    "data-name": name,
    tabindex: index ? -1 : 0,
    // The first click of a double click has used the piece in hand, and the second must not undo that.
    onclick: ({ detail }) => detail > 1 || clickCell(name),
    onfocus: ({ target }) => {
      for (const cell of cells) cell.tabIndex = cell === target ? 0 : -1;
    },
    onpointermove: ({ pointerType }) => pointerType === "mouse" && preview(view.picked && moveOn(name)?.move),
    onpointerleave: () => preview(null),
  }),
);
for (const corner of [0, 2, 8, 10]) {
  byId("board").append(
    html("div", { class: "quadrant" }, ...[0, 1, 4, 5].map((step) => cells[corner + step])),
  );
}

const slots = new Map();
for (const letter of "ABCDabcd") {
  slots.set(letter, html("button", { "data-shape": letter.toUpperCase(), onclick: () => pick(letter) }));
  byId(`tray-${colourOf(letter)}`).append(slots.get(letter));
}

/** A move's result. With no piece in hand, it also shows the shape that has that result. */
function hint({ move, outcome, plies }) {
  const shape = view.picked ? [] : [piece(letterOf(move[0], view.position.mover), "hint")];
  return [html("small", {}, `${outcome} in`), html("b", {}, plies), ...shape];
}

function drawCell(cell, name, letter) {
  const { position, lastMove, hints, faulty, picked } = view;
  const legal = (picked || hints) && moveOn(name);
  const suggestion = suggestedOn(name);
  const ghost = hovered?.endsWith(name) ? hovered : suggestion;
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

function drawTrays() {
  const { position, you, near, picked } = view;
  for (const [letter, slot] of slots) {
    const left = piecesLeft(letter);
    slot.replaceChildren(...Array.from({ length: left }, () => piece(letter)));
    slot.tabIndex = canPick(letter) ? 0 : -1;
    slot.setAttribute("aria-label", `${SHAPES[letter.toUpperCase()]}, ${left} left`);
    slot.setAttribute("aria-pressed", letter === picked);
  }
  for (const [colour, name] of namesFor(you).entries()) {
    const tray = byId(`tray-${colour}`);
    tray.firstElementChild.textContent = name;
    tray.classList.toggle("to-move", colour === position.mover && position.moves.length > 0);
    tray.classList.toggle("near", colour === near);
  }
}

/** The piece in hand, if the colour `mover` may play it on this board. */
export function playable(picked, { board, mover }) {
  const isOwn = picked && colourOf(picked) === mover;
  return isOwn && countOn(board, picked) < 2 ? picked : null;
}

export function drawBoard(tabsView, { picked, reply, pasteError }) {
  view = { suggested: [], faulty: (reply ?? pasteError)?.cells ?? [], ...tabsView };
  view.picked = picked && canPick(picked) ? picked : null;
  view.refused = picked && !view.picked && view.colours.length ? picked : null;
  hovered = null;
  drawCells();
  drawTrays();
}

/** Show a faint piece where a move would go, or nowhere. */
export function preview(move) {
  if ((move || null) === hovered) return;
  hovered = move || null;
  drawCells();
}

function whyNot(letter) {
  if (view.colours.includes(colourOf(letter)))
    return `No ${SHAPES[letter.toUpperCase()]} is left. Pick another shape.`;
  const tray = view.you === undefined ? `${COLOURS[view.colours[0]].toLowerCase()}'s` : "your own";
  return view.wrongTray ?? `Pick a shape from ${tray} tray.`;
}

/** Picking the piece in hand puts it down. A refused piece is remembered, so that the next click plays no other. */
function pick(letter) {
  if (letter === view.picked) {
    const detail = `You have put the ${SHAPES[letter.toUpperCase()]} down. A click plays the shape that a cell shows.`;
    hold({ picked: null, reply: view.hints ? { detail } : null });
  } else if (canPick(letter)) {
    hold({ picked: letter });
  } else if (view.colours.length) {
    hold({ picked: letter, reply: { detail: whyNot(letter), tone: "bad" } });
  }
}

/** Where either colour may be picked, asking for the same shape again gives the other colour's. */
export function pickShape(shape) {
  const letters = view.colours.map((colour) => letterOf(shape, colour));
  const letter = letters.find((each) => canPick(each) && each !== view.picked) ?? letters[0];
  if (letter && letter !== view.picked) pick(letter);
}

/** Move the focus across the board by an arrow key, and say whether it was one. */
export function stepFocus(key) {
  if (!(key in ARROWS)) return false;
  const index = cells.indexOf(document.activeElement);
  const [down, right] = ARROWS[key];
  cells[4 * (((index >> 2) + down) & 3) + ((index + right) & 3)].focus();
  return true;
}
