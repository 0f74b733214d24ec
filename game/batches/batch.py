"""Many positions at once, in whatever form users hold them."""

from collections.abc import Sequence
from contextlib import suppress
from itertools import compress, repeat
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...constants import Rules
from ...runtime.compiling.decorators import batch_kernel
from ...runtime.parallel import for_all_rows
from ..errors import GameError
from ..kernels.many import images_of, piece_counts
from ..kernels.rules import NO_STATE, States
from ..kernels.symmetry import ACTION_IMAGES, SYMMETRY_COUNT
from ..notation.arrays import BoardArray, board_array_of, read_board_array
from ..notation.qfen import AS_QFEN, EMPTY_QFEN, QFEN_LENGTH, state_in_text, write_qfen, write_state
from ..position import state_of
from ..rules import RULES_NUMBER
from .claims import CLAIMS, contradiction, makes_claims, names_the_other_side, wrong_rules
from .columns import column_at, column_names, distinct_entries, list_column
from .entries import Positions, entries_of

_EMPTY_TEXT = bytearray(f"{EMPTY_QFEN} ", "ascii")


@batch_kernel
def _read_texts(text: bytes, to_move: NDArray[np.int8], rules: int, states: States) -> int:
    """Read a text for each state. The texts have NULs between them. Returns where the last one ends."""
    start = 0
    for row in range(len(states)):
        end = start
        while end < len(text) and text[end]:
            end += 1
        states[row] = state_in_text(text, start, end - start, to_move[row], rules)
        start = end + 1
    return start - 1


@batch_kernel
def _write_texts(states: States, text: bytearray) -> None:
    for row in range(len(states)):
        write_state(states[row], text, row * (QFEN_LENGTH + 1))


def _read_some_texts(texts: Sequence[Any], to_move: NDArray[np.int8], rules: int, states: States) -> None:
    with suppress(TypeError):
        text = "\0".join(texts).encode("ascii", "replace")
        if _read_texts(text, to_move, rules, states) == len(text):
            return
    # Some entry is not text, or holds a NUL of its own.
    clean_texts = [each if isinstance(each, str) and "\0" not in each else "" for each in texts]
    _read_some_texts(clean_texts, to_move, rules, states)


def _read_byte_strings(texts: NDArray[np.bytes_], rules: int) -> States:
    states, cases = np.empty(len(texts), np.int64), np.full(len(texts), AS_QFEN, np.int8)

    def read_part(part: slice) -> None:
        text = texts[part].astype(f"S{QFEN_LENGTH + 1}").tobytes()[:-1]  # NumPy pads each text with a NUL.
        if _read_texts(text, cases[part], rules, states[part]) != len(text):
            states[part] = NO_STATE  # Some entry holds a NUL of its own.

    for_all_rows(read_part, len(texts))
    return states


def read_standard_texts(
    texts: Sequence[Any], rules: Rules | None, to_move: NDArray[np.int8] | None = None
) -> States:
    """The states of QFENs, or of boards by colour, and NO_STATE for each entry that needs a closer look."""
    states, number = np.empty(len(texts), np.int64), RULES_NUMBER[rules]
    cases = np.full(len(texts), AS_QFEN, np.int8) if to_move is None else to_move
    for_all_rows(lambda part: _read_some_texts(texts[part], cases[part], number, states[part]), len(texts))
    return states


