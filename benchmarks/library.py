"""Timing the Python library."""

import json
import random
import sys
from collections.abc import Callable
from functools import partial
from typing import Any

import chess
import chess.svg
import numpy as np
import pandas as pd
import pyarrow as pa
from numpy.typing import NDArray

from quantik_tablebase.game import Game, Position, action_flags, board_planes, random_symmetries, to_boards
from quantik_tablebase.game.kernels.geometry import ZONES
from quantik_tablebase.lookup import Tablebase, label_qfens
from quantik_tablebase.lookup.scan import UNFINISHED, select_positions
from quantik_tablebase.play import ENGINES, review_game
from quantik_tablebase.runtime.parallel import for_all_rows

from .peer import exact_search
from .report import Baseline, Report, timing, timing_each
from .workload import Workload

# The peer's time varies widely between positions, so a guard needs the same ones in every run. These
# are the first positions with 9 pieces in the workload of seed 0.
_FOR_THE_PEER = [
    "BaD./d.CB/..ad/.C..",
    ".DBc/B..c/aC.D/..a.",
    "..bc/AAbD/.c../B..D",
    "C.CB/bd../b..c/A.A.",
    ".aCB/bb.A/Ca../.D..",
]


def _single_positions(report: Report, table: Tablebase, work: Workload) -> None:
    table.probe(_FOR_THE_PEER[0])  # The first call loads the compiled function.
    if peer := exact_search(_FOR_THE_PEER):
        probing = timing_each(table.probe, _FOR_THE_PEER * 1000)
        report.compare("`probe`, with 9 pieces", probing, peer, 197_000, rounds=3)

    qfens, games = work.qfens[:20_000], work.games[:2000]
    answer = '{"outcome": "win", "plies": 9}'
    parsing = Baseline("`json.loads` of one value", timing_each(json.loads, [answer] * 20_000))
    engine = partial(ENGINES["elo-1200"].choose, table, seed=work.seed)
    report.compare("`probe`", timing_each(table.probe, qfens), parsing, 0.96)
    report.compare("`moves`", timing_each(table.moves, qfens), parsing, 0.2)
    report.compare("A move by `elo-1200`", timing_each(engine, qfens), parsing, 0.18)
    report.compare("`review_game`", timing_each(partial(review_game, table), games), parsing, 0.034)


def _chess_game(rng: random.Random) -> chess.Board:
    board = chess.Board()
    while board.ply() < 40 and not board.is_game_over():
        board.push(rng.choice(list(board.legal_moves)))
    return board


def _pictures(report: Report, table: Tablebase, work: Workload) -> None:
    rng = random.Random(work.seed)
    boards = [_chess_game(rng) for _ in range(100)]
    drawing = timing_each(lambda board: chess.svg.board(board, lastmove=board.peek()), boards)
    peer = Baseline("python-chess's `svg.board`", drawing, is_shown=True)
    report.compare("`Game.svg`, of a finished game", timing_each(Game.svg, work.games[:2000]), peer, 70)
    positions = list(map(Position, work.qfens[:2000]))
    with_values = timing_each(lambda position: position.svg(values=table.moves(position)), positions)
    report.compare("`Position.svg`, with the values", with_values, peer, 16)


def _expand_and_probe(table: Tablebase, boards: NDArray[np.uint16]) -> NDArray[np.int8]:
    """What `moves_many` gives, by making the children in NumPy, for boards that are not finished."""
    side = np.bitwise_count(boards).sum(axis=1) % 2 == 1
    own = np.where(side[:, None], boards[:, 4:], boards[:, :4])
    opponents = np.where(side[:, None], boards[:, :4], boards[:, 4:])
    barred = np.bitwise_or.reduce(boards, axis=1)[:, None] | (np.bitwise_count(own) == 2) * np.uint16(0xFFFF)
    for zone in np.array(list(ZONES.values()), np.uint16):
        barred |= (opponents & zone != 0) * zone
    is_legal = np.unpackbits((~barred).view(np.uint8), axis=1, bitorder="little")
    rows, actions = np.nonzero(is_legal)
    children = boards[rows]
    children[np.arange(len(rows)), 4 * side[rows] + (actions >> 4)] |= (1 << (actions & 15)).astype(np.uint16)
    is_legal[rows, actions] = table.probe_many(children) + 1
    return is_legal


def _imperfect_batches(report: Report, table: Tablebase, work: Workload, qfens: list[str], rows: Any) -> None:
    """Line ends or a null should cost little."""
    (file := work.folder / "positions.txt").write_text("\n".join(qfens))

    def probe_file() -> None:
        with file.open() as lines:
            table.probe_many(lines)

    middle = len(rows) // 2
    with_null = pa.concat_arrays([rows[:middle], pa.nulls(1, rows.type), rows[middle + 1 :]])
    for job, imperfect, clean_form, clean in (
        ("`probe_many`, 1 million lines of a file", probe_file, "a list", partial(table.probe_many, qfens)),
        (
            "`label_qfens`, 1 million Arrow rows with a null",
            partial(label_qfens, table, with_null),
            "no null",
            partial(label_qfens, table, rows),
        ),
    ):
        baseline = Baseline(clean_form, timing(clean, len(qfens)), is_shown=True)
        report.compare(job, timing(imperfect, len(qfens)), baseline, 0.72, "positions")


