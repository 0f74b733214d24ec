// Learn: play second by the card, and hear after each move whether it was the card's.

import { NEW_GAME, freshSeed } from "./address.js";
import { ask, askGame } from "./api.js";
import { piece, suggest } from "./board.js";
import { byId, html, setAction, setDetail } from "./dom.js";
import { go, shownGame } from "./flow.js";
import { showReview } from "./review.js";
import { lastTurnOf, offerTakeBack, replyAs, setDuelStatus, showDuel } from "./turn.js";
import { cellOf, cellsOf, isOver } from "./words.js";

const SEAT = 1;
const OPPONENT = "elo-1600"; // it avoids quick losses, and otherwise plays anything
const rules = [...byId("card-rules").children];

for (const figure of document.querySelectorAll("[data-picture]")) {
  const { picture, move } = figure.dataset;
  const cellFor = (letter, cell) => {
    if (cell === cellOf(move)) return html("i", { class: "target" }, piece(move[0].toLowerCase()));
    return html("i", {}, letter === "." ? "" : piece(letter));
  };
  const drawing = html("div", { role: "img", "aria-label": picture }, ...cellsOf(picture).map(cellFor));
  figure.append(drawing, html("figcaption", {}, move));
}

setAction("learn-new", () => go({ mode: "learn", ...NEW_GAME, seed: freshSeed() }));
setAction("print", () => print());

export function prepare() {
  if (!shownGame()) byId("judgement").textContent = "";
  offerTakeBack("learn-back", SEAT);
  setAction("show-me", null);
}

export async function load(state, signal) {
  const turn = lastTurnOf(SEAT, state);
  const cardAfter = (count) => count % 2 === SEAT && ask("card", { moves: state.moves.slice(0, count) }, signal);
  const [game, card, lastCard] = await Promise.all([askGame(state, signal), cardAfter(state.moves.length), cardAfter(turn)]);
  return { ...game, you: SEAT, card, lastCard, lastOwn: game.review.moves[turn] };
}

/** What to say of the reader's last move, and its tone. */
function judgement({ lastOwn, lastCard }) {
  if (!lastOwn) return ["You move second, as orange. Use the first rule on the card that applies.", ""];
  const { move, outcome, grade, better } = lastOwn;
  const isOnCard = lastCard.wins && lastCard.rule;
  const instead = isOnCard ? `The card has ${lastCard.moves[0]}, by rule ${lastCard.rule}.` : `You had left the card; ${better} wins.`;
  if (grade === "blunder") return [`${move} was a blunder: it gives up the win. ${instead} Take it back?`, "bad"];
  if (outcome === "loss") return [`The win was gone before ${move}. Take moves back to find it.`, "bad"];
  if (isOnCard && lastCard.moves.includes(move)) return [`${move} was the card's move, by rule ${lastCard.rule}.`, "good"];
  return [`${move} is ${isOnCard ? "another" : "a"} winning move.${isOnCard && lastOwn.plies > 1 ? ` ${instead} Take it back?` : ""}`, ""];
}

export function show(game) {
  const { card, position } = game;
  const markRule = (number) => rules.forEach((rule, index) => rule.setAttribute("aria-current", index + 1 === number));

  function showMe() {
    if (!card.wins) return setDetail(card.why, "bad");
    markRule(card.rule);
    suggest(card.rule ? card.moves : card.moves.slice(0, 1));
    setDetail(`${card.rule ? `Rule ${card.rule}: ${card.moves.join(", ")}` : `Play ${card.moves[0]}`}. ${card.why}`);
  }

  const [text, tone] = judgement(game);
  Object.assign(byId("judgement"), { textContent: text, className: `box ${tone}` });
  byId("learn-back").classList.toggle("primary", tone === "bad");
  markRule(null);
  setDuelStatus(game, SEAT);
  showDuel(game, SEAT);
  showReview(game, SEAT);
  setAction("show-me", card && !isOver(position) && showMe);
  offerTakeBack("learn-back", SEAT);
}

export const answer = (game, signal) => replyAs(OPPONENT, game, signal);
