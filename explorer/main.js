// Starts the page, draws it, and handles what all tabs share: the tab bar, the switch of rules and Copy link.
//
// A tab is a module with one function. `draw(state, hand)` draws the tab's own panel, and returns its `view` of the
// board and its `message`. If the opponent is to move, it also returns `afterReply`, a function for the next state.

import { addressOf, HAS_ADDRESS, HOME } from "./address.js";
import { drawBoard, withHand } from "./board.js";
import { byId, setAction } from "./dom.js";
import * as setup from "./editor.js";
import * as explore from "./explore.js";
import { EMPTY_BOARD, Refusal } from "./game/notation.js";
import { ALL_RULES } from "./game/positions.js";
import "./keys.js";
import * as learn from "./learn.js";
import { readLink } from "./link.js";
import { drawMessage } from "./message.js";
import "./paste.js";
import * as play from "./play.js";
import * as puzzle from "./puzzle.js";
import { drawFrame, rescueFocus } from "./screen.js";
import { reveal } from "./scrolling.js";
import { firstState, gameOf, onOwnTab, underRules } from "./state.js";
import { current, drawWith, go, hold, replace, say, stateInHistory } from "./store.js";
import { drawTrays, reasonForRefusal } from "./trays.js";

const TABS = { explore, play, puzzle, learn, setup };

function drawTabBar(state, view) {
  for (const link of document.querySelectorAll("a[data-tab]")) {
    link.onclick = (event) => {
      if (event.ctrlKey || event.metaKey || event.shiftKey) return;
      event.preventDefault();
      if (link.dataset.tab === "setup") setup.open(state, view);
      else go(onOwnTab(state, link.dataset.tab));
    };
  }
}

function drawPage(state, hand) {
  const focused = document.activeElement;
  drawFrame(state);
  const { view: tabsView, message, afterReply } = TABS[state.tab].draw(state, hand);
  const view = withHand(tabsView, hand);
  const refusal = reasonForRefusal(view);
  drawTabBar(state, view);
  drawBoard(view);
  drawTrays(view);
  drawMessage(refusal ? { ...message, detail: refusal, tone: "bad" } : message, hand.reply, state.arrival);
  rescueFocus(focused);
  return afterReply;
}

/** Whether the reader has a game on the screen, and has not only watched the opponent's opening move. */
function hasOwnGame(state) {
  if (state.tab === "setup" || gameOf(state).from) return false; // A visit ends when the reader opens a tab.
  const { board = EMPTY_BOARD, seat, moves } = gameOf(state);
  const opponentOpens = state.tab === "learn" || seat === 1;
  return board !== EMPTY_BOARD || moves.length > Number(opponentOpens);
}

/** A game under one set of rules means nothing under the other, so each has its own game on each tab. */
function switchRules(state, rules) {
  if (rules === state.rules) return;
  const kept = hasOwnGame(state)
    ? `Your game under the ${state.rules} rules is kept. Switch back to see it.`
    : "";
  const renamed = state.tab === "play" ? play.renaming(state.opponent.engine, rules) : "";
  go(underRules(state, rules), { note: `${kept} ${renamed}`.trim() });
}

async function copyLink(button, label) {
  const link = HOME + addressOf(current()); // The address bar may lag behind quick steps.
  const onlyHere = location.protocol === "file:" ? " A link to a file works only on this computer." : "";
  try {
    await navigator.clipboard.writeText(link);
    button.textContent = "Copied";
    setTimeout(() => {
      button.textContent = label;
    }, 1500);
    if (onlyHere) say(`The link is copied.${onlyHere}`, { tone: "" });
  } catch {
    // A page on plain HTTP has no clipboard.
    hold({
      reply: {
        detail: `This page cannot use the clipboard.${onlyHere} Copy the selected link yourself:`,
        aside: link,
      },
    });
    getSelection().selectAllChildren(byId("aside"));
  }
  if (onlyHere || !navigator.clipboard) reveal(byId("message"));
}

/** A history entry that has no state yet is a link. A bad link opens Explore, with a message. */
function openAddress() {
  const link = Object.fromEntries(new URLSearchParams(location.search));
  const before =
    current() ?? firstState(ALL_RULES.includes(link.rules) ? link.rules : document.body.dataset.rules);
  try {
    const { state, note } = readLink(before, link);
    replace({ ...state, arrival: { note, isFirst: true } });
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    replace({ ...before, arrival: { note: `The link was not opened: ${error.message}.`, isRefused: true } });
  }
}

function followHistory() {
  if (stateInHistory()) replace(stateInHistory());
  else openAddress();
}

byId("rules").onchange = () => switchRules(current(), byId("rules").value);
for (const id of ["copy-link", "copy-link-below"]) {
  const label = byId(id).textContent;
  setAction(id, () => copyLink(byId(id), label));
  byId(id).hidden = !HAS_ADDRESS;
}
for (const id of ["how-to-play", "read-guide"]) setAction(id, () => byId("guide").showModal());
setAction("close-guide", () => byId("guide").close());
addEventListener("popstate", followHistory);
drawWith(drawPage);
followHistory();
