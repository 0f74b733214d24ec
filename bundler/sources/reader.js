
// A set of cells is a 16-bit mask, with bit 4 * row + column. A position is eight of them: the cells of
// the mover's four shapes, then of the opponent's. An action is 16 * shape + cell.
//
// Nothing here spreads or uses a host's globals: Babel's loose mode gets the first wrong, and engines differ.

const SIGHT = { /* ladder */ };
const DATA = "/* quantik.bin */";

const BASE64 = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
const SEXTET = new Uint8Array(128).map((_, code) => BASE64.indexOf(String.fromCharCode(code)) & 63);

function byte(offset) {
  const first = Math.floor((4 * offset) / 3);
  return (((SEXTET[DATA.charCodeAt(first)] << 6) | SEXTET[DATA.charCodeAt(first + 1)]) >> (4 - 2 * (offset % 3))) & 255;
}

const word = (offset) => [0, 1, 2, 3].reduce((sum, step) => sum | (byte(offset + step) << (8 * step)), 0);

// The rules. Version 2 of the data is for no-repeats, where your own pieces bar a shape too.

export const rules = word(4) === 2 ? "no-repeats" : "standard";

const OWN_THAT_BAR = rules === "no-repeats" ? 0xffff : 0;
const ZONES = [0x000f, 0x00f0, 0x0f00, 0xf000, 0x1111, 0x2222, 0x4444, 0x8888, 0x0033, 0x00cc, 0x3300, 0xcc00];
const CELLS = Array.from(Array(16), (_, cell) => cell);
const SHAPES = [0, 1, 2, 3];
const SHAPE_NAMES = [0, 1, 2, 3, "A", "B", "C", "D"];

const lowestBit = (mask) => 31 - Math.clz32(mask & -mask);

/** [mask]: the union of the items that its bits choose. */
function unions(items) {
  const table = new Uint16Array(1 << items.length);
  items.forEach((item, bit) => {
    for (let mask = 0; mask < 1 << bit; mask++) table[mask | (1 << bit)] = table[mask] | item;
  });
  return table;
}

const CELLS_IN = unions(ZONES);
const ZONES_AT = unions(CELLS.map((cell) => ZONES.reduce((zones, zone, bit) => zones | (((zone >> cell) & 1) << bit), 0)));

const touched = (position, shape) => ZONES_AT[position[shape] | position[shape + 4]];
const completeZones = (p) => touched(p, 0) & touched(p, 1) & touched(p, 2) & touched(p, 3);

function legalCells(p, shape) {
  if (p[shape] & (p[shape] - 1)) return 0; // both are played
  return 0xffff & ~(p[0] | p[1] | p[2] | p[3] | p[4] | p[5] | p[6] | p[7] | CELLS_IN[ZONES_AT[p[shape + 4] | (p[shape] & OWN_THAT_BAR)]]);
}

function canComplete(p) {
  const a = touched(p, 0), b = touched(p, 1), c = touched(p, 2), d = touched(p, 3);
  return Boolean(
    (CELLS_IN[b & c & d] & legalCells(p, 0)) || (CELLS_IN[a & c & d] & legalCells(p, 1)) ||
    (CELLS_IN[a & b & d] & legalCells(p, 2)) || (CELLS_IN[a & b & c] & legalCells(p, 3)),
  );
}

function after(p, shape, cell) {
  const next = [p[4], p[5], p[6], p[7], p[0], p[1], p[2], p[3]];
  next[shape + 4] |= 1 << cell;
  return next;
}

// Up to 6 pieces: a hash that all symmetric positions share picks three slots, whose XOR is the distance.

const SEED = word(8);
const THIRD = word(12);
const ORDERS = ["0123", "0132", "1023", "1032", "2301", "2310", "3201", "3210"].map((order) => order.split("").map(Number));
const SYMMETRIES = ORDERS.flatMap((rows) =>
  ORDERS.flatMap((columns) => [
    CELLS.map((cell) => 4 * rows[cell >> 2] + columns[cell & 3]),
    CELLS.map((cell) => 4 * rows[cell & 3] + columns[cell >> 2]),
  ]),
);

