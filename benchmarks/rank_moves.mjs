// Prints the seconds that rankMoves takes for each QFEN of standard input.
import { readFileSync } from "node:fs";
import { rankMoves } from "../bundle/quantik.mjs";

const piece = (letter) => (letter === "." ? null : { player: letter < "a" ? 0 : 1, shape: letter.toUpperCase() });

const times = readFileSync(0, "utf8").split("\n").map((qfen) => {
  const grid = [...qfen.replaceAll("/", "")].map(piece);
  const toMove = grid.filter(Boolean).length % 2;
  const start = performance.now();
  rankMoves(grid, toMove);
  return (performance.now() - start) / 1000;
});
console.log(JSON.stringify(times));
