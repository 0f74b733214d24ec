"""What a row of a user's table may claim beside its position: its `rules`, and who is `to_move`."""

from collections.abc import Container, Mapping

from ..constants import RULES, Rules
from .errors import GameError, IllegalPositionError, RulesError
from .players import COLOURS


def claims_among(names: Container[str]) -> list[str]:
    """Those of some lower-case column names that `contradiction` must read. Most tables have none."""
    claims = ["rules"]
    if "qfen" in names and "to_move" in names:
        claims += ["to_move", "board"]
    return [claim for claim in claims if claim in names]


def contradiction(claims: Mapping[str, object], qfen: str | None, rules: Rules | None) -> GameError | None:
    """The error for a row that names the other game, or the wrong turn for its QFEN.

    Any other text in those cells is ignored. So is a `to_move` that belongs to a `board` of the same
    position.
    """
    if rules and "rules" in claims:
        named = str(claims["rules"]).strip().lower().replace("_", "-").replace(" ", "-")
        if named in RULES and named != rules:
            return RulesError(
                f"the row's rules are {named}, but the table's are {rules}; use the other table, with "
                f"--rules {named} or rules={named!r}"
            )
    if qfen and "to_move" in claims:
        to_move, waiting = str(claims["to_move"]).strip().lower(), COLOURS[1 - qfen.count(".") % 2]
        board = str(claims.get("board"))
        if to_move == waiting and board.replace("/", "") != qfen.swapcase().replace("/", ""):
            return IllegalPositionError(
                f"to_move is {to_move}, but in a QFEN upper case moved first, so it is not {to_move} case's "
                f"turn in {qfen}; if case is only colour, give it as a board"
            )
    return None
