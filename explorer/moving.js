// Making moves: what the tabs share.

import { cellOf, cellsOf, Refusal } from "./game/notation.js";
import { enginesMove, legalMove, positionAfter } from "./game/positions.js";
import { gameOf, withGame } from "./state.js";
import { go, say } from "./store.js";
import { sentence, situation } from "./words.js";

/** A reason for an illegal move, addressed to the reader if they made it as a player. */
function addressed(reason, you) {
  if (you === undefined) return reason;
  return reason.replace(/(ivory|orange) has/, "you have").replace("the opponent", "your opponent");
}

/** What a click on a cell does. `onMove` gets the entry of the position's `moves`. */
export function moveOnClick(position, onMove, you) {
  return (cell, picked, advised) => {
    const letter = picked ?? advised;
    if (position.isOver) return;
    if (you !== undefined && position.mover !== you) {
      if (letter) say("Wait for your opponent's move.", { tone: "" });
    } else if (letter) {
      try {
        onMove(legalMove(position, letter.toUpperCase() + cell));
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
        say(`${sentence(addressed(error.message, you))}.`, { cells: error.cells });
      }
    } else if (cellsOf(position.board)[cellOf(cell)] === ".") {
      const isOpen = position.moves.some(({ move }) => move.endsWith(cell));
      say(isOpen ? "Pick a shape first, then a cell." : `No piece can be placed on ${cell} now.`);
    }
  };
}

/** The game on the screen, in which the reader plays the colour `you`. */
export class Duel {
  constructor(state, start, you) {
    this.state = state;
    this.start = start;
    this.you = you;
    this.moves = gameOf(state).moves;
    this.position = positionAfter(start, this.moves);
    this.isYourTurn = !this.position.isOver && this.position.mover === you;
    this.isOpponentsTurn = !this.position.isOver && this.position.mover !== you;

    /** How many moves come before the reader's last move, or -1 if they have made none. */
    this.yourLastTurn = this.moves.findLastIndex((_, turn) => (start.mover + turn) % 2 === you);
  }

  after(move) {
    return withGame(this.state, { moves: [...this.moves, move] });
  }

  /** The reader may pick at any time, and place only on their turn. */
  view(onMove = ({ move }) => go(this.after(move))) {
    const { position, you } = this;
    const colours = position.isOver ? [] : [you];
    return {
      position,
      you,
      near: you,
      colours,
      lastMove: this.moves.at(-1),
      onCell: moveOnClick(position, onMove, you),
    };
  }

  /** A function for the state after an engine's move, if it is the engine's turn. */
  replyBy(engine) {
    return (
      this.isOpponentsTurn && (() => this.after(enginesMove(this.position, engine, gameOf(this.state).seed)))
    );
  }

  /** A function that takes back the reader's last move, unless there is none or they have won. */
  undo() {
    const hasWon = this.position.isOver && this.position.winner === this.you;
    const before = withGame(this.state, { moves: this.moves.slice(0, this.yourLastTurn) });
    return this.yourLastTurn >= 0 && !hasWon && (() => go(before));
  }

  /** Whose turn it is, or who has won. On the reader's turn, `advice` follows the opponent's last move. */
  message(advice) {
    const { position, moves, you } = this;
    if (this.isOpponentsTurn) return { headline: "Opponent's move…", detail: "" };
    if (this.isYourTurn) {
      const played = moves.length ? `Your opponent played ${moves.at(-1)}.` : "";
      return { headline: "Your move", detail: `${played} ${advice}`.trim() };
    }
    const [hasWon, detail] = [position.winner === you, situation(position, you)];
    if (gameOf(this.state).isOld)
      return { headline: "An earlier game", detail: `You ${hasWon ? "won" : "lost"} it. ${detail}` };
    return { headline: hasWon ? "You won!" : "You lost", detail };
  }
}
