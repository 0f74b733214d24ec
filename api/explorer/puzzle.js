// Puzzles: find the fastest win against the longest defence.

import { freshSeed, go } from "./address.js";
import { ask, askGame } from "./api.js";
import { pickShape, preview } from "./board.js";
import { byId, setAction, setDetail, setStatus } from "./dom.js";
import { afterPause, showGame } from "./turn.js";
import { PLAYERS, isOver, plies, situation, winnerOf } from "./words.js";

export const defaults = () => ({ plies: "3", seed: freshSeed() });

export async function load(state, signal) {
  const puzzle = await ask("puzzle", { plies: state.plies, seed: state.seed }, signal);
  return { ...(await askGame({ qfen: puzzle.qfen, moves: state.moves }, signal)), puzzle };
}

function showProgress({ position, moves, puzzle }) {
  const solver = puzzle.side_to_move;
  if (winnerOf(position) !== solver) setStatus("This line has lost the win", "Go back, or try the next puzzle.", "bad");
  else if (isOver(position)) setStatus("Solved!", situation(position), "good");
  else if (position.side_to_move !== solver) setStatus("Correct!", `${moves.at(-1)} keeps the win.`, "good");
  else {
    const task = `${PLAYERS[solver]} to win in ${plies(position.plies)}`;
    if (moves.length) setStatus(task, `${moves.at(-2)} was right. The defence is ${moves.at(-1)}: keep going.`, "good");
    else setStatus(task, "Only one move wins. Pick a shape, then a cell.");
  }
}

export async function show(state, game, signal) {
  const { position, moves, puzzle } = game;
  const [best] = position.moves;
  const myTurn = position.side_to_move === puzzle.side_to_move;
  const after = ({ move }) => ({ ...state, moves: [...moves, move] });

  function attempt(tried) {
    if (tried.plies === best.plies) go(after(tried));
    else if (tried.outcome === "win") setDetail(`${tried.move} wins, but in ${plies(tried.plies)}. Find a faster move.`, "bad");
    else setDetail(`Not ${tried.move}: your opponent then wins in ${plies(tried.plies - 1)}. Try again.`, "bad");
  }

  function reveal() {
    setDetail(`Play ${best.move}.`);
    pickShape(best.move[0]);
    preview(best.move);
  }

  const another = () => go({ mode: "puzzle", plies: byId("puzzle-plies").value, seed: freshSeed() });
  showProgress(game);
  showGame(game, { onMove: myTurn && attempt }, signal);
  Object.assign(byId("puzzle-plies"), { value: puzzle.plies, onchange: another });
  setAction("next-puzzle", another);
  setAction("reveal", myTurn && best && reveal);
  setAction("study", () => go({ qfen: puzzle.qfen, moves }));
  if (best && !myTurn) go(after(await afterPause(best, signal)), { replace: true });
}
