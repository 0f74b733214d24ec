"""quantik-oracle: the labeller, in the format of quantik-core-rust's exact_oracle."""

import io
import sys
from collections.abc import Iterator
from contextlib import ExitStack
from itertools import starmap
from pathlib import Path
from typing import Any, BinaryIO, cast

import msgspec
import numpy as np
from msgspec import Struct

from ...game import GameError
from ...game.kernels.distance import MAX_DISTANCE
from ...game.kernels.rules import ACTION_COUNT
from ...lookup import Label, Refusal, Tablebase, label_qfens
from ...lookup.labels import actions_by_row
from ...lookup.values import is_best_move, keeps_outcome
from ...runtime.parallel import slices
from ..process.streams import warn
from .lines import CELL_PADDING, InputError, chunks_of_lines, refuse_own_output

_WIN = 10_000
_CHECKED_IN_FULL = 1000
"""On resuming, the first so many rows are checked against the table, and then one row in so many."""

_ROOT_SCORES = [(_WIN - plies) * (1 if plies % 2 else -1) for plies in range(MAX_DISTANCE + 2)]
# By a move's plies: its score counts from the position after it.
_MOVE_SCORES = np.array([None, *(-score for score in _ROOT_SCORES)], object)

# A struct is encoded as an object without the fields that are None, and is far quicker to make than a dict.
_ActionValues = msgspec.defstruct(
    "_ActionValues",
    [(f"action_{action}", int | None, None) for action in range(ACTION_COUNT)],
    rename=lambda name: name.removeprefix("action_"),
    omit_defaults=True,
    gc=False,
)


class _Root(Struct, gc=False):
    qfen: str
    won: bool
    score: int


class _Solution(_Root):
    outcome_optimal: tuple[int, ...]
    score_optimal: tuple[int, ...]
    action_values: Any


def _solutions(table: Tablebase, qfens: list[str], labels: list[Label]) -> list[_Root]:
    plies = table.moves_many([label.qfen for label in labels])
    best = np.array([label.plies for label in labels], np.int8)
    return list(
        map(
            _Solution,
            qfens,
            (best % 2 == 1).tolist(),
            _MOVE_SCORES[best].tolist(),
            actions_by_row(keeps_outcome(plies)),
            actions_by_row(is_best_move(plies, best)),
            starmap(_ActionValues, _MOVE_SCORES[plies].tolist()),
        )
    )


def _answer(
    table: Tablebase, lines: dict[int, str], roots_only: bool, known: set[str] | None
) -> Iterator[bytes]:
    """The output for QFENs by their line numbers. It skips those in `known`, and adds the others to it."""
    qfens, labels = [], []
    for number, qfen, result in zip(lines, lines.values(), label_qfens(table, lines.values()), strict=True):
        if isinstance(result, Refusal):
            warn(f"skipped: line {number}: {result.error}")
        elif not (result.plies or roots_only):
            warn(f"skipped: line {number}: the game is over in {qfen}")
        elif known is None or qfen not in known:
            qfens.append(qfen)
            labels.append(result)
            if known is not None:
                known.add(qfen)
    for part in slices(len(qfens), 4096):
        if roots_only:
            pairs = zip(qfens[part], labels[part], strict=True)
            rows = [_Root(qfen, label.outcome == "win", _ROOT_SCORES[label.plies]) for qfen, label in pairs]
        else:
            rows = _solutions(table, qfens[part], labels[part])
        yield msgspec.json.Encoder().encode_lines(rows)


class _Earlier(Struct, gc=False):
    qfen: str
    score: int
    action_values: msgspec.Raw = msgspec.field(default_factory=msgspec.Raw)


def _agrees(table: Tablebase, earlier: _Earlier) -> bool:
    """Whether the table gives an earlier row's values. The format has no field for the rules."""
    try:
        if not earlier.action_values:
            return earlier.score == _ROOT_SCORES[table.probe(earlier.qfen).plies]
        values = {int(move): _MOVE_SCORES[move.plies] for move in table.moves(earlier.qfen)}
        return msgspec.json.decode(earlier.action_values, type=dict[int, int]) == values
    except (GameError, msgspec.ValidationError):
        return False


def _is_cut_short(line: bytes) -> bool:
    after_qfen = line[9:].partition(b'"')[2]
    return b'{"qfen":"'.startswith(line[:9]) and b',"won":'.startswith(after_qfen[:7]) and line[-1:] != b"\n"


def _resume(table: Tablebase, file: BinaryIO, roots_only: bool) -> set[str]:
    """The QFENs in earlier output. A last line that a killed run left unfinished is dropped."""
    known: set[str] = set()
    read, line = msgspec.json.Decoder(_Earlier).decode, b"\n"
    file.seek(0)
    for number, line in enumerate(file, 1):
        if line.isspace():
            continue
        try:
            earlier = read(line)
        except (ValueError, RecursionError):
            if not _is_cut_short(line):
                raise InputError(
                    f"line {number} of {file.name} is not the oracle's output; name another file"
                ) from None
            file.truncate(file.tell() - len(line))
            return known
        if not (roots_only or earlier.action_values):
            raise InputError(
                f"line {number} of {file.name} has no action_values; add --roots-only, or name another file"
            )
        is_sampled = number <= _CHECKED_IN_FULL or number % _CHECKED_IN_FULL == 0
        if is_sampled and not _agrees(table, earlier):
            raise InputError(
                f"line {number} of {file.name} does not hold under the {table.rules} rules; give the --rules "
                "that the file was made with, or name another file"
            )
        known.add(earlier.qfen)
    if not line.endswith(b"\n"):
        file.write(b"\n")
    return known


def run_oracle(table: Tablebase, roots_only: bool, append_to: Path | None) -> None:
    source = cast(io.BufferedIOBase, sys.stdin.buffer)
    refuse_own_output(source)
    with ExitStack() as files:
        output = files.enter_context(append_to.open("a+b")) if append_to else sys.stdout.buffer
        known = _resume(table, output, roots_only) if append_to else None
        first_number = 1
        for chunk in chunks_of_lines(source, errors="replace"):
            qfens = [line.strip(CELL_PADDING) for line in chunk]
            filled = {number: qfen for number, qfen in enumerate(qfens, first_number) if qfen}
            first_number += len(chunk)
            output.writelines(_answer(table, filled, roots_only, known))
            output.flush()
