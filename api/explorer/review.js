// The review of a finished game: a graph of its value, and a grade for each move.

import { go } from "./address.js";
import { byId, html, svg } from "./dom.js";
import { PLAYERS, result } from "./words.js";

const WIDTH = 440, MIDDLE = 75, MARGIN = 16;

/** Above the line the side `top` is winning, and the nearer the end, the further from the line. */
function graph({ moves, turning_point: turningPoint }, names, top) {
  const heightOf = (winner, pliesLeft) => MIDDLE + (winner === top ? -1 : 1) * (48 - 3.6 * pliesLeft);
  const winnerAfter = (move) => (move.outcome === "win" ? move.side : 1 - move.side);
  const [first] = moves;
  const winnerAtStart = first.grade === "blunder" ? first.side : winnerAfter(first);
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

/** `seat` is the reader's, if they played. */
export function showReview({ review, start, moves }, seat) {
  const names = PLAYERS.map((name, side) => (seat === undefined ? name : side === seat ? "You" : "Opponent"));
  const turn = review.moves.find(({ ply }) => ply === review.turning_point);
  byId("turning-point").textContent = turn
    ? `The game turned at ply ${turn.ply}: ${turn.move} gave up the win that ${turn.better} would have kept.`
    : "There was no turning point: nobody gave up a win.";
  byId("graph").replaceChildren(...graph(review, names, seat ?? 0));

  const rows = review.moves.map((move, index) => {
    const explore = () => go({ qfen: start, moves: moves.slice(0, index) });
    return html(
      "li",
      {},
      html("button", { class: "chip", title: "Explore the position before this move", onclick: explore }, `${move.ply}. ${move.move}`),
      html("span", { class: `badge ${move.grade}` }, move.grade),
      `${names[move.side]}: ${result(move).toLowerCase()}${move.better ? `; better ${move.better}` : ""}`,
    );
  });
  byId("grades").replaceChildren(...rows);
  byId("review").hidden = false;
}
