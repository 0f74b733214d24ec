// Puzzles: find the fastest win against the longest defence.

import { ask, askGame } from "./api.js";
import { suggest } from "./board.js";
import { byId, setAction } from "./dom.js";
import { go, inTurn, remember, visitExplore } from "./flow.js";
import { showMessage, showReply } from "./message.js";
import { current, freshSeed } from "./state.js";
import { playMove, reply, showDuel } from "./turn.js";
import { CASES, isOver, plies, situation } from "./words.js";

const restart = () => go({ ...current(), moves: [] });

byId("puzzle-plies").onchange = () => remember({ nextPlies: byId("puzzle-plies").value });
setAction("next-puzzle", () => go({ ...current(), plies: byId("puzzle-plies").value, seed: freshSeed(), moves: [] }));
setAction("study", () => inTurn(({ start, moves, you }) => visitExplore({ ...start, moves }, you), { needsGame: true }));

export function prepare(state) {
  byId("puzzle-plies").value = state.nextPlies ?? state.plies;
  setAction("reveal", null);
  setAction("restart", state.moves.length > 0 && restart);
}

export async function load(state, signal) {
  const puzzle = await ask("puzzle", { plies: state.plies, seed: state.seed }, signal);
  const you = puzzle.side_to_move;
  const game = await askGame({ board: puzzle.qfen, to_move: CASES[you], moves: state.moves }, signal);
  // A link may bring any moves, so the table judges them.
  return { ...game, you, solution: puzzle.solution, mistake: game.review.moves.find(({ side, grade }) => side === you && grade !== "best") };
}

function progress({ position, moves, you, mistake }) {
  if (mistake) {
    const fault = mistake.grade === "blunder" ? "gives up the win" : "wins, but not in the fewest moves";
    return { headline: "Not the solution", detail: `${mistake.move} ${fault}.`, tone: "bad", action: { label: "Start again", run: restart } };
  }
  if (isOver(position)) return { headline: "Solved!", detail: situation(position, you), tone: "good" };
  if (position.mover !== you) return { headline: "Correct!", detail: `${moves.at(-1)} keeps the win.`, tone: "good" };
  const headline = `You win in ${plies(position.plies)}`;
  if (!moves.length) return { headline, detail: "Only one move wins. Find it." };
  return { headline, detail: `${moves.at(-2)} was right. The defence is ${moves.at(-1)}: keep going.`, tone: "good" };
}

function attempt(game, tried) {
  if (game.mistake) return;
  if (tried.plies === game.position.plies) playMove(game, tried);
  else if (tried.outcome === "win") showReply(`${tried.move} wins, but in ${plies(tried.plies)}. Find a faster move.`);
  else showReply(`Not ${tried.move}: your opponent then wins in ${plies(tried.plies - 1)}. Try again.`);
}

export function show(game) {
  const { position, you, mistake } = game;
  const [best] = position.moves;

  function reveal() {
    suggest([best.move]);
    showMessage({ headline: progress(game).headline, detail: `Play ${best.move}.` });
  }

  showDuel(game, { onMove: attempt });
  showMessage(progress(game));
  setAction("reveal", best && !mistake && position.mover === you && reveal);
}

export async function answer(game, signal) {
  const { position, you, mistake, solution, moves } = game;
  if (mistake || isOver(position) || position.mover === you) return;
  // The solution's defence leaves one winning move, which another defence of the same length may not.
  const isOnSolution = moves.every((move, index) => move === solution[index]);
  await reply(game, isOnSolution ? { move: solution[moves.length] } : position.moves[0], signal);
}
