// Play: a game against a rated opponent.

import { currentState, freshSeed, go } from "./address.js";
import { Refusal, ask, askGame } from "./api.js";
import { byId, setAction, setDetail, setStatus } from "./dom.js";
import { showReview } from "./review.js";
import { afterPause, showGame } from "./turn.js";
import { isOver, sentence, situation, verdict, winnerOf } from "./words.js";

let hints = false;

export const defaults = () => ({ seat: "1", engine: "elo-1200", seed: freshSeed() });

export async function load(state, signal) {
  const { qfen, moves, personality } = state;
  const seat = ["0", "1"].indexOf(state.seat);
  if (seat < 0) throw new Refusal("seat is 0 to move first, or 1 to move second.");
  const [game, engines, said] = await Promise.all([
    askGame(state, signal),
    ask("engines", {}, signal),
    personality && ask("remark", { qfen, moves, personality, seat: 1 - seat }, signal),
  ]);
  return { ...game, seat, engines, remark: said?.remark };
}

function showRating(state, engines, change) {
  const slider = byId("rating");
  const ratings = engines.map(({ rating }) => rating).filter(Boolean);
  const top = Math.max(...ratings) + Number(slider.step);
  const label = (text) => {
    byId("rating-text").textContent = text;
    slider.setAttribute("aria-valuetext", text);
  };
  const rating = engines.find(({ kind }) => kind === state.engine)?.rating;
  Object.assign(slider, { min: Math.min(...ratings), max: top, value: rating ?? top });
  label(rating ?? sentence(state.engine));
  const chosen = () => engines.find((engine) => engine.rating === slider.valueAsNumber);
  slider.oninput = () => label(chosen()?.rating ?? "Perfect");
  slider.onchange = () => change({ engine: chosen()?.kind ?? "perfect" });
}

function showSettings(state, game) {
  // These controls stay live while a move loads, so they start from the URL and not from `state`.
  const restart = (changes) => go({ ...currentState(), moves: null, seed: freshSeed(), ...changes });
  const change = (changes) => go({ ...currentState(), ...changes }, { replace: true });
  showRating(state, game.engines, change);
  byId("seat").value = game.seat;
  byId("seat").onchange = () => restart({ seat: byId("seat").value });
  byId("remarks").checked = Boolean(state.personality);
  if (state.personality) byId("personality").value = state.personality;
  byId("remarks").onchange = byId("personality").onchange = () =>
    change({ personality: byId("remarks").checked ? byId("personality").value : null });

  const lastOwnMove = game.review.moves.findLastIndex(({ side }) => side === game.seat);
  setAction("new-game", () => restart({}));
  setAction("take-back", lastOwnMove >= 0 && (() => go({ ...state, moves: game.moves.slice(0, lastOwnMove) })));
  byId("hints").setAttribute("aria-pressed", hints);
  setAction("hints", () => {
    hints = !hints;
    change({});
  });
}

export async function show(state, game, signal) {
  const { position, moves, seat } = game;
  const myTurn = position.side_to_move === seat;
  const after = ({ move }) => ({ ...state, moves: [...moves, move] });

  if (isOver(position)) setStatus(winnerOf(position) === seat ? "You won!" : "You lost", situation(position));
  else if (myTurn) setStatus("Your move", `${moves.length ? `Your opponent played ${moves.at(-1)}. ` : ""}Pick a shape, then a cell.`);
  else setStatus("Your opponent is thinking…");
  if (hints && myTurn && !isOver(position)) setDetail(`${verdict(position)}, with perfect play.`);
  byId("remark").textContent = game.remark ?? "";
  showGame(game, { hints, onMove: myTurn && ((move) => go(after(move))) }, signal);
  showSettings(state, game);

  if (isOver(position)) {
    if (moves.length) showReview(game, seat);
  } else if (!myTurn) {
    const reply = ask(`move/${encodeURIComponent(state.engine)}`, { qfen: position.qfen, seed: state.seed }, signal);
    // Replacing keeps Back from landing on the opponent's turn.
    go(after(await afterPause(reply, signal)), { replace: true });
  }
}
