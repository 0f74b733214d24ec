// Types for quantik.mjs, from quantik-tablebase.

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

export interface Options {
  /** "perfect", the default, or "elo-400" to "elo-2500" in steps of 100. */
  engine?: "perfect" | `elo-${number}`;
  /** At least 0 and less than 1. By default `Math.random`. */
  random?: () => number;
}

/** Every legal move, best first. None when `toMove` has lost. Throws an `Error` for an impossible grid. */
export function rankMoves<Player>(grid: Grid<Player>, toMove: Player): Move[];

/** The engine's move, or null when `toMove` has lost. Throws an `Error` for an impossible grid. */
export function bestMove<Player>(grid: Grid<Player>, toMove: Player, options?: Options): Move | null;
