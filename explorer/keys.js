// The page's keys.

import { pickShape, stepFocus } from "./board.js";
import { byId, isTabbing } from "./dom.js";
import { SHAPES } from "./game/data.js";
import { current, hold } from "./store.js";

const EXPLORE_KEYS = { ArrowLeft: "undo", ArrowRight: "redo", " ": "best" };

/** Acts on a key, and says whether the page has taken it from the control that has the focus. */
function press(key, target) {
  if (key.toUpperCase() in SHAPES) {
    pickShape(key.toUpperCase());
    return true;
  }
  if (key === "Escape") {
    hold({ picked: null });
    return false;
  }
  // A menu keeps Space and the vertical arrows. It would also change its value for the two other arrows.
  const isMenu = target.matches("select");
  if (target.matches("input") || (isMenu && key === " ")) return false;
  const isMeantForControl = isTabbing && target.matches(key === " " ? "a, button, summary" : ".cell");
  if (current().tab === "explore" && key in EXPLORE_KEYS && !isMeantForControl) {
    if (key === " ") byId("verdict").focus({ preventScroll: true }); // Or releasing it presses the clicked button.
    byId(EXPLORE_KEYS[key]).click();
    return true;
  }
  return isMenu ? key in EXPLORE_KEYS : target.matches(".cell") && stepFocus(key);
}

addEventListener("keydown", (event) => {
  if (
    event.ctrlKey ||
    event.metaKey ||
    event.altKey ||
    event.defaultPrevented ||
    event.target.matches("#paste")
  )
    return;
  if (press(event.key, event.target)) event.preventDefault();
});
