"""Names for the enums in /openapi.json.

A generator of clients makes a new type for each enum that has no name, and those types do not fit each other.
"""

from typing import Any, get_args

from ..constants import RULES
from ..game.kernels.distance import Outcome
from ..game.players import COLOURS
from ..game.position import Status
from ..play import ENGINES
from ..play.coaching.events import EventName
from ..play.coaching.remarks import PERSONALITIES
from ..play.coaching.review import Grade, Mistake
from ..play.opponents.engines import Certainty
from .bodies import ERROR_CODES
from .inputs import SEATS

Json = dict[str, Any]

_VALUES = {
    "Rules": RULES,
    "Outcome": get_args(Outcome),
    "Colour": COLOURS,
    "GameStatus": get_args(Status),
    "EngineKind": tuple(ENGINES),
    "Certainty": get_args(Certainty),
    "Personality": tuple(PERSONALITIES),
    "Seat": SEATS,
    "RemarkEvent": get_args(EventName),
    "Grade": get_args(Grade),
    "Mistake": get_args(Mistake),
    "ErrorCode": ERROR_CODES,
}
_NAMES = {frozenset(values): name for name, values in _VALUES.items()}

NAMED_ENUMS = {name: {"type": "string", "enum": list(values)} for name, values in _VALUES.items()}

# Go has one namespace for the constants of all enums, and UPPER and LOWER are already Colour's.
NAMED_ENUMS["Seat"]["x-enum-varnames"] = ["SEAT_FIRST", "SEAT_SECOND", "SEAT_UPPER", "SEAT_LOWER"]


def reference_to(name: str) -> Json:
    return {"$ref": f"#/components/schemas/{name}"}


def _named(schema: Json) -> Json:
    name = _NAMES.get(frozenset(schema["enum"]) - {None})
    if name is None:
        return schema | {"type": "string"}
    if None in schema["enum"]:
        return {"anyOf": [reference_to(name), {"type": "null"}]}
    return reference_to(name) | {key: schema[key] for key in schema if key == "description"}


def with_named_enums(part: Any) -> Any:
    """A part of the description, in which each enum that has a name is a reference to it."""
    if isinstance(part, list):
        return list(map(with_named_enums, part))
    if not isinstance(part, dict):
        return part
    if "enum" in part:
        return _named(part)
    return {key: with_named_enums(value) for key, value in part.items()}
