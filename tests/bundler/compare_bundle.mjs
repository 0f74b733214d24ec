// Reads records of a board array's row and its 64 actions' plies, and checks rankMoves against each.
const { rankMoves } = await import(`../../bundle/${process.argv[2] === "standard" ? "." : process.argv[2]}/quantik.mjs`);

const RECORD_BYTES = 16 + 64;
const rank = (plies) => (plies % 2 ? plies : 32 - plies);
let positions = 0, moves = 0, wrong = 0;

function check(record) {
  const colours = positions++ % 2 ? ["white", "black"] : ["black", "white"];
  const grid = Array(16).fill(null);
  for (let piece = 0; piece < 8; piece++) {
    const cells = record.readUInt16LE(2 * piece);
    for (let cell = 0; cell < 16; cell++) if ((cells >> cell) & 1) grid[cell] = { player: colours[piece >> 2], shape: piece & 3 };
  }
  const expected = [];
  for (let action = 0; action < 64; action++) if (record[16 + action]) expected.push([action, record[16 + action]]);
  expected.sort((one, other) => rank(one[1]) - rank(other[1]));
  const found = rankMoves(grid, colours[grid.filter(Boolean).length % 2]);
  const agrees = ({ shape, row, column, outcome, plies }, index) =>
    16 * shape + 4 * row + column === expected[index][0] && plies === expected[index][1] && outcome === (plies % 2 ? "win" : "loss");
  moves += expected.length;
  wrong += found.length !== expected.length || !found.every(agrees);
}

let unread = Buffer.alloc(0);
for await (const chunk of process.stdin) {
  for (unread = Buffer.concat([unread, chunk]); unread.length >= RECORD_BYTES; unread = unread.subarray(RECORD_BYTES)) check(unread);
}
console.log(positions, moves, wrong);
