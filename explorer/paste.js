// The paste box: a position as the page shows it, a list of moves, an address of this page, or a move to play.

import { HOME } from "./address.js";
import { byId } from "./dom.js";
import { following } from "./explore.js";
import { splitMoves } from "./game/movelist.js";
import { CASES, COLOURS, EMPTY_BOARD, quoted, Refusal, readMove, starterOf } from "./game/notation.js";
import { legalMove, positionAfter } from "./game/positions.js";
import { isOurParameter, readLink } from "./link.js";
import { replaceGame } from "./replacing.js";
import { reveal } from "./scrolling.js";
import { gameOf, startOf } from "./state.js";
import { current, hold } from "./store.js";
import { sentence } from "./words.js";

const LONGEST_TEXT = 10_000;

const withoutLastSlash = (address) => address.replace(/\/$/, "");

/** Text that is copied from a program often has quotes around it, or a label such as `qfen:` before it. */
const unwrapped = (text) =>
  text.replace(/^["']?qfen["']?[\s:=]+/i, "").replace(/^["'`“‘](.*)["'`”’],?$/s, "$1");

/** A pasted position or address as the parameters of a link. */
function linkOf(text) {
  const [, query] = text.match(/^[^?\s]*\?([^#]*=[^#]*)/) ?? [];
  if (query) {
    const link = Object.fromEntries(new URLSearchParams(query));
    if (!Object.keys(link).some(isOurParameter)) throw new Refusal("this link has no game and no position");
    return link;
  }
  if (withoutLastSlash(text) === withoutLastSlash(HOME)) return {};
  const [, board, colour, turn] =
    text.match(/^(?:Board )?(.*\S)\s+(ivory|orange) (to move|moved last)$/i) ?? [];
  if (colour) {
    const named = COLOURS.indexOf(sentence(colour.toLowerCase()));
    return { board, to_move: CASES[turn.toLowerCase() === "to move" ? named : 1 - named] };
  }
  return /^[a-d.]{16}$/i.test(text) ? { board: text } : { qfen: text };
}

/** The reason for a refusal is about the typed game, and may not fit the board on the screen. */
function readGame(before, link) {
  try {
    return readLink(before, link);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    throw new Refusal(`${error.message}. Several moves are read as a whole game, from the empty board.`);
  }
}

/** A list of moves is a whole game. The colour that started the game on the screen starts it too. */
function loadGame(before, moves) {
  const starter = starterOf(gameOf(before));
  const { state } = readGame(before, { board: EMPTY_BOARD, to_move: CASES[starter], moves });
  replaceGame(
    state,
    `This game starts from the empty board, and ${COLOURS[starter].toLowerCase()} moves first.`,
  );
}

/** One move is played on the board that is shown. Returns whether the text was one move. */
function loadMoves(before, text) {
  const { moves, at } = gameOf(before);
  const played = moves.slice(0, at);
  const shown = positionAfter(startOf(before), played);
  const words = splitMoves(text, shown.board);
  if (!words.length) throw new Refusal(`${quoted(text)} has no move`);
  if (words.length > 1) loadGame(before, text);
  else replaceGame(following(before, [...played, legalMove(shown, readMove(words[0])).move]));
  return words.length === 1;
}

function load(before, typed) {
  if (typed.length > LONGEST_TEXT) throw new Refusal(`the text has more than ${LONGEST_TEXT} characters`);
  const text = unwrapped(typed);
  if (/\d/.test(text) && !/[/=]/.test(text)) {
    const wasOneMove = loadMoves(before, text);
    if (wasOneMove) return; // The focus stays for the next move.
  } else {
    const { state, note } = readLink(before, linkOf(text));
    replaceGame(state, note);
  }
  byId("verdict").focus({ preventScroll: true }); // The page's keys then work again.
}

byId("paste").oninput = () => byId("paste-error").textContent && hold({ pasteError: null });

// A press on Load leaves the focus in the box, and so a phone keeps its keyboard.
byId("load").onmousedown = (event) => event.preventDefault();

// Enter in the box clicks this button too. A sandboxed frame would never submit the form.
byId("load").onclick = (event) => {
  event.preventDefault();
  const text = byId("paste").value.trim();
  if (!text) return;
  try {
    load(current(), text);
    byId("paste").value = "";
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    hold({ pasteError: { detail: sentence(error.message), cells: error.cells } });
    reveal(byId("paste-error"));
  }
};
