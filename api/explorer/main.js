// Shows the state in the URL. A mode loads all it needs and then draws it in one step, and a newer
// state cancels an older one's requests, so the board and the verdict always belong together.

import { currentState, go, remember } from "./address.js";
import { Refusal } from "./api.js";
import { pickShape, showBoard } from "./board.js";
import { byId, setAction, setStatus } from "./dom.js";
import * as explore from "./explore.js";
import * as play from "./play.js";
import * as puzzle from "./puzzle.js";
import * as setup from "./setup.js";
import { SHAPES, sentence } from "./words.js";

const MODES = { explore, play, puzzle, setup };
const EXPLORE_KEYS = { ArrowLeft: "undo", ArrowRight: "redo", " ": "best" };
const SLOW_MS = 250;

const main = document.querySelector("main");
const tabs = document.querySelectorAll("nav a");
const isBusy = () => main.getAttribute("aria-busy") === "true";
let latest = new AbortController();
let shownPanel;

function showPanel(name) {
  shownPanel = name;
  for (const panel of document.querySelectorAll("[data-panel]")) panel.hidden = panel.dataset.panel !== name;
  byId("review").hidden = true;
  main.setAttribute("aria-busy", false);
}

function showFailure(error) {
  setStatus(error instanceof Refusal ? "That cannot be shown" : "No answer", sentence(error.message), "bad");
  showBoard();
  showPanel("failure");
  byId("retry").hidden = error instanceof Refusal;
}

/** If the control in use has gone, the keyboard carries on from the headline. */
function rescueFocus(before) {
  const now = document.activeElement;
  const isLost = now === document.body || !now.getClientRects().length;
  if (isLost && before !== document.body) byId("verdict").focus({ preventScroll: true });
}

async function showState() {
  latest.abort();
  const { signal } = (latest = new AbortController());
  const given = currentState();
  const name = Object.hasOwn(MODES, given.mode) ? given.mode : "explore";
  const mode = MODES[name];
  const state = { mode: given.mode, ...mode.defaults?.(), ...given };
  remember(state);
  const tab = name === "setup" ? "explore" : name;
  for (const link of tabs) link.setAttribute("aria-current", link.dataset.mode === tab && "page");

  const focused = document.activeElement;
  main.setAttribute("aria-busy", true);
  const slow = setTimeout(() => signal.aborted || setStatus("Asking the table…"), SLOW_MS);
  try {
    const loaded = await mode.load(state, signal).finally(() => clearTimeout(slow));
    signal.throwIfAborted();
    showPanel(name);
    await mode.show(state, loaded, signal);
  } catch (error) {
    if (!signal.aborted) showFailure(error);
  }
  if (!signal.aborted) rescueFocus(focused);
}

function onKey(event) {
  if (event.ctrlKey || event.metaKey || event.altKey || event.defaultPrevented) return;
  if (event.target.matches("input, select")) return;
  if (event.key.toUpperCase() in SHAPES) pickShape(event.key.toUpperCase());
  const pressesControl = event.key === " " && event.target.matches("a, button, summary");
  if (shownPanel === "explore" && event.key in EXPLORE_KEYS && !pressesControl) {
    event.preventDefault();
    byId(EXPLORE_KEYS[event.key]).click();
  }
}

// While a state loads, the buttons still belong to the last one.
main.addEventListener("click", (event) => isBusy() && event.stopPropagation(), { capture: true });
setAction("retry", showState);
setAction("start-over", () => go({}));
addEventListener("keydown", onKey);
addEventListener("popstate", showState);
showState();
