// From an address as it came to a sound state, keeping whatever is good in it.

import { NEW_GAME, freshSeed } from "./address.js";
import { Refusal, ask } from "./api.js";
import { byId } from "./dom.js";
import { CASES, EMPTY_BOARD, boardOf, pieceCounts } from "./words.js";

const optionsOf = (id) => [...byId(id).options].map(({ value }) => value);

/** The start, with `to_move` missing if neither the link nor the piece counts give it. Null if unreadable. */
function startOf({ qfen, board = qfen, to_move }) {
  const cells = (board || EMPTY_BOARD).replace(/[\s/"']/g, "");
  if (!/^[A-Da-d.]{16}$/.test(cells)) return null;
  const [ivory, orange] = pieceCounts(cells);
  if (ivory !== orange) to_move = CASES[Number(ivory > orange)];
  return { board: boardOf([...cells]), to_move: to_move ?? (board === qfen ? "upper" : undefined) };
}

/** The editor's `to_move` is the user's answer, so it lapses once the counts decide. */
export function editorOn({ board, to_move }) {
  const [ivory, orange] = pieceCounts(board);
  return { mode: "setup", board, to_move: ivory === orange ? to_move : undefined, past: [] };
}

/** The moves up to the first that cannot be played. */
async function playable(start, text, problems, signal) {
  try {
    return (await ask("review", { ...start, moves: text }, signal)).moves.map(({ move }) => move);
  } catch (error) {
    if (!error.played) throw error;
    problems.push(`The link's game stops before ${error.message}.`);
    return error.played;
  }
}

async function stateOf(link, problems, signal) {
  /** A setting's value, less any punctuation that followed the link in a sentence. */
  function setting(name, isAllowed, otherwise) {
    const value = link[name]?.replace(/[.,;:!?)]+$/, "");
    if (value && !isAllowed(value)) problems.push(`The link's ${name} is not one that this page has.`);
    return value && isAllowed(value) ? value : otherwise;
  }
  const among = (values) => (value) => values.includes(value);
  const mode = setting("mode", among(["explore", "play", "puzzle", "learn", "setup"]), "explore");
  const seed = ["explore", "setup"].includes(mode) ? undefined : setting("seed", (value) => /^-?(0|[1-9]\d{0,17})$/.test(value), freshSeed());
  const text = link.moves?.replace(/[.,;:!?)]+$/, "") ?? "";
  if (mode === "puzzle") {
    const plies = setting("plies", among(optionsOf("puzzle-plies")), "3");
    const puzzle = text && (await ask("puzzle", { plies, seed }, signal));
    return { mode, plies, seed, moves: text ? await playable(startOf(puzzle), text, problems, signal) : [] };
  }

  const to_move = setting("to_move", among(CASES));
  const start = startOf(mode === "learn" ? {} : { ...link, to_move });
  if (!start) {
    problems.push("The link's board cannot be read, perhaps because the link was cut short.");
    return stateOf({ ...link, qfen: undefined, board: undefined, moves: "" }, problems, signal);
  }
  if (mode !== "setup" && to_move && to_move !== start.to_move) problems.push("By the piece counts, it is the other colour that is to move.");

  function inEditor() {
    if (text) problems.push("The link's moves are left out, as its board needs your attention first.");
    return editorOn({ board: start.board, to_move }); // a mended board's turn is not the QFEN's to tell
  }

  if (mode === "setup" || !start.to_move) return inEditor();
  const state = { mode, ...NEW_GAME, ...start, seed };
  try {
    if (text || start.board !== EMPTY_BOARD) state.moves = await playable(start, text, problems, signal);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return inEditor();
  }
  if (mode === "explore") {
    const at = Number(setting("at", (value) => /^\d+$/.test(value), Infinity));
    return { ...state, at: at < state.moves.length ? at : undefined };
  }
  if (mode === "learn") return state;
  const engines = link.engine && (await ask("engines", {}, signal));
  return {
    ...state,
    engine: setting("engine", (value) => engines.some(({ kind }) => kind === value), "elo-1200"),
    seat: setting("seat", among(optionsOf("seat")), "1"),
    personality: setting("personality", among(optionsOf("personality"))),
    hints: setting("hints", among(["on"])),
  };
}

/** Its `notice` says what had to be left out. */
export async function readLink(link, signal) {
  const problems = [];
  const state = await stateOf(link, problems, signal);
  return { ...state, notice: [...new Set(problems)].join(" ") };
}
