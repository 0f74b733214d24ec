"""The two players of a position, in the terms in which the caller gave it."""

from typing import Any, Literal, NamedTuple

from ..runtime.errors import quoted
from .kernels.geometry import SIDE_NAMES

Colour = Literal["upper", "lower"]

COLOURS: tuple[Colour, Colour] = "upper", "lower"


class Players(NamedTuple):
    """`labels` has the player who moved first, and then the other player.

    A board's labels are its colours, and a grid's labels are the caller's own. A label is None where the
    caller gave none: in a QFEN, or for a grid's opponent who has no piece on it yet.
    """

    spelling: Literal["qfen", "board", "grid"]
    labels: tuple[Any, Any]

    def name(self, side: int) -> str:
        """What a message calls the player on side 0 or 1."""
        label = self.labels[side]
        if self.spelling == "qfen":
            return f"the {SIDE_NAMES[side]}"
        if self.spelling == "board":
            return f"{label} case"
        return "the opponent" if label is None else f"player {quoted(label)}"

    @property
    def lower_started(self) -> bool:
        """Whether the caller's board is the QFEN with its letter cases swapped."""
        return self == LOWER_FIRST


BY_TURN = Players("qfen", (None, None))
UPPER_FIRST = Players("board", COLOURS)
LOWER_FIRST = Players("board", ("lower", "upper"))


def side_to_move_in(qfen: str) -> int:
    """For a QFEN or a board in standard form. The first player is to move if the empty cells are even."""
    return qfen.count(".") % 2


def winner_of(to_move: str, plies: int) -> Colour:
    """The colour that has won, or that wins with perfect play."""
    mover_wins = plies % 2 == 1
    return "upper" if (to_move == "upper") == mover_wins else "lower"


def fields_by_colour(players: Players, qfen: str, plies: int) -> dict[str, Any]:
    """The `board`, `to_move` and `winner` that an answer gains if its question was a board by colour."""
    if players.spelling != "board":
        return {}
    to_move = players.labels[side_to_move_in(qfen)]
    board = qfen.swapcase() if players.lower_started else qfen
    return {"board": board, "to_move": to_move, "winner": winner_of(to_move, plies)}
