// Play: a game against a rated opponent.

import { byId, isTabbing, setAction } from "./dom.js";
import { starterOf } from "./game/notation.js";
import { lastRemark } from "./game/positions.js";
import { Duel } from "./moving.js";
import { startAfresh } from "./replacing.js";
import { drawReview } from "./review.js";
import { freshSeed, gameOf, startOf, withGame, withOpponent } from "./state.js";
import { current, go, hold } from "./store.js";
import { plies, sentence } from "./words.js";

const slider = byId("rating");
const engineOnSlider = () => (slider.value === slider.max ? "perfect" : `elo-${slider.value}`);
const choose = (changes) => go(withOpponent(current(), changes));

slider.oninput = () => hold({ engine: engineOnSlider() });
slider.onchange = () => choose({ engine: engineOnSlider() });
byId("seat").onchange = () => choose({ nextSeat: Number(byId("seat").value) });
byId("personality").onchange = () => {
  choose({ personality: byId("personality").value });
  // After a choice with the pointer, B and C must pick shapes again, and not the braggart and the coach.
  if (!isTabbing) byId("verdict").focus({ preventScroll: true });
};

const ratingOf = (engine) => engine.match(/\d+/)?.[0];

/** The ratings were measured under the standard rules. Under others, they are only levels. */
function nameOf(engine, rules) {
  const rating = ratingOf(engine);
  if (!rating) return sentence(engine);
  return rules === "standard" ? rating : `Level ${rating / 100 - 3}`;
}

/** Why the opponent has another name under these rules. */
export function renaming(engine, rules) {
  if (!ratingOf(engine)) return "";
  const [rating, level] = [nameOf(engine, "standard"), nameOf(engine, "no-repeats")];
  return rules === "standard"
    ? `${level} is rated ${rating} here.`
    : `Opponent ${rating} is ${level} here, with no rating.`;
}

function drawControls(state, engine) {
  const { opponent, rules } = state;
  slider.value = ratingOf(engine) ?? slider.max;
  slider.setAttribute("aria-valuetext", nameOf(engine, rules));
  byId("rating-text").textContent = nameOf(engine, rules);
  byId("renaming").textContent = renaming(engine, rules);
  byId("seat").value = opponent.nextSeat;
  byId("personality").value = opponent.personality;
  byId("hints").setAttribute("aria-pressed", opponent.hints);
  setAction("hints", () => choose({ hints: !opponent.hints }));
  setAction("new-game", () =>
    startAfresh(withGame(state, { moves: [], seed: freshSeed(), seat: opponent.nextSeat })),
  );
}

function adviceFor({ outcome, plies: count }, hints, said, picked) {
  if (hints) {
    // A remark counts only the winner's moves, so its number would seem to contradict this one.
    const unit = said?.event.endsWith("_win_in") ? ", which count both players' moves" : "";
    return `With perfect play you ${outcome === "win" ? "win" : "lose"} in ${plies(count)}${count > 1 ? unit : ""}.`;
  }
  return picked ? "Choose a cell." : "Pick a shape, then a cell.";
}

export function draw(state, hand) {
  const { engine, personality, hints } = state.opponent;
  const start = startOf(state);
  const you = gameOf(state).seat === 0 ? starterOf(start) : 1 - starterOf(start);
  const duel = new Duel(state, start, you);
  drawControls(state, hand.engine ?? engine);
  setAction("take-back", duel.undo());

  const isOldNews = duel.position.isOver && gameOf(state).isOld;
  const said = personality && !isOldNews ? lastRemark(start, duel.moves, personality, 1 - you) : null;
  return {
    view: { ...duel.view(), hints: hints && duel.isYourTurn },
    message: {
      ...duel.message(adviceFor(duel.position, hints, said, hand.picked)),
      remark: said ? `“${said.remark}”` : "",
      action: drawReview(state, start, duel.moves, { you }),
    },
    afterReply: duel.replyBy(engine),
  };
}
