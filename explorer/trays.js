// The two trays, and the piece in hand.
//
// A press on a piece always picks it, even if it may not be played. The piece in hand is always marked in its tray.

import { byId, html } from "./dom.js";
import { SHAPES } from "./game/data.js";
import { COLOURS, cellsOf, colourOf, letterOf } from "./game/notation.js";
import { piece } from "./piece.js";
import { hold } from "./store.js";
import { namesFor } from "./words.js";

/** The view that is drawn. board.js lists its fields. */
let shown;

export const putDown = () => hold({ picked: null });

const pick = (letter) => hold({ picked: letter });

/** A piece is picked as soon as it is pressed, so that it can be dragged. */
export const isPressOnPiece = ({ button, target }) => button === 0 && target.matches("[data-shape]");

const slots = new Map();
for (const letter of "ABCDabcd") {
  const slot = html("button", {
    "data-shape": letter.toUpperCase(),
    onpointerdown: (event) => {
      if (isPressOnPiece(event)) pick(letter);
    },
    // The keyboard and screen readers send only a click. After a pointer's press, the page is already drawn.
    onclick: ({ detail }) => {
      if (detail === 0 || letter !== shown.picked) pick(letter);
    },
  });
  slots.set(letter, slot);
  byId(`tray-${colourOf(letter)}`).append(slot);
}
for (const button of document.querySelectorAll(".put-down")) button.onclick = putDown;

function piecesLeft({ isEndless, position }, letter) {
  return isEndless ? 1 : 2 - cellsOf(position.board).filter((other) => other === letter).length;
}

export const mayPlay = (view, letter) =>
  view.colours.includes(colourOf(letter)) && piecesLeft(view, letter) > 0;

/** Why the piece in hand is refused. If no piece at all may be played, the tab's own message says why. */
export function reasonForRefusal({ picked, isRefused, colours, you, wrongTray }) {
  if (!isRefused || !colours.length) return "";
  if (colours.includes(colourOf(picked)))
    return `No ${SHAPES[picked.toUpperCase()]} is left. Pick another shape.`;
  const tray = you === undefined ? `${COLOURS[colours[0]].toLowerCase()}'s` : "your own";
  return wrongTray ?? `Pick a shape from ${tray} tray.`;
}

export function drawTrays(view) {
  shown = view;
  const { position, you, near, picked, isRefused } = view;
  for (const [letter, slot] of slots) {
    const left = piecesLeft(view, letter);
    const isHeld = letter === picked;
    const refusal = isHeld && isRefused ? ", cannot be played" : "";
    slot.replaceChildren(...Array.from({ length: left }, () => piece(letter)));
    slot.tabIndex = isHeld || mayPlay(view, letter) ? 0 : -1;
    slot.setAttribute("aria-label", `${SHAPES[letter.toUpperCase()]}, ${left} left${refusal}`);
    slot.setAttribute("aria-pressed", isHeld);
    slot.classList.toggle("refused", isHeld && isRefused);
  }
  for (const [colour, name] of namesFor(you).entries()) {
    const tray = byId(`tray-${colour}`);
    const [label, putDownButton] = tray.children;
    const hasTheHeldPiece = Boolean(picked) && colourOf(picked) === colour;
    label.textContent = name;
    label.hidden = hasTheHeldPiece;
    putDownButton.hidden = !hasTheHeldPiece;
    tray.classList.toggle("to-move", colour === position.mover && position.moves.length > 0);
    tray.classList.toggle("near", colour === near);
  }
}

/** Where either colour may be picked, asking for the same shape again gives the other colour's. */
export function pickShape(shape) {
  const letters = shown.colours.map((colour) => letterOf(shape, colour));
  const letter = letters.find((each) => each !== shown.picked) ?? letters[0];
  if (letter) pick(letter);
}
