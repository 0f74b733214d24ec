// Input changes the state at once, and the page catches up with it. A tab is a module with:
//
//   prepare(state)              draws its controls, without waiting for anything
//   load(state, signal)         asks the server for a `game`
//   show(game, state)           draws that in one step, so the board and the verdict always belong together
//   answer(game, signal)        optional: makes the opponent's move
//
// A newer state cancels an older one's requests. If one fails, the last position stays, with a retry.
// All that changes is in `page`, which state.js describes.

import { Refusal } from "./api.js";
import { dropPick, showBoard } from "./board.js";
import { byId } from "./dom.js";
import { readLink } from "./link.js";
import { clearFailure, clearReply, hasFailure, showFailure, showMessage, showNote, showReply } from "./message.js";
import { rescueFocus, showFrame } from "./screen.js";
import { current, hasOwnMoves, page, record, screenOf, stateAfterSwitch, stateInHistory, stateOfTab } from "./state.js";
import { sentence } from "./words.js";

/** The tabs' modules by `mode`, which `start` fills in. */
const TABS = {};

const main = document.querySelector("main");

// Once the state is of another game, the board still shows the last answer, but nothing may act on it.
const identityOf = ({ board, to_move, seat, plies, seed, from }) => String([board, to_move, seat, plies, seed, from?.seed, from?.moves]);

/** The game on the board, if it is the current state's, though perhaps at another move. */
export function shownGame() {
  const { identity, game } = page.answers[screenOf(current())] ?? {};
  return identity === identityOf(current()) ? game : null;
}

export const isLoading = () => main.getAttribute("aria-busy") === "true";

function runWaiting() {
  while (page.waiting.length && !(isLoading() && page.waiting[0].needsGame)) {
    const { action, needsGame } = page.waiting.shift();
    if (!needsGame || shownGame()) action(shownGame());
  }
}

/** Run an action after all earlier ones. With `needsGame`, it waits for the board and is given its game. */
export function inTurn(action, { needsGame = false } = {}) {
  page.waiting.push({ action, needsGame });
  runWaiting();
}

/** On arriving at another tab or other rules, show what was last known there. */
function drawScreen() {
  if (page.drawnScreen === screenOf(current())) return;
  page.drawnScreen = screenOf(current());
  showFrame(current());
  dropPick();
  showMessage({ headline: "Asking the table…" });
  if (shownGame()) TABS[current().mode].show(shownGame(), current());
  else showBoard({});
}

/** Replace a link by its state. A bad link changes nothing: Explore opens as it was. */
async function openLink(signal) {
  const { rules, link } = current();
  try {
    const { state, note } = await readLink(link, rules, signal);
    signal.throwIfAborted();
    record(state, "replaceState");
    showNote(note);
    drawScreen();
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    record(stateOfTab(rules, "explore"), "replaceState");
    drawScreen();
    showReply(`The link was not opened: ${error.message}.`);
  }
}

function reportFailure(error) {
  const dropped = page.waiting.length ? " What you clicked while you waited was not played." : "";
  page.waiting = [];
  if (!shownGame() && current().mode !== "setup") showBoard({});
  showFailure(sentence(error.message).replace(/\.?$/, ".") + dropped, refresh);
  main.setAttribute("aria-busy", false);
}

/** Bring the page up to the current state. */
async function refresh() {
  page.requests.abort();
  page.requests = new AbortController();
  const { signal } = page.requests;
  const focused = document.activeElement;
  main.setAttribute("aria-busy", true);
  if (hasFailure()) showFailure("Trying again…", refresh);
  try {
    drawScreen();
    if (current().link) await openLink(signal);
    const tab = TABS[current().mode];
    tab.prepare(current());
    const game = await tab.load(current(), signal);
    signal.throwIfAborted();
    clearFailure();
    page.answers[screenOf(current())] = { identity: identityOf(current()), game };
    tab.show(game, current());
    main.setAttribute("aria-busy", false);
    rescueFocus(focused);
    runWaiting();
    if (!signal.aborted) await tab.answer?.(game, signal);
  } catch (error) {
    if (!signal.aborted) reportFailure(error);
  }
}

function enter(state, how) {
  record(state, how);
  clearReply();
  refresh();
}

/** A step that Back takes back. The `note` is shown until the next step. */
export function go(state, note) {
  showNote(note);
  enter(state, "pushState");
}

/** A change that is no step of its own. */
export const update = (changes) => enter({ ...current(), ...changes }, "replaceState");

/** A change that the board does not show, and that leaves pending requests alone. */
export const remember = (changes) => record({ ...current(), ...changes }, "replaceState");

/** Look at another tab's game in Explore, with the reader's colour still at the bottom, and a way back. */
export function visitExplore(game, you) {
  const { rules, from = current(), near = you, scroll = scrollY } = current();
  const isVisit = from.mode !== "explore";
  go({ rules, mode: "explore", ...game, ...(isVisit && { from, near, scroll }) });
}

export function openTab(mode) {
  page.waiting = [];
  if (mode !== current().mode || current().from) go(stateOfTab(current().rules, mode));
}

/** A game under one set of rules means nothing under the other, so each has its own game on each tab. */
export function switchRules(rules) {
  const before = current();
  const mode = before.mode ?? (Object.hasOwn(TABS, before.link.mode) ? before.link.mode : "explore");
  const note = hasOwnMoves(before) ? `Your game under the ${before.rules} rules is kept. Switch back to go on with it.` : "";
  page.waiting = [];
  go(stateAfterSwitch(rules, mode), note);
}

function followHistory() {
  page.waiting = [];
  showNote();
  enter(stateInHistory(), "replaceState");
}

export function start(modules) {
  Object.assign(TABS, modules);
  // The server may be back, and then its failure must not hide what the click has to say.
  byId("table").addEventListener("click", () => hasFailure() && !isLoading() && refresh());
  addEventListener("popstate", followHistory);
  followHistory();
}
