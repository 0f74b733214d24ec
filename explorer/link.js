// From an address to a state. A link is either good as a whole, or is refused with one message.

import { freshSeed } from "./address.js";
import { Refusal, ask } from "./api.js";
import { byId } from "./dom.js";
import { ALL_RULES, RULES } from "./rules.js";
import { EMPTY_BOARD, boardOf, cellsOf, turnByCounts } from "./words.js";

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

function refuse(link, name) {
  throw new Refusal(`this page has no ${name} "${link[name]}"`);
}

/** A parameter that must be one of some values, or `otherwise` if the link does not have it. */
function chosen(link, name, values, otherwise) {
  if (!link[name]) return otherwise;
  return values.includes(link[name]) ? link[name] : refuse(link, name);
}

function seedOf(link) {
  if (!link.seed) return freshSeed();
  return /^-?(0|[1-9]\d{0,17})$/.test(link.seed) ? link.seed : refuse(link, "seed");
}

/** The editor's `to_move` is the user's answer, so it lapses once the piece counts decide. */
export function editorOn({ board, to_move }) {
  return { mode: "setup", board, to_move: turnByCounts(board) ? undefined : to_move, past: [] };
}

/** The link's start and moves, or the editor if the board is impossible or does not show whose turn it is. */
async function gameOf({ rules = RULES, qfen, board, to_move, moves }, mode, signal) {
  if (board) to_move ||= turnByCounts(board);
  const needsTurn = board && !to_move && !moves;
  const standardBoard = () => boardOf(cellsOf((board || qfen || EMPTY_BOARD).replace(/\s/g, "")));
  try {
    const review = await ask("review", { rules, qfen, board, to_move: needsTurn ? "upper" : to_move, moves }, signal);
    if (!board && (qfen || mode !== "setup")) to_move = turnByCounts(standardBoard()) ?? "upper";
    if (!needsTurn && mode !== "setup") return { mode, board: standardBoard(), to_move, moves: review.moves.map(({ move }) => move) };
  } catch (error) {
    if (error.code !== "illegal_position") throw error;
  }
  return editorOn({ board: standardBoard(), to_move });
}

async function puzzleOf(link, signal) {
  const state = { mode: "puzzle", plies: chosen(link, "plies", optionsOf("puzzle-plies"), "3"), seed: seedOf(link), moves: [] };
  if (!link.moves) return state;
  const { rules = RULES, moves } = link;
  const { qfen } = await ask("puzzle", { rules, plies: state.plies, seed: state.seed }, signal);
  return { ...state, moves: (await gameOf({ rules, qfen, moves }, "puzzle", signal)).moves };
}

async function opponentOf(link, signal) {
  const engines = link.engine ? await ask("engines", {}, signal) : [];
  return {
    engine: chosen(link, "engine", engines.map(({ kind }) => kind), "elo-1200"),
    seat: chosen(link, "seat", optionsOf("seat"), "1"),
    personality: chosen(link, "personality", optionsOf("personality")),
    hints: chosen(link, "hints", ["on"]),
  };
}

/** The state for an address's parameters. Throws a `Refusal` that names the first thing that is wrong. */
export async function readLink(link, signal) {
  chosen(link, "rules", ALL_RULES);
  const mode = chosen(link, "mode", Object.keys(PARAMETERS), "explore");
  const unknown = Object.keys(link).find((name) => !["rules", "mode", ...PARAMETERS[mode]].includes(name) && !TRACKING.test(name));
  if (unknown !== undefined) throw new Refusal(`this tab has no parameter "${unknown}"`);
  if (mode === "puzzle") return puzzleOf(link, signal);

  const game = await gameOf(link, mode, signal);
  if (game.mode === "setup") return game;
  if (mode === "learn") return { ...game, seed: seedOf(link) };
  if (mode === "play") return { ...game, ...(await opponentOf(link, signal)), seed: seedOf(link) };
  const counts = Array.from({ length: game.moves.length + 1 }, (_, count) => String(count));
  const at = Number(chosen(link, "at", counts, game.moves.length));
  return { ...game, at: at < game.moves.length ? at : undefined };
}
