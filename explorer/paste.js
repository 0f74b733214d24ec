// The paste box: a position as the page shows it, a list of moves, an address of this page, or a move to play.

import { byId } from "./dom.js";
import { follow } from "./explore.js";
import { go } from "./flow.js";
import { readLink } from "./link.js";
import { current, screenOf } from "./state.js";
import { CELL_NAMES, sentence } from "./words.js";

const CASE_OF = { ivory: "upper", orange: "lower" };

let latest = new AbortController();

/** The name of the move that a text is, or undefined if it is anything else. */
function singleMove(text) {
  if (/^[a-d]{2}[1-4]$/i.test(text)) return text;
  return /^\d\d?$/.test(text) && text < 64 ? "ABCD"[text >> 4] + CELL_NAMES[text & 15] : undefined;
}

/** The position on show with one more move, as the parameters of a link. */
function linkAfter(move) {
  const { board, to_move, moves, at } = current();
  return { board, to_move, moves: String([...moves.slice(0, at), move]) };
}

/** A pasted text as the parameters of a link. */
function linkOf(text) {
  if (/^(https?:\/\/.*|\/)?\?/.test(text)) return Object.fromEntries(new URL(text, location.href).searchParams);
  if (text.replace(/\/?$/, "/") === location.origin + location.pathname) return {};
  const [, board, colour] = text.match(/^(?:Board )?(.*?)\s+(ivory|orange) to move$/i) ?? [];
  if (colour) return { board, to_move: CASE_OF[colour.toLowerCase()] };
  if (/^[a-d.]{16}$/i.test(text)) return { board: text };
  return /\d/.test(text) && !text.includes("/") ? { moves: text } : { qfen: text.replace(/^QFEN /, "") };
}

byId("paste").oninput = () => (byId("paste-error").textContent = "");
addEventListener("popstate", () => latest.abort());

byId("paste-form").onsubmit = async (event) => {
  event.preventDefault();
  const text = byId("paste").value.trim();
  if (!text) return;
  latest.abort();
  const { signal } = (latest = new AbortController());
  try {
    const [before, move] = [current(), singleMove(text)];
    const link = move ? linkAfter(move) : linkOf(text);
    const { state, note } = await readLink(link, before.rules, signal);
    if (screenOf(current()) !== screenOf(before) || (move && current() !== before)) return; // The reader has moved on.
    if (move) follow(state.moves);
    else go(state, note);
    byId("paste").value = byId("paste-error").textContent = "";
    byId("verdict").focus({ preventScroll: true }); // so that the page's keys work again
  } catch (error) {
    if (signal.aborted) return;
    byId("paste-error").textContent = sentence(error.message);
    byId("paste-error").scrollIntoView({ block: "nearest" });
  }
};
