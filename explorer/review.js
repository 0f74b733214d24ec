// The review of a finished game: a graph of its value, and a grade for each move.

import { byId, html, svg } from "./dom.js";
import { visitExplore } from "./flow.js";
import { chip, refill } from "./lists.js";
import { CASES, namesFor, result } from "./words.js";

const WIDTH = 440, MIDDLE = 75, MARGIN = 16;

/** Above the line the colour `top` is winning, and the nearer the end, the further from the line. */
function graph({ moves, turning_point: turningPoint }, names, top) {
  const heightOf = (winner, pliesLeft) => MIDDLE + (winner === top ? -1 : 1) * (48 - 3.6 * pliesLeft);
  const winnerAfter = (move) => CASES.indexOf(move.winner);
  const [first] = moves;
  const winnerAtStart = first.grade === "blunder" ? CASES.indexOf(first.colour) : winnerAfter(first);
  const heights = [heightOf(winnerAtStart, first.best_plies), ...moves.map((move) => heightOf(winnerAfter(move), move.plies - 1))];
  const points = heights.map((y, index) => [MARGIN + (index * (WIDTH - 2 * MARGIN)) / moves.length, y]);
  const marks = points.map(([cx, cy]) => svg("circle", { cx, cy, r: 3.5 }));

  const turn = moves.findIndex(({ ply }) => ply === turningPoint);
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
  byId("review").scrollIntoView();
}

const hasReview = ({ review, line }) => review.status !== "ongoing" && line.length > 0;

/** A message's action, if the game has a review. */
export const reviewAction = (game) => (hasReview(game) ? { label: "Review ↓", run: scrollToReview } : undefined);

const MISTAKES = { missed_win_in_1: "; missed a win in 1", allowed_win_in_1: "; allowed a win in 1" };

const gradeOf = ({ grade, outcome }) => (grade === "slower" && outcome === "loss" ? "loses sooner" : grade);

function commentOn(graded) {
  const better = graded.better ? `; better ${graded.better}` : "";
  return result(graded).toLowerCase() + (MISTAKES[graded.mistake] ?? "") + better;
}

/** Shown once a game has ended. The graph has the colour `near` at the top. */
export function showReview(game, near = game.you ?? 0) {
  const { review, start, line, you } = game;
  byId("review").hidden = !hasReview(game);
  if (byId("review").hidden) return;
  const names = namesFor(you);
  const nameOf = (colour) => names[CASES.indexOf(colour)];
  const opening = (at) => () => visitExplore({ ...start, moves: line, at }, you);
  const title = "Open the position before this move";

  const turn = review.moves.findIndex(({ ply }) => ply === review.turning_point);
  const { colour, move, better } = review.moves[turn] ?? {};
  const who = { You: "you", Opponent: "your opponent" }[nameOf(colour)] ?? nameOf(colour)?.toLowerCase();
  const turningPoint = [`The game turned when ${who} played `, chip(move, opening(turn), { title }), `. ${better} would have kept the win.`];
  refill(byId("turning-point"), turn >= 0 ? turningPoint : ["There was no turning point: nobody gave up a win."]);
  byId("graph").replaceChildren(...graph(review, names, near));

  const rows = review.moves.map((graded, index) =>
    html(
      "li",
      {},
      chip(`${graded.ply}. ${graded.move}`, opening(index), { title }),
      html("span", { class: `badge ${graded.grade}` }, gradeOf(graded)),
      html("span", { class: "result-text" }, `${nameOf(graded.colour)}: ${commentOn(graded)}`),
    ),
  );
  refill(byId("grades"), rows);
}
