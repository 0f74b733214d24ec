// Play: a game against a rated opponent.

import { ask, askGame } from "./api.js";
import { byId, setAction } from "./dom.js";
import { go, remember, update } from "./flow.js";
import { showMessage } from "./message.js";
import { reviewAction, showReview } from "./review.js";
import { current, freshSeed } from "./state.js";
import { duelMessage, replyAs, showDuel, takeBack } from "./turn.js";
import { plies, sentence } from "./words.js";

const slider = byId("rating");

function showRating(engine) {
  const rating = engine.match(/\d+/)?.[0];
  slider.value = rating ?? slider.max;
  byId("rating-text").textContent = !rating ? sentence(engine) : current().rules === "standard" ? rating : `Level ${rating / 100 - 3}`;
  slider.setAttribute("aria-valuetext", byId("rating-text").textContent);
}

slider.oninput = () => {
  remember({ engine: slider.value === slider.max ? "perfect" : `elo-${slider.value}` });
  showRating(current().engine);
};
byId("seat").onchange = () => remember({ nextSeat: byId("seat").value });
byId("personality").onchange = () => update({ personality: byId("personality").value });
setAction("hints", () => update({ hints: current().hints ? undefined : "on" }));
setAction("new-game", () => go({ ...current(), moves: [], seed: freshSeed(), seat: current().nextSeat }));

export function prepare(state) {
  showRating(state.engine);
  byId("seat").value = state.nextSeat;
  byId("personality").value = state.personality ?? "";
  byId("hints").setAttribute("aria-pressed", Boolean(state.hints));
  setAction("take-back", takeBack(state.seat));
}

export async function load(state, signal) {
  const { board, to_move, moves, personality, seat } = state;
  const [game, said] = await Promise.all([
    askGame(state, signal),
    personality && ask("remark", { board, to_move, moves, personality, seat: 1 - seat }, signal),
  ]);
  return { ...game, you: game.position.mover ^ game.position.side_to_move ^ seat, remark: said?.remark };
}

export function show(game, state) {
  const { position, remark } = game;
  const hints = Boolean(state.hints);
  const advice = hints ? `With perfect play you ${position.outcome === "win" ? "win" : "lose"} in ${plies(position.plies)}.` : undefined;
  setAction("take-back", takeBack(state.seat));
  showDuel(game, { hints });
  showReview(game);
  showMessage(() => ({ ...duelMessage(game, advice), remark: remark ? `“${remark}”` : "", action: reviewAction(game) }));
}

export const answer = (game, signal) => replyAs(current().engine, game, signal);