def _batches(report: Report, table: Tablebase, work: Workload) -> None:
    rng = np.random.default_rng(work.seed)
    # Rows that are spread over the table and never repeat are the worst case for the CPU's caches.
    uniform = rng.permutation(select_positions(table, range(16), UNFINISHED))[:10_000_000]
    million = uniform[:1_000_000]
    if not np.array_equal(table.moves_many(million), _expand_and_probe(table, million)):
        sys.exit("moves_many and its baseline disagree")

    def compare(
        job: str, function: Callable[[Any], object], batch: Any, baseline: Baseline, guard: float
    ) -> None:
        report.compare(job, timing(partial(function, batch), len(batch)), baseline, guard, "positions")

    rows = rng.integers(len(uniform), size=4_000_000)

    def shuffle() -> None:
        """This uses every core, as the batches do, so a core that is busy elsewhere slows both."""
        for_all_rows(lambda part: uniform.take(rows[part], axis=0), len(rows))

    def expanding(boards: NDArray[np.uint16]) -> Baseline:
        timer = timing(partial(_expand_and_probe, table, boards), len(boards))
        return Baseline("moves made in NumPy, then `probe_many`", timer, is_shown=True)

    shuffling = Baseline("NumPy reading random rows", timing(shuffle, len(rows)))
    qfens = work.many(1_000_000)
    from_games = to_boards(qfens)
    limit = shuffling._replace(is_shown=True)
    compare("`probe_many`, 10 million from the table", table.probe_many, uniform, limit, 0.34)
    label = partial(label_qfens, table)
    column_of_rows = pa.ListArray.from_arrays(np.arange(0, from_games.size + 1, 8), from_games.ravel())
    frame = pd.DataFrame({"qfen": qfens, "rules": table.rules})
    for form, batch, probing_guard, labelling_guard in (
        ("QFENs in a list", qfens, 0.17, 0.068),
        ("rows of a board array", from_games, 0.31, 0.055),
        ("rows of an Arrow list column", column_of_rows, 0.3, 0.054),
        ("rows of a frame with `rules`", frame, 0.2, 0.05),
    ):
        compare(f"`probe_many`, 1 million {form}", table.probe_many, batch, shuffling, probing_guard)
        compare(f"`label_qfens`, 1 million {form}", label, batch, shuffling, labelling_guard)
    _imperfect_batches(report, table, work, qfens, column_of_rows)
    compare(
        "`label_qfens`, 1 million with `best_moves`", partial(label, best_moves=True), qfens, shuffling, 0.026
    )
    compare("`moves_many`, 1 million from games", table.moves_many, from_games, expanding(from_games), 2.7)
    compare("`moves_many`, 1 million from the table", table.moves_many, million, expanding(million), 3.3)
    compare("`random_symmetries`, 1 million", random_symmetries, million, shuffling, 0.29)


def _plain_bits(masks: NDArray[Any]) -> NDArray[np.uint8]:
    little_endian = masks.astype(masks.dtype.newbyteorder("<"))
    return np.unpackbits(little_endian[..., None].view(np.uint8), axis=-1, bitorder="little")


def _plain_planes(boards: NDArray[np.uint16]) -> NDArray[np.float32]:
    cells = _plain_bits(boards)
    second_player_moves = cells.sum(axis=(1, 2)) % 2 == 1
    cells[second_player_moves] = np.roll(cells[second_player_moves], 4, axis=1)
    return cells.reshape(-1, 8, 4, 4).astype(np.float32)


def _training_batches(report: Report, table: Tablebase, work: Workload) -> None:
    boards = to_boards(work.many(1 << 18))
    masks = np.packbits(table.moves_many(boards) > 0, axis=1, bitorder="little").view("<u8")[:, 0]
    for ours, plain, rows, guards in (
        (board_planes, _plain_planes, boards, {64: 1.65, 4096: 2.5}),
        (action_flags, _plain_bits, masks, {64: 0.75, 4096: 1.3}),
    ):
        if not np.array_equal(ours(rows), plain(rows)):
            sys.exit(f"{ours.__name__} and its baseline disagree")
        for size, guard in guards.items():
            batches = np.split(rows, len(rows) // size)
            baseline = Baseline("plain NumPy, with no checks", timing_each(plain, batches), is_shown=True)
            job = f"`{ours.__name__}`, a batch of {size:,}"
            report.compare(job, timing_each(ours, batches), baseline, guard)


def time_library(report: Report, work: Workload) -> None:
    report.start_table("Library")
    with Tablebase.open() as table:
        table.load()
        _single_positions(report, table, work)
        _pictures(report, table, work)
        _batches(report, table, work)
        _training_batches(report, table, work)
