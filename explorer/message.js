// The one place for messages about the game.

import { byId, setAction } from "./dom.js";

/** A note on the last step follows the message. Without one, the first screen explains its own word. */
function asideFor(headline, { note, isFirst }) {
  if (note) return note;
  return isFirst && /\bpl(y|ies)\b/.test(headline) ? "Plies are single moves, by either player." : "";
}

/**
 * `message` has a `headline`. It may have a `detail`, its `tone` ("good" or "bad"), an opponent's `remark`, and an
 * `action` with a `label` and a function to `run`. A `reply` to the last click takes the place of all but those two.
 */
export function drawMessage(message, reply, arrival) {
  const { headline, action } = message;
  const { detail = "", tone = "", remark = "" } = reply ?? message;
  const aside = reply ? (reply.aside ?? "") : asideFor(headline, arrival);
  // A screen reader announces these parts, so only a change may touch them.
  for (const [id, text] of Object.entries({
    verdict: headline,
    detail,
    remark,
    aside,
    action: action?.label ?? "",
  })) {
    if (byId(id).textContent !== text) byId(id).textContent = text;
  }
  byId("detail").className = tone;
  byId("aside").className = arrival.isRefused && !reply ? "bad" : "";
  byId("action").hidden = !action;
  setAction("action", action?.run);
}
