"""The JSON that only the API answers with. Docstrings here become descriptions in /openapi.json."""

from typing import Annotated

from msgspec import UNSET, Meta, Struct, UnsetType

from ..constants import Rules
from ..game.kernels.distance import Outcome
from ..game.players import Colour
from ..game.position import Status
from ..play.coaching.events import EventName
from ..play.opponents.engines import Certainty, EngineKind

ERROR_CODES = (
    "bad_notation",
    "bad_request",
    "unknown_personality",
    "not_found",
    "unknown_engine",
    "method_not_allowed",
    "request_timeout",
    "too_large",
    "illegal_position",
    "illegal_move",
    "game_over",
    "position_mismatch",
    "no_puzzle",
    "bad_seat",
    "rules_not_served",
    "internal_error",
    "service_unavailable",
)

ErrorCode = Annotated[str, Meta(extra_json_schema={"enum": list(ERROR_CODES)})]


class ChosenMove(Struct, kw_only=True, gc=False):
    """An engine's move, its value for the engine, and the position after it.

    `shape`, `row` and `column` each run from 0 to 3. `board`, `to_move` and `winner` are present if the
    question had a `board`. `remark` and its `event` are present if the question had a `personality`. They are
    null if that personality says nothing.
    """

    move: str
    action_index: int
    outcome: Outcome
    plies: int
    qfen: str
    board: str | UnsetType = UNSET
    to_move: Colour | UnsetType = UNSET
    winner: Colour | UnsetType = UNSET
    status: Status
    zones: list[list[int]]
    shape: int
    row: int
    column: int
    remark: str | UnsetType | None = UNSET
    event: EventName | UnsetType | None = UNSET
    rules: Rules


class BatchResult(Struct):
    """An entry's `qfen`, or its `board` and `to_move`, with either its value or its `error`.

    A value has `outcome` and `plies`. It has `winner` for a board, and `best_moves` if they were asked for.
    An error has a `code`, and may have `cells`. In an error, `to_move` is as it was sent.
    """

    # The library has four kinds of label, but generated clients cannot tell them apart.
    qfen: str | UnsetType = UNSET
    board: str | UnsetType = UNSET
    to_move: str | UnsetType = UNSET
    outcome: Outcome | UnsetType = UNSET
    plies: int | UnsetType = UNSET
    winner: Colour | UnsetType = UNSET
    best_moves: list[str] | UnsetType = UNSET
    error: str | UnsetType = UNSET
    code: ErrorCode | UnsetType = UNSET
    cells: list[int] | UnsetType = UNSET


class BatchBody(Struct):
    """One result per entry, in order."""

    results: list[BatchResult]
    rules: Rules


class EngineBody(Struct):
    """An opponent. Ratings are anchored on random play at 400, not on people, and null under no-repeats."""

    kind: EngineKind
    description: str
    certainty: Certainty
    rating: int | None


class RemarkBody(Struct):
    """What the personality says after the last move, and the `event` that it speaks of. Both may be null."""

    remark: str | None
    event: EventName | None
    rules: Rules


class HealthBody(Struct):
    """`served_rules` lists the games that the server answers. `rules` is the game of this question."""

    status: str
    version: str
    rules: Rules
    served_rules: list[Rules]


class ErrorBody(Struct):
    """What is wrong. `error` is for people, and `code` is for programs.

    `cells` has the indices of any cells at fault. For a list of moves, `move_number` is the number of the bad
    move, counted from 1, and `played` has the moves before it.
    """

    error: str
    code: ErrorCode
    cells: list[int] | UnsetType = UNSET
    move_number: int | UnsetType = UNSET
    played: list[str] | UnsetType = UNSET