class Batch:
    """A user's positions, read under some rules. Every function that takes a batch starts here.

    Most rows have their `states` at once. The `doubtful_rows` need `read_closely`.
    """

    def __init__(self, positions: Positions, rules: Rules | None) -> None:
        self._positions, self._rules = positions, rules
        self._entries = entries = entries_of(positions)
        if isinstance(entries, list):
            self.states = read_standard_texts(entries, rules)
        elif entries.ndim == 1:
            self.states = _read_byte_strings(entries, RULES_NUMBER[rules])
        else:
            self.states = read_board_array(entries, RULES_NUMBER[rules])
        self.doubtful_rows: list[int] = (self.states == NO_STATE).nonzero()[0].tolist()

    def entry(self, row: int) -> Any:
        """As the user gave it."""
        entry = self._entries[row]
        return entry.decode(errors="replace") if isinstance(entry, np.bytes_) else entry

    def read_closely(self, row: int) -> int:
        """The row's state. Raises a `GameError` that says why it has none."""
        return state_of(self.entry(row), self._rules)

    def qfens(self) -> list[str]:
        """In standard form. Every row must have a state by now."""
        if isinstance(self._entries, np.ndarray):
            return qfens_of(self.states)
        qfens = list_column(self._entries)  # The user's own strings are quicker than new ones.
        for row in self.doubtful_rows:
            qfens[row] = write_qfen(int(self.states[row]))
        return qfens

    def contradictions(self) -> dict[int, GameError]:
        """By row: where a data frame's `rules` or `to_move` is wrong. Every row must have a state by now."""
        return _contradictions_in(self._positions, self.states, self._rules)


def _may_contradict(columns: dict[str, Any], states: States, rules: Rules | None) -> bool:
    """A column has few distinct entries, so judging those is far quicker than judging every row."""
    if "rules" in columns and any(wrong_rules(claim, rules) for claim in distinct_entries(columns["rules"])):
        return True
    if "to_move" not in columns:
        return False
    claims, sides = list_column(columns["to_move"]), piece_counts(states) % 2
    for side in 0, 1:
        distinct_claims = set(map(str, compress(claims, (sides == side).tolist())))
        if any(names_the_other_side(claim, side) for claim in distinct_claims):
            return True
    return False


def _contradictions_in(frame: Any, states: States, rules: Rules | None) -> dict[int, GameError]:
    names = column_names(frame)
    if not makes_claims(names):
        return {}
    columns = {name: column_at(frame, names.index(name)) for name in CLAIMS if name in names}
    if not _may_contradict(columns, states, rules):
        return {}
    cells = [list_column(columns[name]) if name in columns else repeat(None) for name in CLAIMS]
    errors = map(contradiction, repeat(rules), qfens_of(states), *cells)
    return {row: error for row, error in enumerate(errors) if error}


def _at_index(error: GameError, positions: Any, row: int) -> GameError:
    labels: Any = getattr(positions, "index", None)  # pandas' are an array, and a list's is a method
    index = labels.tolist()[row] if hasattr(labels, "tolist") else row
    return error.at(f"index {index!r}", index=index)


def read_positions(positions: Positions, rules: Rules | None = None) -> States:
    """Raises for the first entry that is unreadable or impossible, with its index."""
    batch = Batch(positions, rules)
    for row in batch.doubtful_rows:
        try:
            batch.states[row] = batch.read_closely(row)
        except GameError as error:
            raise _at_index(error, positions, row) from None
    for row, refusal in batch.contradictions().items():
        raise _at_index(refusal, positions, row)
    return batch.states


def qfens_of(states: States) -> list[str]:
    text = _EMPTY_TEXT * len(states)
    _write_texts(states, text)
    return text.decode().split()


def to_boards(qfens: Positions) -> BoardArray:
    """Return a board array of shape (n, 8) for a batch of positions.

    The first bad entry raises `NotationError` or `IllegalPositionError`, and the error has its `index`.
    """
    return board_array_of(read_positions(qfens))


def to_qfens(boards: Positions) -> list[str]:
    """Return the QFEN of each row of a board array.

    The first bad row raises `NotationError` or `IllegalPositionError`, and the error has its `index`.
    """
    return qfens_of(read_positions(boards))


def random_symmetries(boards: Positions, seed: int | None = None) -> tuple[BoardArray, NDArray[np.int8]]:
    """Turn each position by its own random one of the 3,072 symmetries, which keep its value.

    Returns the turned board array, and an array of shape (n, 64). In that array, `[row, action]` is the index
    that an action of the old position has in the turned position. The same `seed` gives the same symmetries.
    The first bad row raises `NotationError` or `IllegalPositionError`.
    """
    states = read_positions(boards)
    symmetries = np.random.default_rng(seed).integers(SYMMETRY_COUNT, size=len(states))
    return board_array_of(images_of(states, symmetries)), ACTION_IMAGES.take(symmetries, axis=0)
