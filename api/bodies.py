"""The JSON that only the API answers with. Docstrings here become descriptions in /openapi.json."""

from typing import Annotated, Any

from msgspec import UNSET, Meta, Struct, UnsetType

from ..lookup import MoveBody
from ..play import Certainty

# msgspec cannot describe a union of structs that have no tag.
_LABEL_OR_REFUSAL = Meta(
    extra_json_schema={"oneOf": [{"$ref": f"#/components/schemas/{name}"} for name in ("Label", "Refusal")]}
)


class ChosenMove(MoveBody):
    """An engine's move. `shape`, `row` and `column` run from 0 to 3: A to D, from the top, from the left.

    `remark` is present if a personality was asked for, and null if it is silent.
    """

    shape: int
    row: int
    column: int
    remark: str | UnsetType | None = UNSET


class BatchBody(Struct):
    """One result per QFEN, in order."""

    results: list[Annotated[Any, _LABEL_OR_REFUSAL]]


class EngineBody(Struct):
    """An opponent. Ratings are anchored on random play at 400, not on human ratings."""

    kind: str
    description: str
    certainty: Certainty
    rating: int | None


class RemarkBody(Struct):
    """What the personality says after the last move, or null if it is silent."""

    remark: str | None


class HealthBody(Struct):
    """The table is loaded."""

    status: str
    version: str


class ErrorBody(Struct):
    """What is wrong, for people and for programs.

    `cells` are the indices of any cells at fault. For a list of moves, `move_number` is the one that cannot
    be played, from 1, and `played` has those before it.
    """

    error: str
    code: str
    cells: list[int] | UnsetType = UNSET
    move_number: int | UnsetType = UNSET
    played: list[str] | UnsetType = UNSET
