// Holds the state, keeps it in the browser's history, and has the page drawn after each change.
//
// Beside the state there is only the `hand`, which is what the reader is in the middle of. A step empties it,
// but the piece may stay.
//
//   picked       the letter of the piece in hand, even if it cannot be played
//   reply        the answer to the last click: its `detail`, its `tone` and the `cells` at fault
//   isRevealed   whether "Show me" has been pressed
//   engine       the opponent to which the slider is being dragged
//   pasteError   why the pasted text was refused: its `detail`, and the `cells` at fault

import { addressOf, HAS_BACK } from "./address.js";
import { keepsThePiece } from "./state.js";

// A state that another release or a host's own script has written is under another key, and is not read.
const KEY = "quantik-explorer-2";

const REPLY_DELAY_MS = 450;

let state;
let hand = {};
let draw;
let pause;

export const current = () => state;

export function stateInHistory() {
  const saved = history.state?.[KEY];
  return saved?.games?.[saved.rules] && saved.opponent && saved.editor && saved.arrival ? saved : null;
}

/** `drawPage(state, hand)` draws everything. If the opponent is to move, it returns a function for the next state. */
export function drawWith(drawPage) {
  draw = drawPage;
}

function isEqual(one, other) {
  if (!(one && other && typeof one === "object")) return one === other;
  return Object.keys({ ...one, ...other }).every((key) => isEqual(one[key], other[key]));
}

/** WebKit refuses many quick writes. The page goes on without them. */
function writeHistory(how) {
  if (!HAS_BACK) return;
  try {
    // A refused link stays in the address bar, where the reader can correct it.
    history[how]({ [KEY]: state }, "", state.arrival.isRefused ? null : addressOf(state));
  } catch {
    // The next write has the whole state again.
  }
}

function record(next, how) {
  state = next;
  writeHistory(how);
  clearTimeout(pause);
  const afterReply = draw(state, hand);
  // An instant move is hard to follow. It belongs to the reader's step, so Back takes back both.
  if (afterReply)
    pause = setTimeout(
      () => replace(afterReply(), { picked: hand.picked, engine: hand.engine }),
      REPLY_DELAY_MS,
    );
}

/** With no piece in hand, a click plays a cell's hint. So a piece must not be dropped by accident. */
const handFor = (next) => (state && keepsThePiece(state, next) ? { picked: hand.picked } : {});

/** Show a state without making a step. */
export function replace(next, nextHand = handFor(next)) {
  hand = nextHand;
  record(next, "replaceState");
}

/** A step that Back takes back, unless it changes nothing. */
export function go(next, arrival = {}, nextHand = handFor(next)) {
  const isStep = !isEqual({ ...next, arrival }, { ...state, arrival });
  hand = nextHand;
  record({ ...next, arrival }, isStep ? "pushState" : "replaceState");
}

/** Change the hand. This also ends a reply. */
export function hold(changes) {
  hand = { ...hand, reply: null, ...changes };
  draw(state, hand);
}

export const say = (detail, { tone = "bad", cells = [] } = {}) => hold({ reply: { detail, tone, cells } });
