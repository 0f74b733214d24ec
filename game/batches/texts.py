"""Reading and writing many QFENs at once."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...runtime.compiling.decorators import batch_kernel, helper
from ...runtime.parallel import for_all_rows
from ..kernels.rules import States
from ..notation.qfen import AS_QFEN, EMPTY_QFEN, QFEN_LENGTH, state_in_text, write_state
from .typed import Texts

Offsets = NDArray[np.int64]
Cases = NDArray[np.int8]
"""For each text, the `to_move` of `state_in_text`."""

_EMPTY_TEXT = bytearray(f"{EMPTY_QFEN} ", "ascii")
_IS_SPACE = np.isin(np.arange(256), list(b" \t\r\n"))


@helper
def _without_spaces(text: bytes, start: int, end: int) -> tuple[int, int]:
    """Where a text starts and ends, if spaces and a line end around it are left out."""
    while start < end and _IS_SPACE[text[start]]:
        start += 1
    while start < end and _IS_SPACE[text[end - 1]]:
        end -= 1
    return start, end


@batch_kernel
def _read_texts(
    text: bytes, starts: Offsets, ends: Offsets, cases: Cases, rules: int, states: States
) -> None:
    for row in range(len(states)):
        start, end = _without_spaces(text, starts[row], ends[row])
        states[row] = state_in_text(text, start, end - start, cases[row], rules)


@batch_kernel
def _find_texts(text: bytes, starts: Offsets, ends: Offsets) -> int:
    """Find texts that have NULs between them. Returns where the last one ends."""
    start = 0
    for row in range(len(starts)):
        end = start
        while end < len(text) and text[end]:
            end += 1
        starts[row], ends[row] = start, end
        start = end + 1
    return start - 1


@batch_kernel
def _write_texts(states: States, text: bytearray) -> None:
    for row in range(len(states)):
        write_state(states[row], text, row * (QFEN_LENGTH + 1))


def _read_some_listed(texts: Sequence[Any], cases: Cases, rules: int, states: States) -> None:
    with suppress(TypeError):
        text = "\0".join(texts).encode("ascii", "replace")
        starts, ends = np.empty((2, len(texts)), np.int64)
        if _find_texts(text, starts, ends) == len(text):
            _read_texts(text, starts, ends, cases, rules, states)
            return
    # Some entry is not text, or holds a NUL of its own.
    clean_texts = [each if isinstance(each, str) and "\0" not in each else "" for each in texts]
    _read_some_listed(clean_texts, cases, rules, states)


def read_listed_texts(texts: Sequence[Any], rules: int, to_move: Cases | None = None) -> States:
    """The states of QFENs, or of boards by colour, and NO_STATE for each entry that needs a closer look."""
    states = np.empty(len(texts), np.int64)
    cases = np.full(len(texts), AS_QFEN, np.int8) if to_move is None else to_move
    for_all_rows(lambda part: _read_some_listed(texts[part], cases[part], rules, states[part]), len(texts))
    return states


def read_typed_texts(texts: Texts, rules: int) -> States:
    """The same for the QFENs of a column."""
    starts, ends = texts.offsets[:-1], texts.offsets[1:]
    states, cases = np.empty(len(starts), np.int64), np.full(len(starts), AS_QFEN, np.int8)

    def read_part(part: slice) -> None:
        _read_texts(texts.content, starts[part], ends[part], cases[part], rules, states[part])

    for_all_rows(read_part, len(states))
    return states


def qfens_of(states: States) -> list[str]:
    text = _EMPTY_TEXT * len(states)
    _write_texts(states, text)
    return text.decode().split()
