// From an address to a state. A link is either good as a whole, or is refused with one message.

import { Refusal, ask } from "./api.js";
import { byId } from "./dom.js";
import { FIRST_OPPONENT, FIRST_PUZZLE_PLIES, editorOn, freshSeed } from "./state.js";
import { ALL_RULES, CASES, EMPTY_BOARD, boardOf, cellsOf, pieceCounts, turnByCounts } from "./words.js";

const START = ["qfen", "board", "to_move"];
const PARAMETERS = {
  explore: [...START, "moves", "at"],
  setup: START,
  play: [...START, "moves", "engine", "seat", "personality", "hints", "seed"],
  puzzle: ["plies", "seed", "moves"],
  learn: ["seed", "moves"],
};

// Chat programs and newsletters add these to any link.
const TRACKING = /^(utm_|_|fbclid$|gclid$)/;

const optionsOf = (id) => [...byId(id).options].map(({ value }) => value);

const oneOf = (values) => new Intl.ListFormat("en-GB", { type: "disjunction" }).format(values);

function refuse(link, name, allowed) {
  throw new Refusal(`"${name}" must be ${allowed}, but it is "${link[name]}"`);
}

/** A parameter that must be one of some values, or undefined if the link does not have it. */
function chosen(link, name, values, allowed = oneOf(values)) {
  if (!link[name]) return undefined;
  return values.includes(link[name]) ? link[name] : refuse(link, name, allowed);
}

function seedOf(link) {
  if (!link.seed) return freshSeed();
  return /^-?(0|[1-9]\d{0,17})$/.test(link.seed) ? link.seed : refuse(link, "seed", "a whole number of at most 18 digits");
}

/** In a QFEN, ivory has moved first. */
function turnInQfen(qfen) {
  const [ivory, orange] = pieceCounts(qfen);
  return CASES[(ivory + orange) % 2];
}

/** The link's start and moves, or the editor if the board is impossible or does not show whose turn it is. */
async function gameOf({ rules, qfen, board, to_move, moves }, mode, signal) {
  if (board) to_move ||= turnByCounts(board);
  const needsTurn = board && !to_move && !moves;
  const standardBoard = () => boardOf(cellsOf((board || qfen || EMPTY_BOARD).replace(/\s/g, "")));
  try {
    const review = await ask("review", { rules, qfen, board, to_move: needsTurn ? "upper" : to_move, moves }, signal);
    if (!board && mode !== "setup") to_move = turnInQfen(standardBoard());
    if (!needsTurn && mode !== "setup") return { rules, mode, board: standardBoard(), to_move, moves: review.moves.map(({ move }) => move) };
  } catch (error) {
    if (error.code !== "illegal_position") throw error;
  }
  const editor = editorOn(rules, { board: standardBoard(), to_move: qfen ? turnInQfen(qfen) : to_move });
  return { ...editor, origin: undefined, near: undefined, isDraft: true };
}

async function puzzleOf(link, signal) {
  const { rules, moves } = link;
  const plies = chosen(link, "plies", optionsOf("puzzle-plies")) ?? FIRST_PUZZLE_PLIES;
  const state = { rules, mode: "puzzle", plies, seed: seedOf(link), moves: [] };
  if (!moves) return state;
  const { qfen } = await ask("puzzle", { rules, plies, seed: state.seed }, signal);
  return { ...state, moves: (await gameOf({ rules, qfen, moves }, "puzzle", signal)).moves };
}

async function opponentOf(link, signal) {
  const engines = link.engine ? await ask("engines", { rules: link.rules }, signal) : [];
  const kinds = engines.map(({ kind }) => kind);
  const seat = chosen(link, "seat", optionsOf("seat")) ?? FIRST_OPPONENT.nextSeat;
  return {
    engine: chosen(link, "engine", kinds, "perfect, trapper, or elo-400 to elo-2500 in steps of 100") ?? FIRST_OPPONENT.engine,
    seat,
    nextSeat: seat,
    personality: chosen(link, "personality", optionsOf("personality").filter(Boolean)),
    hints: chosen(link, "hints", ["on"], "on or left out"),
  };
}

async function stateOf(link, signal) {
  chosen(link, "rules", ALL_RULES);
  const mode = chosen(link, "mode", Object.keys(PARAMETERS)) ?? "explore";
  const known = ["rules", "mode", ...PARAMETERS[mode]];
  const unknown = Object.keys(link).find((name) => !known.includes(name) && !TRACKING.test(name));
  if (unknown !== undefined) throw new Refusal(`a parameter must be ${oneOf(known)}, but one is "${unknown}"`);
  if (mode === "puzzle") return puzzleOf(link, signal);

  const game = await gameOf(link, mode, signal);
  if (game.mode === "setup") return game;
  if (mode === "learn") return { ...game, seed: seedOf(link) };
  if (mode === "play") return { ...game, ...(await opponentOf(link, signal)), seed: seedOf(link) };
  const { length } = game.moves;
  const counts = Array.from({ length: length + 1 }, (_, count) => String(count));
  const at = Number(chosen(link, "at", counts, `a number of moves from 0 to ${length}`) ?? length);
  return { ...game, at: at < length ? at : undefined };
}

/**
 * The `state` for an address's parameters, and perhaps a `note` for the reader. An address that names no rules
 * has `currentRules`. Throws a `Refusal` that names the first thing that is wrong.
 */
export async function readLink(link, currentRules, signal) {
  const state = await stateOf({ ...link, rules: link.rules || currentRules }, signal);
  return { state, note: state.mode === "setup" && link.moves ? `The moves ${link.moves} were not played.` : "" };
}
