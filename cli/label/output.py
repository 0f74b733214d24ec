"""Labelled rows, and writing them as JSON Lines."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import starmap
from typing import NamedTuple

import msgspec

from ...lookup import Label, Refusal
from .rows import Batch, Fields


class Labelled(NamedTuple):
    batch: Batch
    results: list[Label | Refusal]


def _merged(batch: Batch, results: list[Label | Refusal]) -> Sequence[Label | Fields]:
    if not batch.fields:
        return [
            {"qfen": each.qfen, "error": each.error} if isinstance(each, Refusal) else each
            for each in results
        ]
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
