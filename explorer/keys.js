// The page's keys.

import { stepFocus } from "./board.js";
import { byId, isTabbing } from "./dom.js";
import { SHAPES } from "./game/data.js";
import { current } from "./store.js";
import { pickShape, putDown } from "./trays.js";

const EXPLORE_KEYS = { ArrowLeft: "undo", ArrowRight: "redo", " ": "best" };

/** The letter on a key. In an alphabet such as Russian or Thai, that is the Latin letter in the same place. */
function letterOn({ key, code }) {
  // A key may give a combining mark, as in Thai and Hindi, or two letters, as in Arabic.
  const isForeign = /^[\p{L}\p{M}]+$/u.test(key) && !/\p{Script=Latin}/u.test(key);
  return isForeign ? code.replace("Key", "") : key.toUpperCase();
}

/** In a menu, a letter chooses the entry that starts with it. */
const choosesEntry = (key, { options = [] }) =>
  [...options].some(({ text }) => text[0].toUpperCase() === key.toUpperCase());

/** Acts on a key, and says whether the page has taken it from the control that has the focus. */
function press(event) {
  const { key, target } = event;
  if (letterOn(event) in SHAPES && !choosesEntry(key, target)) {
    pickShape(letterOn(event));
    return true;
  }
  if (key === "Escape") {
    putDown();
    return false;
  }
  // A menu keeps Space and the vertical arrows. It would also change its value for the two other arrows.
  const isMenu = target.matches("select");
  if (target.matches("input") || (isMenu && key === " ")) return false;
  const isMeantForControl = isTabbing && target.matches(key === " " ? "a, button" : ".cell");
  if (current().tab === "explore" && key in EXPLORE_KEYS && !isMeantForControl) {
    if (key === " ") byId("verdict").focus({ preventScroll: true }); // Or releasing it presses the clicked button.
    byId(EXPLORE_KEYS[key]).click();
    return true;
  }
  return isMenu ? key in EXPLORE_KEYS : target.matches(".cell") && stepFocus(key);
}

addEventListener("keydown", (event) => {
  const hasModifier = event.ctrlKey || event.metaKey || event.altKey;
  if (hasModifier || event.defaultPrevented || event.target.matches("#paste") || byId("guide").open) return;
  if (press(event)) event.preventDefault();
});
