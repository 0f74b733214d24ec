// Explore: any position, with every move's value.

import { go } from "./address.js";
import { ask, askGame } from "./api.js";
import { preview } from "./board.js";
import { byId, html, refill, setAction, setStatus } from "./dom.js";
import { showReview } from "./review.js";
import { showGame } from "./turn.js";
import { isOver, result, sentence, situation, verdict } from "./words.js";

// The longest game that the current one begins: what Redo follows.
let known = { start: null, moves: [] };

export async function load(state, signal) {
  const { qfen, moves } = state;
  const [game, mainline] = await Promise.all([askGame(state, signal), ask("mainline", { qfen, moves }, signal)]);
  return { ...game, mainline: mainline.moves.map(({ move }) => move) };
}

const chip = (move, onclick, attributes = {}) => html("button", { class: "chip", onclick, ...attributes }, move);

function rankingRows(moves, play) {
  const hide = () => preview(null);
  const previewChip = (entry) => {
    const show = () => preview(entry.move);
    const label = `${entry.move}, ${result(entry).toLowerCase()}`;
    // A tap or a click also brings the focus, and leaves no event to end the preview.
    const onfocus = ({ target }) => target.matches(":focus-visible") && show();
    const onpointerenter = ({ pointerType }) => pointerType === "mouse" && show();
    const events = { onpointerenter, onfocus, onpointerleave: hide, onblur: hide };
    return chip(entry.move, () => play(entry), { "aria-label": label, ...events });
  };
  return [...new Set(moves.map(result))].map((title) => {
    const group = moves.filter((entry) => result(entry) === title);
    const badge = html("span", { class: `badge ${group[0].outcome}` }, title);
    return html("div", { class: "result" }, badge, html("div", { class: "chips" }, ...group.map(previewChip)));
  });
}

async function loadPasted(signal) {
  const text = byId("paste").value.trim();
  if (!text) return;
  try {
    const game = await askGame(/\d/.test(text) && !text.includes("/") ? { moves: text } : { qfen: text }, signal);
    signal.throwIfAborted();
    byId("paste").value = "";
    go({ qfen: game.start, moves: game.moves });
  } catch (error) {
    if (!signal.aborted) byId("paste-error").textContent = sentence(error.message);
  }
}

export function show(state, game, signal) {
  const { position, start, moves, mainline } = game;
  if (known.start !== start || moves.some((move, index) => move !== known.moves[index])) known = { start, moves };
  const goTo = (line) => go({ qfen: start, moves: line });
  const play = ({ move }) => goTo([...moves, move]);
  const advice = isOver(position) ? "" : " Pick a shape to see each cell's result.";

  setStatus(verdict(position), situation(position) + advice);
  showGame(game, { hints: true, onMove: play }, signal);
  setAction("best", !isOver(position) && (() => play(position.moves[0])));
  setAction("undo", moves.length > 0 && (() => goTo(moves.slice(0, -1))));
  setAction("redo", known.moves.length > moves.length && (() => goTo(known.moves.slice(0, moves.length + 1))));
  setAction("reset", () => go({}));
  setAction("edit", () => go({ mode: "setup", qfen: position.qfen }));

  const played = known.moves.map((move, index) =>
    chip(move, () => goTo(known.moves.slice(0, index + 1)), {
      class: index < moves.length ? "chip" : "chip ahead",
      "aria-current": index === moves.length - 1,
    }),
  );
  refill(byId("history"), played);
  refill(byId("mainline"), mainline.map((move, index) => chip(move, () => goTo([...moves, ...mainline.slice(0, index + 1)]))));
  refill(byId("ranking"), rankingRows(position.moves, play));
  byId("ranking-card").hidden = isOver(position);
  byId("lines-card").hidden = !played.length && !mainline.length;
  byId("qfen").textContent = position.qfen;
  byId("paste-error").textContent = "";
  byId("paste-form").onsubmit = (event) => {
    event.preventDefault();
    loadPasted(signal);
  };
  if (isOver(position) && moves.length) showReview(game);
}
