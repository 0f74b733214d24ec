// The one place for messages about the game. It shows the first of these that there is:
//
//   a failure    the last request failed; it lasts until a request works
//   a reply      the answer to the reader's last click; it lasts until the next pick or change of state
//   the message  what the tab says of its present state
//
// A note about the last step follows the message.

import { byId, setAction } from "./dom.js";

let describe = () => ({ headline: "Asking the table…" });
let reply = null;
let failure = null;
let note = "";
let firstHeadlineWithPlies = null;

/** The word is explained under the first headline that uses it. */
function explanationOf(headline) {
  if (/\bpl(y|ies)\b/.test(headline)) firstHeadlineWithPlies ??= headline;
  return headline === firstHeadlineWithPlies ? "Plies are single moves, by either player." : "";
}

function draw() {
  const { headline, detail = "", tone = "", remark = "", action } = { ...describe(), ...reply, ...failure };
  const aside = reply || failure ? "" : note || explanationOf(headline);
  // A screen reader announces these parts, so only a change may touch them.
  for (const [id, text] of Object.entries({ verdict: headline, detail, remark, aside, action: action?.label ?? "" })) {
    if (byId(id).textContent !== text) byId(id).textContent = text;
  }
  byId("detail").className = tone;
  byId("action").hidden = !action;
  setAction("action", action?.run);
}

/**
 * `message` has a `headline`, and may have a `detail`, its `tone` ("good" or "bad"), an opponent's `remark` and an
 * `action` with a `label` and a function to `run`. If it depends on the piece in hand, give a function that returns it.
 */
export function showMessage(message) {
  describe = typeof message === "function" ? message : () => message;
  draw();
}

/** Returns a function that rewords this reply, unless the reply has gone by then. */
export function showReply(detail, tone = "bad") {
  const own = (reply = { detail, tone, remark: "" });
  draw();
  return (laterDetail) => reply === own && showReply(laterDetail, tone);
}

export function showNote(text = "") {
  note = text;
  draw();
}

export function clearReply() {
  reply = null;
  draw();
}

export function showFailure(detail, retry) {
  failure = { headline: "No answer", detail, tone: "bad", remark: "", action: { label: "Try again", run: retry } };
  draw();
}

export function clearFailure() {
  failure = null;
  draw();
}

export const hasFailure = () => failure !== null;
