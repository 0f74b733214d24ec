// The bundler puts this file after reader.js, whose functions it uses.

// Coaching: a grade for each move of a game, and an opponent's remarks.

const LINES = "/* personalities.toml */";
const COUNTS = ["no", "one", "two", "three", "four", "five", "six"];

const nameOf = (move) => "ABCD"[move.shape] + "abcd"[move.column] + (move.row + 1);

function readStart(grid, toMove) {
  if (grid != null) return readGrid(grid, toMove);
  return { position: [0, 0, 0, 0, 0, 0, 0, 0], players: [] };
}

function gradeOf(played, best) {
  if (played.plies === best.plies) return { grade: "best", better: null, mistake: null };
  let mistake = played.plies === 2 ? "allowed_win_in_1" : null;
  if (best.plies === 1) mistake = "missed_win_in_1";
  return { grade: played.outcome === best.outcome ? "slower" : "blunder", better: best, mistake };
}

/** For each move: its `review`, and the `position` after it. */
function replay(moves, start) {
  if (!Array.isArray(moves)) throw new Error("The moves are an array of {shape, row, column}.");
  let position = start;
  return Array.from(moves, (move, turn) => {
    const { shape, row, column } = move ?? {};
    const number = SHAPE_NAMES.indexOf(shape);
    const ranked = movesOf(position);
    const played = ranked.find((m) => m.shape === (number & 3) && m.row === row && m.column === column);
    if (number < 0 || !played) {
      const fields = `{shape: ${named(shape)}, row: ${named(row)}, column: ${named(column)}}`;
      const given = move && typeof move === "object" ? fields : named(move);
      const fault = ranked.length ? "is not a legal {shape, row, column}" : "comes after the end of the game";
      throw new Error(`Move ${turn + 1}, ${given}, ${fault}.`);
    }
    position = afterMove(position, played);
    const onlyMove = played.outcome === "win" && ranked[1]?.outcome === "loss";
    const facts = { ply: pieceCount(position), onlyMove };
    return { review: Object.assign({}, played, facts, gradeOf(played, ranked[0])), position };
  });
}

/** Grades each move, from the empty board or from a grid. `turningPoint` is the last blunder's `ply`. */
export function reviewGame(moves, grid, toMove) {
  const reviews = replay(moves, readStart(grid, toMove).position).map((turn) => turn.review);
  const blunders = reviews.filter((move) => move.grade === "blunder");
  return { moves: reviews, turningPoint: blunders.pop()?.ply ?? null };
}

/** What anyone can see of a move. Its player's pieces are the last four masks of `position`. */
function visibleEvents({ review, position }, whose) {
  const cell = 1 << (4 * review.row + review.column);
  const shapesIn = (cells) => SHAPES.filter((shape) => (position[shape] | position[shape + 4]) & cells);
  const isBlock = ZONES.some((zone) => zone & cell && shapesIn(zone ^ cell).length === 3);
  const isUsedUp = position[review.shape + 4] !== cell;
  return [isBlock && [`${whose}_block`], isUsedUp && [`${whose}_shape_used_up`]];
}

/** Each event after the speaker's move, the most notable first, as its name and the move that it is about. */
function eventsAt(turns, turn) {
  const mine = turns[turn].review;
  const yours = turns[turn - 1]?.review;
  const judged = [
    mine.grade === "blunder" ? ["my_blunder", mine] : yours?.grade === "blunder" && ["your_blunder", yours],
    yours?.onlyMove && ["your_only_move", yours],
    mine.onlyMove && ["my_only_move", mine],
    [mine.outcome === "win" ? "i_win_in" : "you_win_in", mine],
  ];
  const visible = yours ? visibleEvents(turns[turn - 1], "your") : [];
  const opening = mine.ply <= 2 && ["opening"];
  return judged.concat(visible, visibleEvents(turns[turn], "my"), [opening]).filter(Boolean);
}

function filledIn(line, move) {
  if (!move) return line;
  const count = move.plies >> 1;
  return line
    .replace("{move}", nameOf(move))
    .replace("{better}", move.better && nameOf(move.better))
    .replace("{moves}", `${COUNTS[count]} ${count === 1 ? "move" : "moves"}`);
}

/** The speaker's side: 0 moved first. A label of the grid comes before such a number. */
function sideOf(seat, { position, players }) {
  const player = players.indexOf(seat);
  if (player >= 0) return (pieceCount(position) + player) % 2;
  const isSide = (value) => value === 0 || value === 1;
  // An empty grid does not show the opponent's label. A number is that label only if `toMove` is such a number.
  if (players.length === 1 && isLabel(seat) && (isSide(players[0]) || !isSide(seat))) return 1;
  if (isSide(seat)) return seat;
  throw new Error(`A seat is 0 for the first player, 1 for the second, or a label, not ${named(seat)}.`);
}

/** For each move: null, or what the player in `seat` says after it, as a `remark` and its `event`. */
export function commentary(moves, personality, seat, grid, toMove) {
  const names = Object.keys(LINES);
  if (!names.includes(personality)) {
    throw new Error(`There is no personality ${named(personality)}: choose ${names.join(", ")}.`);
  }
  const start = readStart(grid, toMove);
  const side = sideOf(seat, start);
  const turns = replay(moves, start.position);
  const used = [];
  const lines = Object.assign({}, LINES[personality]);
  if (turns[0]?.review.ply === 1 && turns.every(({ review }) => review.grade !== "blunder")) {
    lines.i_won = lines.i_won_throughout ?? lines.i_won;
  }
  return turns.map(({ review, position }, turn) => {
    const isMine = (review.ply - 1) % 2 === side;
    let events = isMine ? eventsAt(turns, turn) : [];
    if (review.plies === 1) events = [[isMine ? "i_won" : "you_won", review]];
    for (const [event, move] of events) {
      const unused = (lines[event] ?? []).filter((line) => !used.includes(line));
      if (!unused.length) continue;
      const line = unused[Math.floor(seeded(0, position)() * unused.length)];
      used.push(line);
      return { remark: filledIn(line, move), event };
    }
    return null;
  });
}