function mix(x) {
  x = Math.imul(x ^ (x >>> 16), 0x045d9f3b);
  x = Math.imul(x ^ (x >>> 16), 0x045d9f3b);
  return x ^ (x >>> 16);
}

const knownLayers = new Map(); // there are 2,001

/** A mix of one shape's cells under each symmetry. */
function mixedImages(position, shape) {
  const layer = position[shape] | (position[shape + 4] << 16);
  if (!knownLayers.has(layer)) {
    const mixes = new Int32Array(128);
    for (let symmetry = 0; symmetry < 128; symmetry++) {
      let image = 0;
      for (let left = layer; left; left &= left - 1) {
        const bit = lowestBit(left);
        image |= 1 << (SYMMETRIES[symmetry][bit & 15] + (bit & 16));
      }
      mixes[symmetry] = mix(image ^ SEED);
    }
    knownLayers.set(layer, mixes);
  }
  return knownLayers.get(layer);
}

function lookUp(position) {
  const [a, b, c, d] = SHAPES.map((shape) => mixedImages(position, shape));
  let hash = 0;
  for (let i = 0; i < 128; i++) hash = (hash + mix((a[i] + b[i] + c[i] + d[i]) | 0)) | 0;
  let distance = 0;
  for (let part = 0; part < 3; part++) {
    const slot = part * THIRD + ((mix((hash + part) | 0) >>> 0) % THIRD);
    distance ^= (byte(16 + (slot >> 1)) >> (4 * (slot & 1))) & 15;
  }
  return distance;
}

// From 7 pieces up: alpha-beta. A game that ends with n pieces scores 17 - n for its winner.

const lastBest = new Uint8Array(17); // by pieces: the action that was last the best, and often is again

function search(position, pieces, alpha, beta) {
  if (canComplete(position)) return 16 - pieces;
  // With no legal move the game is lost here. At best, one move leaves the opponent with none.
  alpha = Math.max(alpha, pieces - 17);
  beta = Math.min(beta, 16 - pieces);
  const hint = lastBest[pieces];
  for (let turn = 0; turn < 4; turn++) {
    const shape = turn ^ (hint >> 4);
    for (let cells = legalCells(position, shape); cells && alpha < beta; ) {
      const cell = (cells >> (hint & 15)) & 1 ? hint & 15 : lowestBit(cells);
      cells ^= 1 << cell;
      const score = -search(after(position, shape, cell), pieces + 1, -beta, -alpha);
      if (score > alpha) {
        alpha = score;
        lastBest[pieces] = 16 * shape + cell;
      }
    }
  }
  return alpha;
}

/** The plies to the end with perfect play. The last mover wins, so odd is a win for the side to move. */
function distance(position, pieces) {
  if (completeZones(position)) return 0;
  if (canComplete(position)) return 1;
  return pieces <= 6 ? lookUp(position) : 17 - Math.abs(search(position, pieces, -17, 17)) - pieces;
}

// Reading a caller's grid.

const cellsOf = (mask) => CELLS.filter((cell) => (mask >> cell) & 1);
const zonesIn = (mask) => ZONES.filter((zone, bit) => (mask >> bit) & 1);
const where = (mask) => cellsOf(mask).map((cell) => `[${cell >> 2}][${cell & 3}]`).join(", ");
const pieceCount = (position) => cellsOf(position.reduce((all, cells) => all | cells)).length;
const outcomeOf = (plies) => (plies % 2 ? "win" : "loss");
const isLabel = (player) => player != null && !Number.isNaN(player);
const named = (value) => (typeof value === "string" ? `"${value}"` : Array.isArray(value) ? "an array" : String(value));

