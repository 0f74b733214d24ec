// Starts the page, and handles what all tabs share: the tab bar, the switch of rules, the keys and Copy link.

import { addressOf } from "./address.js";
import { dropPick, pickShape, stepFocus } from "./board.js";
import { byId, isTabbing, setAction } from "./dom.js";
import * as setup from "./editor.js";
import * as explore from "./explore.js";
import { openTab, start, switchRules } from "./flow.js";
import * as learn from "./learn.js";
import { showReply } from "./message.js";
import "./paste.js";
import * as play from "./play.js";
import * as puzzle from "./puzzle.js";
import { current } from "./state.js";
import { SHAPES } from "./words.js";

const EXPLORE_KEYS = { ArrowLeft: "undo", ArrowRight: "redo", " ": "best" };

function onKey(event) {
  const { key, target } = event;
  if (event.ctrlKey || event.metaKey || event.altKey || event.defaultPrevented || target.matches("#paste, select")) return;
  const isExploring = current().mode === "explore";
  const isMeantForControl = isTabbing && target.matches(key === " " ? "a, button, summary" : ".cell");
  if (key.toUpperCase() in SHAPES) pickShape(key.toUpperCase());
  else if (key === "Escape") dropPick();
  else if (target.matches("input")) return;
  else if (isExploring && key in EXPLORE_KEYS && !isMeantForControl) {
    if (key === " ") byId("verdict").focus({ preventScroll: true }); // or releasing it presses the clicked button
    byId(EXPLORE_KEYS[key]).click();
  } else if (!(target.matches(".cell") && stepFocus(key))) return;
  event.preventDefault();
}

async function copyLink() {
  const link = location.origin + addressOf(current());
  try {
    await navigator.clipboard.writeText(link);
    byId("copy-link").textContent = "Copied";
    setTimeout(() => (byId("copy-link").textContent = "Copy link"), 1500);
  } catch {
    showReply(link, ""); // A page on plain HTTP has no clipboard.
    getSelection().selectAllChildren(byId("detail"));
  }
}

for (const link of document.querySelectorAll("a[data-tab]")) {
  link.onclick = (event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    if (link.dataset.tab === "setup") setup.openEditor();
    else openTab(link.dataset.tab);
  };
}
byId("rules").onchange = () => switchRules(byId("rules").value);
setAction("copy-link", copyLink);
addEventListener("keydown", onKey);
start({ explore, play, puzzle, learn, setup });
