"""What a row of a user's table may claim beside its position: its `rules`, and who is `to_move`."""

from collections.abc import Container, Sequence

from ...constants import RULES, Rules
from ..errors import GameError, IllegalPositionError, RulesError
from ..players import COLOURS, side_to_move_in

CLAIMS = "rules", "to_move", "board"
"""The columns that `contradiction` takes, in its order."""


def makes_claims(names: Container[str]) -> bool:
    """Whether rows with these lower-case column names must be checked. Most tables have no such column."""
    return "rules" in names or ("qfen" in names and "to_move" in names)


def repeated_name(names: Sequence[str], key: str) -> str | None:
    """A name that we read and that is among these lower-case names twice, so that a row is ambiguous."""
    for name in key, "qfen", "board", "to_move", "rules":
        if names.count(name) > 1:
            return name
    return None


def wrong_rules(claimed: object, rules: Rules | None) -> RulesError | None:
    name = str(claimed).strip().lower().replace("_", "-").replace(" ", "-")
    if rules is None or name not in RULES or name == rules:
        return None
    return RulesError(
        f"the row's rules are {name}, but the table's are {rules}; use the other table, with "
        f"--rules {name} or rules={name!r}"
    )


def names_the_other_side(to_move: object, side_to_move: int) -> bool:
    """Whether `to_move` is the letter case of the player who is not to move in a QFEN."""
    return str(to_move).strip().lower() == COLOURS[1 - side_to_move]


def _wrong_turn(qfen: str, to_move: object, board: object) -> IllegalPositionError | None:
    if not names_the_other_side(to_move, side_to_move_in(qfen)):
        return None
    colour = COLOURS[1 - side_to_move_in(qfen)]
    # The colour is right after all if it belongs to a board on which lower case started.
    if str(board).replace("/", "") == qfen.swapcase().replace("/", ""):
        return None
    return IllegalPositionError(
        f"to_move is {colour}, but in a QFEN upper case moved first, so it is not {colour} case's turn in "
        f"{qfen}; if case is only colour, give it as a board"
    )


def contradiction(
    rules: Rules | None, qfen: str | None, claimed_rules: object, to_move: object, board: object
) -> GameError | None:
    """The error for a row that names other `rules`, or the wrong turn for its `qfen`.

    The last three arguments are the row's cells, or None. Any other text in those cells is ignored.
    """
    if error := wrong_rules(claimed_rules, rules):
        return error
    return _wrong_turn(qfen, to_move, board) if qfen and to_move is not None else None
