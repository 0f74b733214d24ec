// In a fresh process: the time from import to the first move, and of rankMoves or evaluate on each QFEN of standard input.
import { readFileSync } from "node:fs";

const games = readFileSync(0, "utf8").split("\n").map((qfen) => {
  const piece = (letter) => (letter === "." ? null : { player: letter < "a" ? 0 : 1, shape: letter.toUpperCase() });
  const grid = [...qfen.replaceAll("/", "")].map(piece);
  return [grid, grid.filter(Boolean).length % 2];
});

const start = performance.now();
const { evaluate, rankMoves, bestMove } = await import("../bundle/quantik.mjs");
bestMove(...games[0]);
const first = performance.now() - start;

const timed = process.argv[2] === "evaluate" ? evaluate : rankMoves;
const times = games.map((game) => {
  const before = performance.now();
  timed(...game);
  return performance.now() - before;
});
console.log(JSON.stringify({ first, times }));