function readGrid(grid, toMove) {
  const inRows = grid?.length === 4 && Array.from(grid).every((row) => row?.length === 4);
  if (!inRows && grid?.length !== 16) throw new Error("A grid is 4 rows of 4 cells, or 16 cells.");
  if (!isLabel(toMove)) throw new Error("toMove is needed: the pieces do not show whose turn it is.");
  const players = [toMove];
  const position = [0, 0, 0, 0, 0, 0, 0, 0];
  for (const cell of CELLS) {
    const piece = inRows ? grid[cell >> 2][cell & 3] : grid[cell];
    if (piece == null) continue;
    const shape = SHAPE_NAMES.indexOf(piece.shape);
    if (shape < 0 || !isLabel(piece.player)) {
      const isPiece = typeof piece === "object" && !Array.isArray(piece);
      const found = isPiece ? `{player: ${named(piece.player)}, shape: ${named(piece.shape)}}` : named(piece);
      const expected = 'null or {player, shape}, with a shape of 0-3 or "A"-"D"';
      throw new Error(`The cell ${where(1 << cell)}, in row ${cell >> 2} and column ${cell & 3}, holds ${found}: it must be ${expected}.`);
    }
    if (!players.includes(piece.player)) players.push(piece.player);
    position[4 * players.indexOf(piece.player) + (shape & 3)] |= 1 << cell;
  }
  const names = players.map(named);
  if (names.length > 2) throw new Error(`There are more than two players, counting toMove: ${names.join(", ")}.`);
  const fault = faultOf(position, names[0], names[1] ?? "the opponent");
  if (fault) throw new Error(`No game reaches this grid: ${fault}.`);
  return { position, players };
}

function faultOf(position, mover, opponent) {
  const third = position.findIndex((cells) => cellsOf(cells).length > 2);
  if (third >= 0) return `${third < 4 ? mover : opponent} has a third piece of one shape, on ${where(position[third])}`;
  const sides = [0, 4].map((side) => SHAPES.reduce((cells, shape) => cells | position[side + shape], 0));
  const [mine, theirs] = sides.map((cells) => cellsOf(cells).length);
  if (theirs !== mine && theirs !== mine + 1) {
    return `it cannot be the turn of ${mover}, who has played ${mine} to the ${theirs} of ${opponent}`;
  }
  for (const shape of SHAPES) {
    const shared = CELLS_IN[ZONES_AT[position[shape]] & ZONES_AT[position[shape + 4]]];
    if (shared) return `both players have the same shape in one zone, on ${where(shared & (position[shape] | position[shape + 4]))}`;
  }
  const repeated = position.find((cells) => ZONES_AT[cells & -cells & OWN_THAT_BAR] & ZONES_AT[cells & (cells - 1)]);
  if (repeated) return `the no-repeats rules forbid the same shape twice in one zone, as on ${where(repeated)}`;
  const complete = zonesIn(completeZones(position));
  if (complete.length && !complete.reduce((cells, zone) => cells & zone, sides[1])) {
    return `play went on after the end, as no last move by ${opponent} completes ${where(CELLS_IN[completeZones(position)])}`;
  }
  return null;
}

// What callers use.

function movesOf(position) {
  if (completeZones(position)) return [];
  const pieces = pieceCount(position);
  const moves = [];
  for (const shape of SHAPES) {
    for (const cell of cellsOf(legalCells(position, shape))) {
      const plies = 1 + distance(after(position, shape, cell), pieces + 1);
      moves.push({ shape, row: cell >> 2, column: cell & 3, outcome: outcomeOf(plies), plies });
    }
  }
  const rank = ({ plies }) => (plies % 2 ? plies : 32 - plies);
  return moves.sort((one, other) => rank(one) - rank(other));
}

const afterMove = (position, move) => after(position, move.shape, 4 * move.row + move.column);

