// From an address to a state. A link with a bad value is refused as a whole, with one message.

import { PERSONALITIES, PUZZLES } from "./game/data.js";
import {
  CASES,
  EMPTY_BOARD,
  moverByCounts,
  moverInQfen,
  quoted,
  Refusal,
  readBoard,
  readQfen,
} from "./game/notation.js";
import { ALL_RULES, ENGINES, isPossible, readMoves } from "./game/positions.js";
import { puzzleNumber, puzzleOf } from "./game/puzzles.js";
import {
  FIRST_OPPONENT,
  FIRST_PUZZLE_PLIES,
  freshPuzzle,
  freshSeed,
  inEditor,
  onOwnTab,
  withGame,
} from "./state.js";

const START = ["qfen", "board", "to_move"];
const PARAMETERS = {
  explore: [...START, "moves", "at"],
  setup: START,
  play: [...START, "moves", "engine", "seat", "personality", "hints", "seed"],
  puzzle: ["plies", "seed", "moves"],
  learn: ["seed", "moves"],
};
const MOST_NAMED = 3;

export const isOurParameter = (name) => ["rules", "mode", ...Object.values(PARAMETERS).flat()].includes(name);

const oneOf = (values) => new Intl.ListFormat("en-GB", { type: "disjunction" }).format(values);

function refuse(link, name, allowed) {
  throw new Refusal(`"${name}" must be ${allowed}, but it is ${quoted(link[name])}`);
}

/** A parameter that must be one of some values, or undefined if the link does not have it. */
function chosen(link, name, values, allowed) {
  if (!link[name]) return undefined;
  return values.includes(link[name]) ? link[name] : refuse(link, name, allowed ?? oneOf(values));
}

function seedOf(link) {
  if (!link.seed) return undefined;
  return /^-?(0|[1-9]\d{0,17})$/.test(link.seed)
    ? link.seed
    : refuse(link, "seed", "a whole number of at most 18 digits");
}

/** The link's board and its mover, which is null if nothing shows whose turn it is. */
function boardIn(link, mode) {
  const named = chosen(link, "to_move", CASES);
  if (link.board && link.qfen) throw new Refusal('give either "qfen" or "board", not both');
  if (link.board) {
    const board = readBoard(link.board);
    return { board, mover: named ? CASES.indexOf(named) : moverByCounts(board) };
  }
  if (named) throw new Refusal('"to_move" goes with "board"; in a "qfen", upper case moved first');
  if (!link.qfen) return { board: EMPTY_BOARD, mover: mode === "setup" ? null : 0 };
  const board = readQfen(link.qfen);
  return { board, mover: moverInQfen(board) };
}

function withPuzzle(state, link) {
  const plies = Number(chosen(link, "plies", Object.keys(PUZZLES[state.rules])) ?? FIRST_PUZZLE_PLIES);
  const seed = puzzleNumber(seedOf(link) ?? freshPuzzle());
  const moves = readMoves(puzzleOf(state.rules, plies, seed).start, link.moves ?? "");
  return withGame(state, { plies, seed, moves, shown: 0, nextPlies: plies });
}

function withDuel(state, link, game) {
  const seat = Number(chosen(link, "seat", ["0", "1"]) ?? FIRST_OPPONENT.nextSeat);
  const engines = "perfect, trapper, or elo-400 to elo-2500 in steps of 100";
  const opponent = {
    engine: chosen(link, "engine", ENGINES, engines) ?? FIRST_OPPONENT.engine,
    personality: chosen(link, "personality", PERSONALITIES) ?? "",
    hints: Boolean(chosen(link, "hints", ["on"], "on or left out")),
    nextSeat: seat,
  };
  return withGame({ ...state, opponent }, { ...game, seat, seed: seedOf(link) ?? freshSeed() });
}

function withLine(state, link, game) {
  const { length } = game.moves;
  const counts = Array.from({ length: length + 1 }, (_, count) => String(count));
  const at = Number(chosen(link, "at", counts, `a number of moves from 0 to ${length}`) ?? length);
  return withGame(state, { ...game, at });
}

/** The editor opens if the board is impossible, or does not show whose turn it is. */
function opened(state, mode, link) {
  if (mode === "puzzle") return withPuzzle(onOwnTab(state, mode), link);
  const { board, mover } = boardIn(link, mode);
  if (mover === null && link.moves)
    throw new Refusal('"board" needs "to_move", because either colour may have started');
  const start = { rules: state.rules, board, mover };
  if (mode === "setup" || mover === null || !isPossible(start))
    return inEditor(state, start, { isDraft: true, near: 0 });

  const [next, game] = [onOwnTab(state, mode), { board, mover, moves: readMoves(start, link.moves ?? "") }];
  if (mode === "learn") return withGame(next, { ...game, seed: seedOf(link) ?? freshSeed() });
  return mode === "play" ? withDuel(next, link, game) : withLine(next, link, game);
}

function noteOnIgnored(names) {
  if (!names.length) return "";
  const more = names.length > MOST_NAMED ? ` and ${names.length - MOST_NAMED} more` : "";
  return `Ignored in the link: ${names.slice(0, MOST_NAMED).map(quoted).join(", ")}${more}.`;
}

/**
 * The `state` after opening a link, and a `note` for the reader. Throws a `Refusal` that names the first bad value.
 * Other sites add parameters of their own to any link, so one that we do not know is only named in the note.
 */
export function readLink(before, parameters) {
  const rules = chosen(parameters, "rules", ALL_RULES) ?? before.rules;
  const mode = chosen(parameters, "mode", Object.keys(PARAMETERS)) ?? "explore";
  const link = Object.fromEntries(PARAMETERS[mode].map((name) => [name, parameters[name]]));
  const ignored = Object.keys(parameters).filter(
    (name) => !["rules", "mode", ...PARAMETERS[mode]].includes(name),
  );

  const state = opened({ ...before, rules }, mode, link);
  const unplayed =
    state.tab === "setup" && link.moves ? `The moves ${quoted(link.moves)} were not played.` : "";
  return { state, note: `${unplayed} ${noteOnIgnored(ignored)}`.trim() };
}
