// Input changes the state at once, and the page catches up with it. A tab is a module with:
//
//   prepare(state)              draws its controls, without waiting for anything
//   load(state, signal)         asks the server for a `game`
//   show(game, state)           draws that in one step, so the board and the verdict always belong together
//   answer(game, signal)        optional: makes the opponent's move
//
// A newer state cancels an older one's requests. If one fails, the last position stays, with a retry.

import { NEW_GAME, current, record, stateInHistory, stateOfTab } from "./address.js";
import { Refusal } from "./api.js";
import { dropPick, showBoard } from "./board.js";
import { byId } from "./dom.js";
import { readLink } from "./link.js";
import { clearFailure, clearReply, hasFailure, showFailure, showMessage, showReply } from "./message.js";
import { sentence } from "./words.js";

const main = document.querySelector("main");
const waiting = [];
let tabs;
let latest = new AbortController();
let shownTab;
let lastTab, previousTab;

// Each tab's last game. Once the state is of another game, the board still shows it but nothing may act on it.
const games = {};
const identityOf = ({ mode, board, to_move, seat, plies, seed, from }) => String([mode, board, to_move, seat, plies, seed, from?.seed, from?.moves]);

/** The game on the board, if it is the current state's, though perhaps at another move. */
export function shownGame() {
  const { identity, game } = games[current().mode] ?? {};
  return identity === identityOf(current()) ? game : null;
}

export const isLoading = () => main.getAttribute("aria-busy") === "true";
export const waitingCount = () => waiting.length;

function runWaiting() {
  while (waiting.length && !(isLoading() && waiting[0].needsGame)) {
    const { action, needsGame } = waiting.shift();
    if (!needsGame || shownGame()) action(shownGame());
  }
}

/** Run an action after all earlier ones. With `needsGame`, it waits for the board and is given its game. */
export function inTurn(action, { needsGame = false } = {}) {
  waiting.push({ action, needsGame });
  runWaiting();
}

/** With no name, as while a link is being checked, no tab's controls are in reach. */
function showTab(name) {
  shownTab = name;
  if (name && name !== lastTab) [previousTab, lastTab] = [lastTab, name];
  document.body.dataset.tab = name;
  for (const link of document.querySelectorAll("nav a")) link.setAttribute("aria-current", link.dataset.tab === name && "page");
  for (const panel of document.querySelectorAll("[data-panel]")) panel.hidden = panel.dataset.panel !== name;
  byId("review").hidden = true;
  scrollTo(0, 0);
  dropPick();
  showMessage({ headline: "Asking the table…" });
}

/** If the control in use has gone, the keyboard carries on from the headline. */
function rescueFocus(before) {
  const isGone = before !== document.body && !before.getClientRects().length;
  if (isGone && [before, document.body].includes(document.activeElement)) byId("verdict").focus({ preventScroll: true });
  revealFocus();
}

/** The board and the status line stay put, so a control may lie beneath them. */
const revealFocus = () => document.querySelector("#panels :focus-visible")?.scrollIntoView({ block: "nearest" });

/** Replace a link by its state. A bad link changes nothing: Explore opens as it was. Returns any complaint. */
async function openLink(signal) {
  showTab(undefined);
  try {
    const state = await readLink(current().link, signal);
    signal.throwIfAborted();
    record(state, "replaceState");
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    const kept = stateOfTab("explore");
    record(kept.link ? { mode: "explore", ...NEW_GAME } : kept, "replaceState");
    return `The link was not opened: ${error.message}.`;
  }
}

async function refresh() {
  latest.abort();
  const { signal } = (latest = new AbortController());
  const focused = document.activeElement;
  main.setAttribute("aria-busy", true);
  if (hasFailure()) showFailure("Trying again…", refresh);
  try {
    const complaint = current().link && (await openLink(signal));
    const tab = tabs[current().mode];
    if (current().mode !== shownTab) {
      showTab(current().mode);
      if (shownGame()) tab.show(shownGame(), current());
      else showBoard({});
    }
    if (complaint) showReply(complaint);
    tab.prepare(current());
    const game = await tab.load(current(), signal);
    signal.throwIfAborted();
    clearFailure();
    games[current().mode] = { identity: identityOf(current()), game };
    tab.show(game, current());
    main.setAttribute("aria-busy", false);
    rescueFocus(focused);
    runWaiting();
    if (!signal.aborted) await tab.answer?.(game, signal);
  } catch (error) {
    if (signal.aborted) return;
    waiting.length = 0;
    if (!shownGame() && current().mode !== "setup") showBoard({});
    showFailure(`${sentence(error.message).replace(/\.?$/, ".")} Nothing is lost.`, refresh);
    main.setAttribute("aria-busy", false);
  }
}

function enter(state, how) {
  record(state, how);
  clearReply();
  refresh();
}

/** A step that Back takes back. */
export const go = (state) => enter(state, "pushState");

/** A change that is no step of its own. */
export const update = (changes) => enter({ ...current(), ...changes }, "replaceState");

/** Look at another tab's game in Explore, with the reader's colour still at the bottom, and a way back. */
export function visitExplore(game, you) {
  const { from = current(), near = you, scroll = scrollY } = current();
  const isVisit = from.mode !== "explore";
  go({ mode: "explore", ...game, ...(isVisit && { from, near, scroll }) });
}

/** A change that the board does not show, and that leaves pending requests alone. */
export const remember = (changes) => record({ ...current(), ...changes }, "replaceState");

export function openTab(mode = previousTab ?? "explore") {
  waiting.length = 0;
  if (mode !== current().mode || current().from) go(stateOfTab(mode));
}

export function start(modules) {
  tabs = modules;
  // The server may be back, and then its failure must not hide what the click has to say.
  byId("table").addEventListener("click", () => hasFailure() && !isLoading() && refresh());
  addEventListener("keyup", revealFocus);
  addEventListener("popstate", () => {
    waiting.length = 0;
    enter(stateInHistory(), "replaceState");
  });
  record(current());
  refresh();
}