/** Of the moves in a lost position: those that are the hardest to answer, and then the longest. */
function traps(position, moves) {
  const chances = moves.map((move) => {
    // The opponent is taken to see 2 to 8 plies ahead, and to choose at random among the unseen replies.
    const replies = movesOf(afterMove(position, move));
    let chance = 0;
    for (let horizon = 2; horizon <= 8 && horizon < replies[0].plies; horizon += 2) {
      const unseen = replies.filter(({ plies }) => plies > horizon);
      chance += unseen.filter(({ outcome }) => outcome === "loss").length / unseen.length;
    }
    return chance;
  });
  const highest = Math.max.apply(null, chances);
  const hardest = moves.filter((_, index) => chances[index] === highest);
  return hardest.filter(({ plies }) => plies === hardest[0].plies);
}

/** The engines' names, from the weakest to the strongest. */
export const engines = Object.freeze(Object.keys(SIGHT).concat("perfect", "trapper"));

/** Every legal move for `toMove`, best first. When the game is over, the array is empty and `toMove` has lost. */
export function rankMoves(grid, toMove) {
  return movesOf(readGrid(grid, toMove).position);
}

/** How the game stands. The opponent is null until the grid shows its label. */
export function evaluate(grid, toMove) {
  const { position, players } = readGrid(grid, toMove);
  const plies = distance(position, pieceCount(position));
  const zones = zonesIn(completeZones(position)).map(cellsOf);
  const status = plies ? "ongoing" : zones.length ? "zone_completed" : "no_legal_move";
  const remaining = position.flatMap((cells, piece) =>
    [0, 1].slice(cellsOf(cells).length).map(() => ({ player: players[piece >> 2] ?? null, shape: piece & 3 })),
  );
  return { status, outcome: outcomeOf(plies), plies, winner: players[1 - (plies % 2)] ?? null, zones, remaining };
}

/** Numbers from 0 up to 1 that follow from a seed and a position, so that one seed serves a whole game. */
function seeded(seed, position) {
  if (!Number.isInteger(seed)) throw new Error(`A seed is an integer, not ${named(seed)}.`);
  let state = position.reduce((hash, cells) => mix(hash + cells + 1), mix(seed) ^ mix(seed / 2 ** 32));
  return () => (mix(++state) >>> 0) / 2 ** 32;
}

/** One move, or null when the game is over. A rated engine sees only the results within its horizon. */
export function bestMove(grid, toMove, options) {
  if (typeof (options ?? {}) !== "object") throw new Error('The options are an object, such as { engine: "elo-1200" }.');
  const unknown = Object.keys(options ?? {}).find((name) => !["engine", "seed", "random"].includes(name));
  if (unknown) throw new Error(`There is no option "${unknown}": use engine, as in { engine: "elo-1200" }, seed or random.`);
  const { engine = "perfect", seed, random } = options ?? {};
  const sight = engine === "perfect" || engine === "trapper" ? Infinity : SIGHT[engine];
  if (typeof sight !== "number") {
    throw new Error(`There is no engine ${named(engine)}: choose ${engines.join(", ")}.`);
  }
  if (seed != null && random != null) throw new Error("Give either a seed or random, not both.");
  const { position } = readGrid(grid, toMove);
  const source = seed == null ? (random ?? Math.random) : seeded(seed, position);

  function roll() {
    const number = typeof source === "function" ? source() : undefined;
    if (!(number >= 0 && number <= 1)) throw new Error(`random must be a function that returns a number from 0 to 1, not ${named(number)}.`);
    return Math.min(number, 1 - 2 ** -32);
  }

  const moves = movesOf(position);
  if (!moves.length) return null;
  const horizon = Math.floor(sight + roll());
  const unseen = moves.filter(({ plies }) => plies > horizon);
  const seesWin = moves[0].outcome === "win" && moves[0].plies <= horizon;
  let choices = seesWin || !unseen.length ? moves.filter(({ plies }) => plies === moves[0].plies) : unseen;
  if (engine === "trapper" && !seesWin && moves[0].plies > 2) choices = traps(position, moves);
  return choices[Math.floor(roll() * choices.length)];
}
