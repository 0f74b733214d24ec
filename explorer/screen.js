// The frame around the tabs: which tab and which rules show, how much room the status takes, and the focus.

import { queryString } from "./address.js";
import { byId } from "./dom.js";
import { hideReview } from "./review.js";
import { reveal } from "./scrolling.js";

const all = (selector) => document.querySelectorAll(selector);

/** On arriving at another tab or other rules, show only their parts. */
export function drawFrame({ rules, tab }) {
  const { dataset } = document.body;
  if (dataset.tab === tab && dataset.rules === rules) return;
  Object.assign(dataset, { tab, rules });
  for (const link of all("a[data-tab]")) link.href = queryString({ rules, mode: link.dataset.tab });
  for (const link of all("nav a")) link.setAttribute("aria-current", link.dataset.tab === tab && "page");
  for (const panel of all("[data-panel]")) panel.hidden = panel.dataset.panel !== tab;
  hideReview();

  byId("rules").value = rules;
  for (const part of all("[data-only]")) part.hidden = part.dataset.only !== rules;
  for (const name of all(".rules-name")) name.textContent = rules;
  refitStatus();
  scrollTo(0, 0);
}

/** The board and the status stay put, so a control may lie beneath them. */
function revealFocus() {
  const control = document.querySelector(":is(#table, #panels) :focus-visible");
  if (control) reveal(control);
}
addEventListener("keyup", revealFocus);

// On a phone, the board gives its room to the keyboard. It must not come back as soon as the focus leaves the paste
// box, because it would then take the tap that has just begun.
const noteTyping = () => document.body.classList.toggle("typing", document.activeElement === byId("paste"));
byId("paste").addEventListener("focus", noteTyping);
for (const event of ["click", "keyup"]) addEventListener(event, noteTyping);

/** If the control in use has gone, the keyboard carries on from the headline. */
export function rescueFocus(before) {
  const isGone = before !== document.body && !before.getClientRects().length;
  if (isGone && [before, document.body].includes(document.activeElement))
    byId("verdict").focus({ preventScroll: true });
  revealFocus();
}

// The status grows with its text, and the style sheet places the rest by its height. Within a tab it does not shrink,
// so that the board stays still. With very large text, the board and then the status scroll like everything else,
// because they would cover the panels.
const LEAST_ROOM_PX = 100;

// With large text, the tools would take a row of their own in the status, which never scrolls away.
const LEAST_WIDTH_REM = 17.25;

function placeTools() {
  const rem = Number.parseFloat(getComputedStyle(document.documentElement).fontSize);
  const isNarrow = byId("status").offsetWidth < LEAST_WIDTH_REM * rem;
  if (isNarrow === byId("header").contains(byId("tools"))) return;
  byId(isNarrow ? "header" : "status-buttons").append(byId("tools"));
  byId("status").style.minHeight = "";
}

function measureStatus() {
  placeTools();
  const [status, table] = [byId("status"), byId("table")];
  const { height } = status.getBoundingClientRect();
  const isAboveTable = status.offsetLeft === table.offsetLeft;
  status.style.minHeight = `${height}px`;
  document.body.style.setProperty("--status", `${height}px`);
  document.body.classList.toggle(
    "loose-table",
    isAboveTable && innerHeight - height - table.offsetHeight < LEAST_ROOM_PX,
  );
  document.body.classList.toggle("loose-status", innerHeight - height < LEAST_ROOM_PX);
}

function refitStatus() {
  byId("status").style.minHeight = "";
  requestAnimationFrame(measureStatus);
}
new ResizeObserver(measureStatus).observe(byId("status"));
addEventListener("resize", refitStatus);
