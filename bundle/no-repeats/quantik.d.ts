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

export type Engine = "perfect" | `elo-${400 | 500 | 600 | 700 | 800 | 900 | 1000 | 1100 | 1200 | 1300 | 1400 | 1500 | 1600 | 1700 | 1800 | 1900 | 2000 | 2100 | 2200 | 2300 | 2400 | 2500}`;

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
