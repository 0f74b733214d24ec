// The review of a finished game: a graph of its value, and a grade for each move.

import { byId, html, svg } from "./dom.js";
import { EMPTY_BOARD } from "./game/notation.js";
import { reviewOf } from "./game/positions.js";
import { chip, refill } from "./lists.js";
import { scrollToTopOf } from "./scrolling.js";
import { inExplore } from "./state.js";
import { go } from "./store.js";
import { namesFor, result } from "./words.js";

const WIDTH = 440;
const MIDDLE = 75;
const MARGIN = 16;
const MISTAKES = { missed_win_in_1: "; missed a win in 1", allowed_win_in_1: "; allowed a win in 1" };

/** Above the line the colour `top` is winning, and the nearer the end, the further from the line. */
function graph(moves, turn, names, top) {
  const heightOf = (winner, pliesLeft) => MIDDLE + (winner === top ? -1 : 1) * (48 - 3.6 * pliesLeft);
  const [first] = moves;
  const winnerAtStart = first.grade === "blunder" ? first.colour : first.winner;
  const heights = [
    heightOf(winnerAtStart, first.bestPlies),
    ...moves.map((move) => heightOf(move.winner, move.plies - 1)),
  ];
  const points = heights.map((y, index) => [MARGIN + (index * (WIDTH - 2 * MARGIN)) / moves.length, y]);
  const marks = points.map(([cx, cy]) => svg("circle", { cx, cy, r: 3.5 }));
  if (turn >= 0) {
    const [x, y] = points[turn + 1];
    const label = { class: "turn", x, y: y + (y < MIDDLE ? -12 : 21), "text-anchor": "middle" };
    marks.push(svg("circle", { class: "turn", cx: x, cy: y, r: 6 }), svg("text", label, moves[turn].move));
  }
  return [
    svg("rect", { width: WIDTH, height: 2 * MIDDLE, rx: 8 }),
    svg("line", { x2: WIDTH, y1: MIDDLE, y2: MIDDLE }),
    svg("text", { x: 8, y: 16 }, `${names[top]} winning`),
    svg("text", { x: 8, y: 2 * MIDDLE - 8 }, `${names[1 - top]} winning`),
    svg("polyline", { points: points.join(" ") }),
    ...marks,
  ];
}

function scrollToReview() {
  byId("review").focus({ preventScroll: true });
  scrollToTopOf(byId("review"));
}

const gradeOf = ({ grade, outcome }) => (grade === "slower" && outcome === "loss" ? "loses sooner" : grade);

function commentOn(graded) {
  const better = graded.better ? `; better ${graded.better}` : "";
  return result(graded).toLowerCase() + (MISTAKES[graded.mistake] ?? "") + better;
}

function turningPointText({ colour, better }, name, moveChip) {
  const who = { You: "you", Opponent: "your opponent" }[name[colour]] ?? name[colour].toLowerCase();
  return [`The game turned when ${who} played `, moveChip, `. ${better} would have kept the win.`];
}

function noTurningPointText(start) {
  const lesson = start.board === EMPTY_BOARD ? " The first player always loses against perfect play." : "";
  return [`There was no turning point: nobody gave up a win.${lesson}`];
}

/** On a phone, the board scrolls away while there is a review. */
function showTheBoard() {
  if (getComputedStyle(byId("table")).position === "static") scrollTo(0, 0);
}

function setShown(isShown) {
  const hasJustEnded = isShown && byId("review").hidden;
  byId("review").hidden = !isShown;
  document.body.classList.toggle("has-review", isShown);
  if (hasJustEnded) showTheBoard();
}

export const hideReview = () => setShown(false);

function openPosition(next) {
  go(next);
  showTheBoard();
}

/** Draws the review if the game has ended, and then returns a message's action that leads to it. */
export function drawReview(state, start, line, { you, near = you }) {
  const { moves, turningPoint } = reviewOf(start, line);
  const hasEnded = moves.at(-1)?.plies === 1;
  setShown(hasEnded);
  if (!hasEnded) return undefined;

  const names = namesFor(you);
  const title = "Open the position before this move";
  const chipFor = (text, at) =>
    chip(text, () => openPosition(inExplore(state, start, line, at, near)), { title });
  const turn = moves.findIndex(({ ply }) => ply === turningPoint);
  refill(
    byId("turning-point"),
    turn < 0 ? noTurningPointText(start) : turningPointText(moves[turn], names, chipFor(line[turn], turn)),
  );
  byId("graph").replaceChildren(...graph(moves, turn, names, near));

  const rows = moves.map((graded, index) => {
    const badge = html("span", { class: `badge ${graded.grade}` }, gradeOf(graded));
    const comment = html("span", { class: "result-text" }, `${names[graded.colour]}: ${commentOn(graded)}`);
    return html("li", {}, chipFor(`${graded.ply}. ${graded.move}`, index), badge, comment);
  });
  refill(byId("grades"), rows);
  return { label: "Review ↓", run: scrollToReview };
}
