// Types from quantik-tablebase, for TypeScript 5.4 or newer.

/** Sphere, cylinder, cone and cube. Any fixed order will do: the shapes are interchangeable. */
export type Shape = 0 | 1 | 2 | 3;

/** `Player` is the type of your own two labels, which are compared as by `===`. */
export type Cell<Player> = { player: Player; shape: number | "A" | "B" | "C" | "D" } | null | undefined;

/** 4 rows of 4 cells, or 16 cells, row by row. */
export type Grid<Player> = readonly (readonly Cell<Player>[])[] | readonly Cell<Player>[];

export interface Move {
  shape: Shape;
  row: 0 | 1 | 2 | 3;
  column: 0 | 1 | 2 | 3;
  /** For the player who makes the move, with perfect play. */
  outcome: "win" | "loss";
  /** Single moves to the end, counting this one. A win in 1 ends the game. */
  plies: number;
}

export interface Evaluation<Player> {
  status: "ongoing" | "zone_completed" | "no_legal_move";
  /** For `toMove`, with perfect play. A finished game is a loss in 0. */
  outcome: "win" | "loss";
  plies: number;
  /** Who has won, or wins with perfect play. Null for an opponent with no piece on the grid yet. */
  winner: Player | null;
  /** The cells of each completed zone, each as 4 * row + column. */
  zones: number[][];
  /** The unplayed pieces, those of `toMove` first. `player` is null as for `winner`. */
  remaining: { player: Player | null; shape: Shape }[];
}

export type Engine = "perfect" | "trapper" | `elo-${400 | 500 | 600 | 700 | 800 | 900 | 1000 | 1100 | 1200 | 1300 | 1400 | 1500 | 1600 | 1700 | 1800 | 1900 | 2000 | 2100 | 2200 | 2300 | 2400 | 2500}`;

/** The engines' names, from the weakest to the strongest. */
export const engines: readonly Engine[];

export interface Options {
  /** "perfect" by default. */
  engine?: Engine;
  /** An integer. The same seed, engine and position give the same move. */
  seed?: number;
  /** Instead of `Math.random` or a seed: returns a number from 0 to 1. */
  random?: () => number;
}

/** The game that this file plays. */
export const rules: "standard" | "no-repeats";

// Each function throws an `Error` for an impossible grid.

/** Returns how the game stands for `toMove`. */
export function evaluate<Player>(grid: Grid<Player>, toMove: NoInfer<Player>): Evaluation<Player>;

/** Returns every legal move, best first. When the game is over, the array is empty and `toMove` has lost. */
export function rankMoves<Player>(grid: Grid<Player>, toMove: NoInfer<Player>): Move[];

/** Returns the engine's move, or null when the game is over. */
export function bestMove<Player>(grid: Grid<Player>, toMove: NoInfer<Player>, options?: Options): Move | null;

/** A move that has been played. A `Move` is one. */
export interface PlayedMove {
  shape: number | "A" | "B" | "C" | "D";
  row: number;
  column: number;
}

export interface ReviewedMove extends Move {
  /** The number of pieces after the move. */
  ply: number;
  /** "slower" keeps the outcome, but wins later or loses sooner. "blunder" turns a win into a loss. */
  grade: "best" | "slower" | "blunder";
  /** A best move, or null if this move was one. */
  better: Move | null;
  mistake: "missed_win_in_1" | "allowed_win_in_1" | null;
  /** Whether this move wins and every other move loses. */
  onlyMove: boolean;
}

export interface Review {
  moves: ReviewedMove[];
  /** The `ply` of the last blunder, or null. */
  turningPoint: number | null;
}

export type Personality = "coach" | "braggart" | "stoic" | "friendly";

export interface Remark {
  remark: string;
  event: "i_won" | "you_won" | "my_blunder" | "your_blunder" | "my_only_move" | "your_only_move" | "i_win_in" | "you_win_in" | "opening" | "my_block" | "your_block" | "my_shape_used_up" | "your_shape_used_up";
}

// These functions start from the empty board, or from `grid`. They also throw an `Error` for a bad move.

/** Returns a grade for each move of a game. */
export function reviewGame(moves: readonly PlayedMove[]): Review;
export function reviewGame<Player>(moves: readonly PlayedMove[], grid: Grid<Player>, toMove: NoInfer<Player>): Review;

/** Returns what a player says after each move. `seat` is 0 if it moved first, 1 if second, or its label. */
export function commentary(moves: readonly PlayedMove[], personality: Personality, seat: 0 | 1): (Remark | null)[];
export function commentary<Player>(
  moves: readonly PlayedMove[],
  personality: Personality,
  seat: NoInfer<Player> | 0 | 1,
  grid: Grid<Player>,
  toMove: NoInfer<Player>,
): (Remark | null)[];
