// Each tab's state. The one in view is also in the history and the address, so Back, reload and sharing work.
// A state with `from` is a visit to Explore from that other state, and leaves Explore's own as it is.

import { queryString } from "./api.js";
import { RULES } from "./rules.js";
import { EMPTY_BOARD } from "./words.js";

// `board` comes early, so that no address ends in a dot, which chat programs leave out of a link.
const SHARED = ["board", "to_move", "mode", "engine", "seat", "personality", "hints", "plies", "seed", "moves", "at"];

const STORAGE_KEY = `quantik ${RULES}`;

export const freshSeed = () => Math.floor(Math.random() * 1e6);
export const NEW_GAME = { board: EMPTY_BOARD, to_move: "upper", moves: [] };

/** A state that holds an address's parameters as they came, to be checked before use. */
export const linkTo = (search) => ({ link: Object.fromEntries(new URLSearchParams(search)) });

function storage(use) {
  try {
    return use(sessionStorage);
  } catch {
    return null; // blocked: the other tabs then last until a reload
  }
}

const tabs = storage((kept) => JSON.parse(kept[STORAGE_KEY])) ?? {};

/** Back takes moves back, and leaves the settings as they were last chosen. */
export function stateInHistory() {
  const { engine, personality, hints } = tabs.play ?? {};
  const isSameGame = history.state?.mode === "play" && history.state.seed === tabs.play?.seed;
  return isSameGame ? { ...history.state, engine, personality, hints } : (history.state ?? stateOfAddress());
}

/** The switch of rules names only a tab, and that tab then opens as it was left under those rules. */
function stateOfAddress() {
  const { link } = linkTo(location.search);
  const isSwitch = String(Object.keys(link)) === "rules,mode" && link.rules === RULES;
  return isSwitch && Object.hasOwn(tabs, link.mode) ? tabs[link.mode] : { link };
}

let state = stateInHistory();

export const current = () => state;
export const stateOfTab = (mode) => tabs[mode] ?? linkTo({ mode });

export function addressOf(given) {
  const shared = given.link ?? Object.fromEntries(SHARED.map((name) => [name, given[name]]));
  if (!given.link) {
    if (given.mode === "explore") delete shared.mode;
    if (given.mode === "puzzle") delete shared.moves; // a link must not give the solution away
    const isUsualStart = given.board === EMPTY_BOARD && given.to_move === "upper";
    if (isUsualStart && given.mode !== "setup") shared.board = shared.to_move = null;
  }
  return location.pathname + queryString(shared);
}

/** Make a state the current one. `how` is "pushState", "replaceState", or nothing if the history has it. */
export function record(next, how) {
  state = next;
  if (next.mode && !next.from) tabs[next.mode] = next;
  storage((kept) => (kept[STORAGE_KEY] = JSON.stringify(tabs)));
  if (how) history[how](next, "", addressOf(next));
}
