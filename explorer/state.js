// Everything that the page remembers.
//
// A state is plain data that describes the screen. It is the browser's history entry, and address.js writes it as the
// address. Every state has its `rules` and its tab, which is called `mode`. Then each tab has fields of its own:
//
//   explore   board, to_move, moves, and `at`, the number of moves that are shown. A state with `from` is a visit
//             from that other state, such as from a review. It leaves Explore's own game as it is.
//   play      board, to_move, moves, seat, seed, and the opponent: engine, personality, hints and nextSeat
//   puzzle    plies, seed, moves and nextPlies
//   learn     board, to_move, moves and seed
//   setup     board, to_move, the `past` boards for Undo, the `origin` that it was opened from, and `isDraft`
//
// An address that has not been checked yet is a state too. It has no `mode`, but its parameters in `link`.

import { addressOf } from "./address.js";
import { ALL_RULES, EMPTY_BOARD } from "./words.js";

const STORAGE_KEY = "quantik";
const MOST_UNDOS = 100;

export const freshSeed = () => Math.floor(Math.random() * 1e6);
export const NEW_GAME = { board: EMPTY_BOARD, to_move: "upper", moves: [] };
export const FIRST_OPPONENT = { engine: "elo-1200", nextSeat: "1" };
export const FIRST_PUZZLE_PLIES = "3";

function storage(use) {
  try {
    return use(sessionStorage);
  } catch {
    return null; // The browser blocks it, so the other tabs last only until a reload.
  }
}

export const page = {
  /** The state on the screen. */
  state: null,

  /** What is put aside. It survives a reload. Each game has its last state of each tab, and any `visit`. */
  kept: storage((stored) => JSON.parse(stored[STORAGE_KEY])) ?? { standard: {}, "no-repeats": {}, opponent: FIRST_OPPONENT, editor: null },

  /** The server's last answer for each `screenOf` a state: the `game`, and the `identity` of the state that asked. */
  answers: {},

  /** The `screenOf` the state whose controls are drawn. */
  drawnScreen: null,

  /** It cancels the requests of the state on the screen. */
  requests: new AbortController(),

  /** The reader's actions that wait for an answer, oldest first. */
  waiting: [],
};

export const current = () => page.state;
export const screenOf = ({ rules, mode }) => `${rules} ${mode}`;

/** A tab as it was left under some rules, or else a new one. The editor and the opponent are the same for both. */
export function stateOfTab(rules, mode) {
  const { [rules]: tabs, opponent, editor } = page.kept;
  const newGame = { rules, mode, ...NEW_GAME };
  if (mode === "setup") return { mode, board: EMPTY_BOARD, past: [], ...editor, rules };
  if (mode === "explore") return tabs.explore ?? newGame;
  if (mode === "learn") return tabs.learn ?? { ...newGame, seed: freshSeed() };
  if (mode === "puzzle") return tabs.puzzle ?? { rules, mode, plies: FIRST_PUZZLE_PLIES, seed: freshSeed(), moves: [] };
  const staysAsItIs = tabs.play && (tabs.play.seat === opponent.nextSeat || hasOwnMoves(tabs.play));
  const game = staysAsItIs ? tabs.play : { ...newGame, seed: freshSeed(), seat: opponent.nextSeat };
  return { ...game, ...opponentIn(opponent) };
}

/** A switch of rules also returns to a visit, which the Explore tab's own link does not. */
export function stateAfterSwitch(rules, mode) {
  return (mode === "explore" && page.kept[rules].visit) || stateOfTab(rules, mode);
}

export const isSameBoard = (one, other) => one.board === other.board && one.to_move === other.to_move;

/** The editor with another board. What it held before is an Undo away. */
export function editorOn(rules, { board, to_move }) {
  const editor = stateOfTab(rules, "setup");
  const before = { board: editor.board, to_move: editor.to_move };
  const isStep = page.kept.editor && !isSameBoard(before, { board, to_move });
  return { ...editor, board, to_move, past: isStep ? [...editor.past, before].slice(-MOST_UNDOS) : editor.past };
}

/** Whether the reader has a game in this state, and has not only watched the opponent's opening move. */
export function hasOwnMoves({ mode, board = EMPTY_BOARD, seat, moves = [] }) {
  const opponentOpens = mode === "learn" || seat === "1";
  return mode !== "setup" && (board !== EMPTY_BOARD || moves.length > Number(opponentOpens));
}

const opponentIn = ({ engine, personality, hints, nextSeat }) => ({ engine, personality, hints, nextSeat });

/** The state of the browser's present history entry. Within one game, Back leaves the opponent as last chosen. */
export function stateInHistory() {
  const state = history.state;
  if (!state?.rules) {
    const link = Object.fromEntries(new URLSearchParams(location.search));
    return { rules: ALL_RULES.includes(link.rules) ? link.rules : document.body.dataset.rules, link };
  }
  const isSameGame = state.mode === "play" && state.seed === page.kept[state.rules].play?.seed;
  return isSameGame ? { ...state, ...opponentIn(page.kept.opponent) } : state;
}

function keep(state) {
  const { kept } = page;
  const tabs = kept[state.rules];
  if (state.mode === "setup") {
    kept.editor = state;
  } else if (state.from) {
    tabs.visit = state;
  } else {
    tabs.visit = null;
    tabs[state.mode] = state;
  }
  if (state.mode === "play") kept.opponent = opponentIn(state);
  storage((stored) => (stored[STORAGE_KEY] = JSON.stringify(kept)));
}

/** Make a state the current one. `how` is "pushState" for a step that Back takes back, and else "replaceState". */
export function record(state, how) {
  page.state = state;
  if (!state.link) keep(state);
  history[how](state, "", addressOf(state));
}
