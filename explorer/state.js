// Everything that the page remembers is one value, the state. It is plain data, it is never changed in place, and it
// is the browser's history entry. So Back and reload restore all of it.
//
//   rules, tab   what is on the screen. A tab is "explore", "play", "puzzle", "learn" or "setup".
//   games        for each set of rules, a game for each tab. A game starts from a `board` and its `mover`.
//     explore      board, mover, moves, and `at`, the number of moves that are shown
//     visit        null, or another tab's game, which Explore shows in place of its own. It also has the tab that it
//                  is `from`, the colour that is `near` the reader, and that tab's `scroll`.
//     play         board, mover, moves, seed, and the reader's `seat`, which is null until the game is first shown
//     puzzle       plies, seed, moves, nextPlies, and how many of the reader's moves were `shown` by "Show me"
//     learn        board, mover, moves and seed
//     A game against an opponent is also `isOld` if it has had no move since a switch of rules put it aside.
//   opponent     engine, personality, hints and nextSeat
//   editor       board, mover, the `past` boards for Undo, `isDraft`, `near`, and the tab that it was opened `from`
//   arrival      how the reader came here: perhaps a `note`, `isFirst`, or by a link that `isRefused`

import { EMPTY_BOARD } from "./game/notation.js";
import { PUZZLE_COUNT } from "./game/puzzles.js";

const MOST_UNDOS = 100;

export const NEW_GAME = { board: EMPTY_BOARD, mover: 0, moves: [] };
export const FIRST_OPPONENT = { engine: "elo-1200", personality: "", hints: false, nextSeat: 1 };
export const FIRST_PUZZLE_PLIES = 3;

const randomBelow = (limit) => Math.floor(Math.random() * limit);
export const freshSeed = () => String(randomBelow(1e6));
export const freshPuzzle = () => randomBelow(PUZZLE_COUNT);

function newGames() {
  return {
    explore: { ...NEW_GAME, at: 0 },
    visit: null,
    play: { ...NEW_GAME, seed: freshSeed(), seat: null },
    puzzle: {
      plies: FIRST_PUZZLE_PLIES,
      seed: freshPuzzle(),
      moves: [],
      shown: 0,
      nextPlies: FIRST_PUZZLE_PLIES,
    },
    learn: { ...NEW_GAME, seed: freshSeed() },
  };
}

export function firstState(rules) {
  return {
    rules,
    tab: "explore",
    games: { standard: newGames(), "no-repeats": newGames() },
    opponent: FIRST_OPPONENT,
    editor: { board: EMPTY_BOARD, mover: null, past: [], isDraft: false, near: 0, from: "explore" },
  };
}

const nameOfGame = ({ games, rules, tab }) => (tab === "explore" && games[rules].visit ? "visit" : tab);

/** The game on the screen. The editor has none. */
export const gameOf = (state) => state.games[state.rules][nameOfGame(state)];

/** Where the game on the screen starts. */
export const startOf = (state) => ({
  rules: state.rules,
  board: gameOf(state).board,
  mover: gameOf(state).mover,
});

/** The state with other games for some tabs, under its own rules. */
export function withGames(state, games) {
  return { ...state, games: { ...state.games, [state.rules]: { ...state.games[state.rules], ...games } } };
}

/** The state with some changes to the game on the screen. */
export function withGame(state, changes) {
  const game = { ...gameOf(state), ...changes };
  if (changes.moves) delete game.isOld;
  return withGames(state, { [nameOfGame(state)]: game });
}

/** Show the same tab under the other rules. */
export function underRules(state, rules) {
  const { play, puzzle, learn } = state.games[state.rules];
  const old = (game) => ({ ...game, isOld: true });
  return onTab(
    withGames(state, { play: old(play), puzzle: old(puzzle), learn: old(learn) }),
    state.tab,
    rules,
  );
}

export const withOpponent = (state, changes) => ({ ...state, opponent: { ...state.opponent, ...changes } });
export const withEditor = (state, changes) => ({ ...state, editor: { ...state.editor, ...changes } });

/** Show a tab as it was left. */
export function onTab(state, tab, rules = state.rules) {
  const next = { ...state, rules, tab };
  const isUnstarted = tab === "play" && gameOf(next).seat === null;
  return isUnstarted ? withGame(next, { seat: state.opponent.nextSeat }) : next;
}

/** Show a tab's own game, which ends any visit. */
export const onOwnTab = (state, tab) => onTab(withGames(state, { visit: null }), tab);

export const isSameBoard = (one, other) => one.board === other.board && one.mover === other.mover;

/** Whether the piece in hand stays there over a step. A move, another tab or other rules empty the hand. */
export function keepsThePiece(before, after) {
  if (before.tab !== after.tab || before.rules !== after.rules) return false;
  if (after.tab === "setup") return before.editor.board === after.editor.board;
  const movesShown = (state) => gameOf(state).at ?? gameOf(state).moves.length;
  return movesShown(after) <= movesShown(before);
}

export const hasDraft = ({ editor }) => editor.isDraft && editor.board !== EMPTY_BOARD;

/** The editor with another board. What it held before is an Undo away. */
export function inEditor(state, { board, mover }, changes) {
  const { editor } = state;
  const isOpen = state.tab === "setup";
  const isWorthKeeping = (isOpen || editor.board !== EMPTY_BOARD) && !isSameBoard(editor, { board, mover });
  const past = isWorthKeeping ? [...editor.past, { board: editor.board, mover: editor.mover }] : editor.past;
  const from = isOpen ? editor.from : state.tab;
  return withEditor(
    { ...state, tab: "setup" },
    { board, mover, past: past.slice(-MOST_UNDOS), from, ...changes },
  );
}

/** Look at the game on the screen in Explore. Another tab's game is only a visit, with a way back. */
export function inExplore(state, { board, mover }, moves, at, near) {
  if (state.tab === "explore") return withGame(state, { at });
  const visit = { board, mover, moves, at, from: state.tab, near, scroll: scrollY };
  return onTab(withGames(state, { visit }), "explore");
}
