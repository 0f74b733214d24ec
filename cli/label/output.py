"""Labelled rows, and writing them as JSON Lines."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import starmap
from typing import NamedTuple

import msgspec

from ...lookup import Label, Refusal
from .rows import Batch


class Labelled(NamedTuple):
    batch: Batch
    results: list[Label | Refusal]
    refusals: dict[int, Refusal]
    """Those of the results, by row."""


def _merged(batch: Batch, results: list[Label | Refusal], refusals: dict[int, Refusal]) -> Sequence[object]:
    if not batch.fields:
        rows: list[object] = list(results)
        for row, refusal in refusals.items():
            rows[row] = {"qfen": refusal.qfen, "error": refusal.error}
        return rows
    for fields, result in zip(batch.fields, results, strict=True):
        if isinstance(result, Refusal):
            fields["error"] = result.error
        else:
            fields["qfen"], fields["outcome"], fields["plies"] = result.qfen, result.outcome, result.plies
            if result.best_moves is not None:
                fields["best_moves"] = result.best_moves
    return batch.fields


def as_json_lines(labelled: Iterable[Labelled]) -> Iterator[bytes]:
    return map(msgspec.json.Encoder().encode_lines, starmap(_merged, labelled))
