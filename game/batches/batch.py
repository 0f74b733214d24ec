"""Many positions at once, in whatever form users hold them."""

from typing import Any

from ...constants import Rules
from ..errors import GameError, NotationError
from ..kernels.rules import NO_STATE, States
from ..notation.arrays import read_board_array
from ..notation.qfen import write_qfen
from ..position import state_of
from ..rules import RULES_NUMBER
from .entries import Entries, Positions, entries_of
from .frame_claims import contradictions_in
from .frames import read_if_stream
from .texts import qfens_of, read_listed_texts, read_typed_texts
from .typed import Numbers, Texts


def _read_quickly(entries: Entries, rules: int) -> States:
    """NO_STATE for each row that needs a closer look."""
    typed = entries.typed
    if typed is None:
        return read_listed_texts(entries.given or [], rules)
    states = (
        read_typed_texts(typed, rules) if isinstance(typed, Texts) else read_board_array(typed.values, rules)
    )
    states[typed.missing] = NO_STATE
    return states


class Batch:
    """A user's positions, read under some rules. Every function that takes a batch starts here.

    Most rows have their `states` at once. The `doubtful_rows` need `read_closely`.
    """

    def __init__(self, positions: Positions, rules: Rules | None) -> None:
        self._positions, self._rules = read_if_stream(positions), rules
        self._entries = entries_of(self._positions)
        self.states = _read_quickly(self._entries, RULES_NUMBER[rules])
        self.doubtful_rows: list[int] = (self.states == NO_STATE).nonzero()[0].tolist()

    def entry(self, row: int) -> Any:
        """As the user gave it, or None if a column does not have the whole row."""
        typed, given = self._entries
        if typed is None or typed.missing[row]:
            return given[row] if given else None
        if isinstance(typed, Texts):
            return typed.content[typed.offsets[row] : typed.offsets[row + 1]].decode(errors="replace")
        return typed.values[row]

    def read_closely(self, row: int) -> int:
        """The row's state. Raises a `GameError` that says why it has none."""
        entry = self.entry(row)
        if entry is None and isinstance(self._entries.typed, Numbers):
            raise NotationError("the row is missing, or it does not have 8 integers")
        return state_of(entry, self._rules)

    def qfens(self) -> list[str]:
        """In standard form. Every row must have a state by now."""
        typed, given = self._entries
        if typed or not given:
            return qfens_of(self.states)
        texts = given.copy()  # The user's own strings are quicker than new ones.
        for row in self.doubtful_rows:
            texts[row] = write_qfen(int(self.states[row]))
        return list(map(str.strip, texts))

    def contradictions(self) -> dict[int, GameError]:
        """By row: where a data frame's `rules` or `to_move` is wrong. Every row must have a state by now."""
        return contradictions_in(self._positions, self.states, self._rules)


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
