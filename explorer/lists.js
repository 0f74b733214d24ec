// Lists of moves. Each is one tab stop, and the arrow keys move within it.

import { html, isTabbing } from "./dom.js";

const STEPS = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1, Home: -99, End: 99 };

export const chip = (text, onclick, attributes = {}) => html("button", { class: "chip", onclick, ...attributes }, text);

/** Replace a list's items. If the focus was in it, it stays there. */
export function refill(list, items) {
  const focused = [...list.querySelectorAll("button")].indexOf(document.activeElement);
  list.replaceChildren(...items);
  const chips = [...list.querySelectorAll("button")];
  const nearest = (index) => chips[Math.min(Math.max(index, 0), chips.length - 1)];
  const stopAt = (stop) => chips.forEach((each) => (each.tabIndex = each === stop ? 0 : -1));
  stopAt(list.querySelector("[aria-current=true]") ?? chips[0]);
  for (const each of chips) each.addEventListener("focus", () => stopAt(each));
  list.onkeydown = (event) => {
    if (!isTabbing || !(event.key in STEPS) || event.altKey || event.metaKey) return;
    event.preventDefault();
    nearest(chips.indexOf(event.target) + STEPS[event.key]).focus({ preventScroll: true });
  };
  if (focused >= 0) nearest(focused)?.focus({ preventScroll: true });
}
