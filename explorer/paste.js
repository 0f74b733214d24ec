// The paste box: a position as the page shows it, a list of moves, or an address of this page.

import { NEW_GAME, current, linkTo } from "./address.js";
import { ask } from "./api.js";
import { byId } from "./dom.js";
import { go } from "./flow.js";
import { CASES, COLOURS, sentence } from "./words.js";

let latest = new AbortController();

async function stateOf(text, signal) {
  const [search] = text.match(/\?(?:[^#\s]*&)?(?:moves|qfen|board|mode)=[^#]*/) ?? [];
  if (search) return linkTo(search);
  const bare = (address) => address.replace(/^https?:\/\/|\/?([?#].*)?$/g, "");
  if (bare(text) === bare(location.href)) return linkTo({});
  text = text.replace(/^(qfen|board)\b[\s:=]*|\/$/gi, "");
  const [, cells, colour] = text.match(/^(.*?)[\s,]+(ivory|orange)(?: to move)?\.?$/is) ?? [];
  if (colour) return linkTo({ board: cells, to_move: CASES[COLOURS.indexOf(sentence(colour.toLowerCase()))] });
  if (/^[a-d.]{16}$/i.test(text)) return linkTo({ board: text }); // by colour, so the editor may have to ask
  const { board, to_move } = NEW_GAME;
  const isMoves = /\d/.test(text) && !text.includes("/");
  try {
    const review = await ask("review", isMoves ? { board, to_move, moves: text } : { qfen: text }, signal);
    return linkTo({ qfen: review.start, moves: review.moves.map(({ move }) => move) });
  } catch (error) {
    if (error.code === "illegal_position") return linkTo({ qfen: text }); // which opens the editor on it
    throw error;
  }
}

byId("paste").oninput = () => (byId("paste-error").textContent = "");
addEventListener("popstate", () => latest.abort());

byId("paste-form").onsubmit = async (event) => {
  event.preventDefault();
  const text = byId("paste").value.replace(/^[\s"'`“”‘’<]+|[\s"'`“”‘’>,]+$/g, "");
  if (!text) return;
  latest.abort();
  const { signal } = (latest = new AbortController());
  try {
    const state = await stateOf(text, signal);
    if (current().mode !== "explore") return; // the reader has moved on
    go(state);
    byId("paste").value = byId("paste-error").textContent = "";
    byId("verdict").focus({ preventScroll: true }); // so that the page's keys work again
  } catch (error) {
    if (signal.aborted) return;
    byId("paste-error").textContent = sentence(error.message);
    byId("paste-error").scrollIntoView({ block: "nearest" });
  }
};
