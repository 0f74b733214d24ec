// Learn: play second by the card, and hear after each move whether it was the card's.

import { ask, askGame } from "./api.js";
import { piece, suggest } from "./board.js";
import { byId, html, setAction } from "./dom.js";
import { go } from "./flow.js";
import { showMessage } from "./message.js";
import { reviewAction, showReview } from "./review.js";
import { NEW_GAME, current, freshSeed } from "./state.js";
import { duelMessage, lastTurnOf, replyAs, showDuel, takeBack } from "./turn.js";
import { SHAPES, cellOf, cellsOf, isOver } from "./words.js";

const SEAT = 1;
const OPPONENT = "elo-1600"; // it avoids quick losses, and otherwise plays anything

for (const figure of document.querySelectorAll("[data-picture]")) {
  const { picture, move } = figure.dataset;
  const cellFor = (letter, cell) => {
    const [isLeft, isTop] = [cell % 4 < 2, cell < 8];
    const shade = isLeft !== isTop ? "light" : "";
    if (cell === cellOf(move)) return html("i", { class: `${shade} target` }, piece(move[0].toLowerCase()));
    return html("i", { class: shade }, letter === "." ? "" : piece(letter));
  };
  const drawing = html("div", { role: "img", "aria-label": picture }, ...cellsOf(picture).map(cellFor));
  const labels = (kind, names) => html("div", { class: kind, "aria-hidden": true }, ...[...names].map((name) => html("span", {}, name)));
  figure.append(labels("columns", "abcd"), labels("rows", "1234"), drawing, html("figcaption", {}, `${SHAPES[move[0]]} on ${move.slice(1)}`));
}

setAction("learn-new", () => go({ ...current(), ...NEW_GAME, seed: freshSeed() }));
setAction("print", () => print());

export function prepare() {
  setAction("learn-back", takeBack(SEAT));
  setAction("show-me", null);
}

export async function load(state, signal) {
  const turn = lastTurnOf(SEAT, state);
  const cardAfter = (count) => count % 2 === SEAT && ask("card", { moves: state.moves.slice(0, count) }, signal);
  const [game, card, lastCard] = await Promise.all([askGame(state, signal), cardAfter(state.moves.length), cardAfter(turn)]);
  return { ...game, you: SEAT, card, lastCard, lastOwn: game.review.moves[turn] };
}

/** What to say of the reader's last move, and whether to offer to take it back. */
function judgement({ lastOwn, lastCard, position, you }) {
  if (!lastOwn) return { text: "You move second, as orange. Use the first rule on the card that applies." };
  const { move, outcome, grade, better, plies } = lastOwn;
  const isOnCard = lastCard.wins && lastCard.rule;
  const instead = isOnCard ? `The card has ${lastCard.moves[0]}, by rule ${lastCard.rule}.` : `You had left the card; ${better} wins.`;
  if (outcome === "loss" && position.mover === you && position.outcome === "win") {
    return { text: "You were losing, but that move hands the win back to you.", canMend: true };
  }
  if (grade === "blunder") return { text: `${move} was a blunder: it gives up the win. ${instead} Take it back?`, tone: "bad", canMend: true };
  if (outcome === "loss") return { text: `The win was gone before ${move}. Take moves back to find it.`, tone: "bad", canMend: true };
  if (!isOnCard) return { text: `${move} is a winning move.` };
  if (lastCard.moves.includes(move)) return { text: `${move} was the card's move, by rule ${lastCard.rule}.`, tone: "good" };
  if (plies === 1) return { text: `${move} is another winning move.` };
  return { text: `${move} is another winning move. ${instead} Take it back?`, canMend: true };
}

function markRule(number) {
  const rules = document.querySelectorAll("#card-rules > :not([hidden])");
  rules.forEach((rule, index) => rule.setAttribute("aria-current", index + 1 === number));
}

function showCardsMove(card) {
  suggest(card.wins ? card.moves.slice(0, card.rule ? undefined : 1) : []);
  if (!card.wins) return showMessage({ headline: "Your move", detail: card.why, tone: "bad", action: takingBack() });
  const moves = card.rule ? `Rule ${card.rule}: ${card.moves.join(", ")}` : `Play ${card.moves[0]}`;
  showMessage({ headline: "Your move", detail: `${moves}. ${card.why}` });
  markRule(card.rule);
}

const takingBack = () => ({ label: "Take it back", run: takeBack(SEAT) });

export function show(game) {
  const { card, position } = game;
  const { text, tone, canMend } = judgement(game);
  const { headline, detail } = duelMessage(game, "");
  markRule(null);
  showDuel(game);
  showReview(game);
  showMessage({ headline, detail: `${detail} ${text}`.trim(), tone, action: canMend ? takingBack() : reviewAction(game) });
  setAction("show-me", card && !isOver(position) && (() => showCardsMove(card)));
  setAction("learn-back", takeBack(SEAT));
}

export const answer = (game, signal) => replyAs(OPPONENT, game, signal);
