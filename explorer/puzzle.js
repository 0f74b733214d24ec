// Puzzles: find the fastest win against the longest defence.

import { current, freshSeed } from "./address.js";
import { ask, askGame } from "./api.js";
import { suggest } from "./board.js";
import { byId, setAction, setDetail, setStatus } from "./dom.js";
import { go, inTurn, remember } from "./flow.js";
import { playMove, reply, showDuel } from "./turn.js";
import { CASES, isOver, plies, situation } from "./words.js";

byId("puzzle-plies").onchange = () => remember({ nextPlies: byId("puzzle-plies").value });
setAction("next-puzzle", () => go({ mode: "puzzle", plies: byId("puzzle-plies").value, seed: freshSeed(), moves: [] }));
setAction("study", () => inTurn(({ start, moves }) => go({ mode: "explore", ...start, moves, from: current() }), { needsGame: true }));

export function prepare(state) {
  byId("puzzle-plies").value = state.nextPlies ?? state.plies;
  setAction("reveal", null);
  setAction("restart", state.moves.length > 0 && (() => go({ ...current(), moves: [] })));
}

export async function load(state, signal) {
  const puzzle = await ask("puzzle", { plies: state.plies, seed: state.seed }, signal);
  const you = puzzle.side_to_move;
  const game = await askGame({ board: puzzle.qfen, to_move: CASES[you], moves: state.moves }, signal);
  // A link may bring any moves, so the table judges them.
  return { ...game, you, mistake: game.review.moves.find(({ side, grade }) => side === you && grade !== "best") };
}

function showProgress({ position, moves, you, mistake }) {
  if (mistake) {
    const fault = mistake.grade === "blunder" ? "gives up the win" : "wins, but not in the fewest moves";
    setStatus("Not the solution", `${mistake.move} ${fault}. Restart to try again.`, "bad");
  } else if (isOver(position)) setStatus("Solved!", situation(position), "good");
  else if (position.mover !== you) setStatus("Correct!", `${moves.at(-1)} keeps the win.`, "good");
  else {
    const task = `You win in ${plies(position.plies)}`;
    if (moves.length) setStatus(task, `${moves.at(-2)} was right. The defence is ${moves.at(-1)}: keep going.`, "good");
    else setStatus(task, "Only one move wins. Pick a shape, then a cell.");
  }
}

function attempt(game, tried) {
  if (game.mistake) showProgress(game);
  else if (tried.plies === game.position.plies) playMove(game, tried);
  else if (tried.outcome === "win") setDetail(`${tried.move} wins, but in ${plies(tried.plies)}. Find a faster move.`, "bad");
  else setDetail(`Not ${tried.move}: your opponent then wins in ${plies(tried.plies - 1)}. Try again.`, "bad");
}

export function show(game) {
  const { position, you, mistake } = game;
  const [best] = position.moves;

  function reveal() {
    setDetail(`Play ${best.move}.`);
    suggest([best.move]);
  }

  showProgress(game);
  showDuel(game, you, { onMove: attempt });
  setAction("reveal", best && !mistake && position.mover === you && reveal);
}

export async function answer(game, signal) {
  const { position, you, mistake } = game;
  if (!mistake && !isOver(position) && position.mover !== you) await reply(game, position.moves[0], signal);
}
