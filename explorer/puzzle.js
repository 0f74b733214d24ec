// Puzzles: find the fastest win against the longest defence.

import { byId, setAction } from "./dom.js";
import { reviewOf } from "./game/positions.js";
import { puzzleNumber, puzzleOf } from "./game/puzzles.js";
import { Duel } from "./moving.js";
import { startAfresh } from "./replacing.js";
import { gameOf, inExplore, withGame } from "./state.js";
import { current, go, hold, say } from "./store.js";
import { plies, situation } from "./words.js";

byId("puzzle-plies").onchange = () =>
  go(withGame(current(), { nextPlies: Number(byId("puzzle-plies").value) }));

const restart = () => startAfresh(withGame(current(), { moves: [], shown: 0 }));

function ending({ plies: length, shown, isOld }) {
  if (2 * shown > length) return "That was the solution";
  if (shown) return "Solved, with help";
  return isOld ? "You solved this earlier" : "Solved!";
}

function progress({ position, moves, you, isOpponentsTurn, state }, mistake) {
  if (mistake) {
    const fault =
      mistake.grade === "blunder" ? "gave up the win" : "kept the win, but was not the fastest move";
    const action = { label: "Start again", run: restart };
    return { headline: "Not the solution", detail: `${mistake.move} ${fault}.`, tone: "bad", action };
  }
  if (position.isOver)
    return { headline: ending(gameOf(state)), detail: situation(position, you), tone: "good" };
  if (isOpponentsTurn)
    return { headline: "Correct!", detail: `${moves.at(-1)} keeps the win.`, tone: "good" };
  const headline = `You win in ${plies(position.plies)}`;
  if (!moves.length) return { headline, detail: "Only one move wins. Find it." };
  return {
    headline,
    detail: `${moves.at(-2)} was right. The defence is ${moves.at(-1)}: keep going.`,
    tone: "good",
  };
}

function attempt(duel, tried, wasShown) {
  const shown = gameOf(duel.state).shown + Number(wasShown);
  if (tried.plies === duel.position.plies) go(withGame(duel.after(tried.move), { shown }));
  else if (tried.outcome === "win")
    say(`${tried.move} wins, but in ${plies(tried.plies)}. Find a faster move.`);
  else say(`Not ${tried.move}: your opponent then wins in ${plies(tried.plies - 1)}. Try again.`);
}

/** The solution's defence leaves one winning move, which another defence of the same length may not. */
function defence({ moves, position }, defences) {
  const earlier = moves.filter((_, turn) => turn % 2 === 1);
  const isOnSolution = earlier.every((move, index) => move === defences[index]);
  return isOnSolution ? defences[earlier.length] : position.moves[0].move;
}

export function draw(state, hand) {
  const { plies: length, seed, moves, nextPlies } = gameOf(state);
  const { start, defences } = puzzleOf(state.rules, length, seed);
  const duel = new Duel(state, start, start.mover);
  // A link may bring any moves, so they are judged.
  const mistake = reviewOf(start, moves).moves.find(
    ({ colour, grade }) => colour === duel.you && grade !== "best",
  );

  byId("puzzle-plies").value = nextPlies;
  setAction("next-puzzle", () =>
    startAfresh(withGame(state, { plies: nextPlies, seed: puzzleNumber(seed + 1), moves: [], shown: 0 })),
  );
  setAction("reveal", duel.isYourTurn && !mistake && (() => hold({ picked: null, isRevealed: true })));
  setAction("restart", moves.length > 0 && restart);
  setAction("study", () => go(inExplore(state, start, moves, moves.length, duel.you)));

  const message = progress(duel, mistake);
  const suggested = hand.isRevealed ? [duel.position.moves[0].move] : [];
  const view = { ...duel.view((tried) => attempt(duel, tried, Boolean(hand.isRevealed))), suggested };
  return {
    view: mistake ? { ...view, colours: [], onCell() {} } : view,
    message: hand.isRevealed ? { headline: message.headline, detail: `Play ${suggested[0]}.` } : message,
    afterReply: duel.isOpponentsTurn && !mistake && (() => duel.after(defence(duel, defences))),
  };
}
