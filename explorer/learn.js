// Learn: play second by the card, and hear after each move whether it was the card's.

import { byId, html, setAction } from "./dom.js";
import { consultCard } from "./game/card.js";
import { CARD, SHAPES } from "./game/data.js";
import { cellOf, cellsOf } from "./game/notation.js";
import { positionAfter, reviewOf } from "./game/positions.js";
import { Duel } from "./moving.js";
import { piece } from "./piece.js";
import { startAfresh } from "./replacing.js";
import { drawReview } from "./review.js";
import { freshSeed, startOf, withGame } from "./state.js";
import { hold } from "./store.js";

const ORANGE = 1;
const OPPONENT = "elo-1600"; // It avoids quick losses, and otherwise plays anything.

function figureOf({ board, move }, index) {
  const cellFor = (letter, cell) => {
    const [isLeft, isTop] = [cell % 4 < 2, cell < 8];
    const shade = isLeft !== isTop ? "light" : "";
    if (cell === cellOf(move)) return html("i", { class: `${shade} target` }, piece(move[0].toLowerCase()));
    return html("i", { class: shade }, letter === "." ? "" : piece(letter));
  };
  const labels = (kind, names) =>
    html("div", { class: kind, "aria-hidden": true }, ...[...names].map((name) => html("span", {}, name)));
  const drawing = html("div", { role: "img", "aria-label": board }, ...cellsOf(board).map(cellFor));
  const caption = html("figcaption", {}, `${index + 1}: ${SHAPES[move[0]]} on ${move.slice(1)}`);
  return html("figure", {}, labels("columns", "abcd"), labels("rows", "1234"), drawing, caption);
}

byId("pictures").append(...CARD.pictures.map(figureOf));
setAction("print", () => print());

/** What to say of the reader's last move, and whether to offer to take it back. */
function judgement({ start, moves, yourLastTurn, position, isYourTurn }) {
  if (yourLastTurn < 0)
    return { text: "You move second, as orange. Use the first rule on the card that applies." };
  const { move, outcome, grade, better, plies } = reviewOf(start, moves).moves[yourLastTurn];
  const isHandedBack = outcome === "loss" && isYourTurn && position.outcome === "win";
  if (outcome === "loss" && grade !== "blunder") {
    if (isHandedBack) return { text: `You were losing, but ${moves.at(-1)} hands the win back to you.` };
    return {
      text: `The win was gone before ${move}. Take moves back to find it.`,
      tone: "bad",
      canMend: true,
    };
  }

  const card = consultCard(positionAfter(start, moves.slice(0, yourLastTurn)));
  const instead = card.rule
    ? `Instead of ${move}, the card had ${card.moves[0]}, by rule ${card.rule}.`
    : `You had left the card. Instead of ${move}, ${better} would have won.`;
  if (grade === "blunder") {
    const text = `${move} was a blunder. ${instead}`;
    if (isHandedBack) return { text: `${text} ${moves.at(-1)} hands the win back to you.`, tone: "bad" };
    return { text: position.isOver ? text : `${text} Take it back?`, tone: "bad", canMend: true };
  }
  if (!card.rule) return { text: `${move} was a winning move.` };
  if (card.moves.includes(move))
    return { text: `${move} was the card's move, by rule ${card.rule}.`, tone: "good" };
  if (plies === 1) return { text: `${move} was another winning move.` };
  return { text: `${move} was another winning move. ${instead} Take it back?`, canMend: true };
}

function markCurrent(items, number) {
  for (const [index, item] of [...items].entries()) item.setAttribute("aria-current", index + 1 === number);
}

function cardsMessage({ wins, rule, picture, moves, why }, takingBack) {
  if (!wins) return { headline: "Your move", detail: why, tone: "bad", action: takingBack };
  if (!rule) return { headline: "Your move", detail: `Play ${moves[0]}. ${why}` };
  const source = picture ? `Rule ${rule}, picture ${picture}` : `Rule ${rule}`;
  return { headline: "Your move", detail: `${source}: ${moves.join(", ")}. ${why}` };
}

function suggestedBy(card) {
  if (!card?.wins) return [];
  return card.rule ? card.moves : card.moves.slice(0, 1);
}

export function draw(state, hand) {
  const duel = new Duel(state, startOf(state), ORANGE);
  const card = hand.isRevealed ? consultCard(duel.position) : null;
  markCurrent(document.querySelectorAll("#card-rules > :not([hidden])"), card?.wins && card.rule);
  markCurrent(byId("pictures").children, card?.picture);
  setAction("show-me", duel.isYourTurn && (() => hold({ picked: null, isRevealed: true })));
  setAction("learn-back", duel.undo());
  setAction("learn-new", () => startAfresh(withGame(state, { moves: [], seed: freshSeed() })));

  const takingBack = duel.undo() ? { label: "Take it back", run: duel.undo() } : undefined;
  const toReview = drawReview(state, duel.start, duel.moves, { you: ORANGE });
  const { text, tone, canMend } = judgement(duel);
  const { headline, detail } = duel.message("");
  const feedback = {
    headline,
    detail: `${detail} ${text}`.trim(),
    tone,
    action: toReview ?? (canMend ? takingBack : undefined),
  };
  return {
    view: { ...duel.view(), suggested: suggestedBy(card) },
    message: card ? cardsMessage(card, takingBack) : feedback,
    afterReply: duel.replyBy(OPPONENT),
  };
}
