"""Labelled rows, and writing them as JSON Lines."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import repeat, starmap
from typing import Any, NamedTuple

import msgspec

from .rows import Batch, Fields


class Labelled(NamedTuple):
    batch: Batch
    labels: list[Any]
    """A label for each row that has no error."""
    errors: dict[int, str]


def _rows_of(batch: Batch) -> Sequence[Fields]:
    rows = list(map(dict, map(zip, repeat(batch.columns), zip(*batch.columns.values(), strict=True))))
    for name in batch.unheaded:
        for fields in rows:
            if not fields[name]:
                del fields[name]
    return rows


def _merged(batch: Batch, labels: list[Any], errors: dict[int, str]) -> Sequence[object]:
    if not (rows := batch.fields or _rows_of(batch)):
        for row, error in errors.items():
            labels[row] = {"qfen": batch.texts[row], "error": error}
        return labels
    key = batch.key
    for row, (fields, label) in enumerate(zip(rows, labels, strict=True)):
        if row in errors:
            fields["error"] = errors[row]
            continue
        fields[key], fields["outcome"], fields["plies"] = getattr(label, key), label.outcome, label.plies
        if key == "board":
            fields["winner"] = label.winner
        if label.best_moves is not None:
            fields["best_moves"] = label.best_moves
    return rows


def as_json_lines(labelled: Iterable[Labelled]) -> Iterator[bytes]:
    return map(msgspec.json.Encoder().encode_lines, starmap(_merged, labelled))
