"""An opponent's remarks on a game. They follow from the moves alone, so a server keeps no state."""

import tomllib
from collections.abc import Iterator
from importlib.resources import files

from msgspec import Struct

from ...game import Game
from ...game.record import GameLike, as_game
from ...lookup import Tablebase
from ...runtime.errors import quoted
from ..dice import Dice
from ..errors import UnknownPersonalityError
from ..seats import side_of
from .events import JUDGED_EVENTS, Event, EventName, judged_events, visible_events
from .review import ReviewedMove, reviewed_moves

PERSONALITIES: dict[str, dict[str, list[str]]] = tomllib.loads(
    (files(__package__) / "personalities.toml").read_text("utf-8")
)
"""[personality][event]: the lines for it."""


WON_THROUGHOUT = "i_won_throughout"
"""These lines are for the event "i_won", if the other player never had a win."""

_MOVE_COUNTS = "no moves", "one move", "two moves", "three moves", "four moves", "five moves", "six moves"


class _Remark(Struct, gc=False):
    """One of an event's `lines`. `chosen_by` has the state after each use of the event, and this use last."""

    lines: list[str]
    event: Event
    chosen_by: tuple[int, ...]

    def text(self) -> str:
        unused, event = self.lines.copy(), self.event
        for state in self.chosen_by:
            line = unused.pop(Dice(0, state).below(len(unused)))
        return line.format(move=event.move, better=event.better, moves=_MOVE_COUNTS[event.winners_moves])


def _events(game: Game, reviewed: list[ReviewedMove], turn: int) -> Iterator[Event]:
    if reviewed:
        yield from judged_events(reviewed, turn)
    yield from visible_events(game, turn)


def _last_word(
    game: Game, reviewed: list[ReviewedMove], lines: dict[str, list[str]], side: int
) -> _Remark | None:
    ending = Event("you_won" if game.position.side_to_move == side else "i_won", str(game.last_move))
    choices = lines.get(ending.name)
    if ending.name == "i_won" and WON_THROUGHOUT in lines and game.start.ply == 0:
        has_turned = any(move.grade == "blunder" for move in reviewed)
        choices = choices if has_turned else lines[WON_THROUGHOUT]
    return _Remark(choices, ending, game.states[-1:]) if choices else None


def _remarks(table: Tablebase, game: Game, personality: str, seat: object) -> list[_Remark | None]:
    side = side_of(seat, game.start.players)
    if personality not in PERSONALITIES:
        raise UnknownPersonalityError(
            f"there is no personality {quoted(personality)}; choose from {', '.join(PERSONALITIES)}"
        )
    lines = PERSONALITIES[personality]
    needs_the_table = WON_THROUGHOUT in lines or not JUDGED_EVENTS.isdisjoint(lines)
    reviewed = reviewed_moves(table, game) if needs_the_table else []
    has_ended = bool(game.moves) and game.position.is_over
    remarks: list[_Remark | None] = [None] * len(game.moves)
    uses: dict[str, tuple[int, ...]] = {}
    first_own_turn = (side - game.start.side_to_move) % 2
    for turn in range(first_own_turn, len(game.moves) - has_ended, 2):
        for event in _events(game, reviewed, turn):
            earlier = uses.get(event.name, ())
            if len(earlier) < len(lines.get(event.name, ())):
                uses[event.name] = *earlier, game.states[turn + 1]
                remarks[turn] = _Remark(lines[event.name], event, uses[event.name])
                break
    if has_ended:
        remarks[-1] = _last_word(game, reviewed, lines, side)
    return remarks


def commentary(table: Tablebase, game: GameLike, personality: str, seat: object) -> list[str | None]:
    """Return one entry for each move: what the player in `seat` says after that move, or None.

    The player speaks after its own moves and at the end, and uses no line twice. `game` is a `Game` or a list
    of moves. `seat` is 0 or 1, a board's colour or a grid's label. Raises `UnknownPersonalityError` or
    `SeatError`.
    """
    record = as_game(game, table.rules)
    return [remark.text() if remark else None for remark in _remarks(table, record, personality, seat)]


def latest_remark(
    table: Tablebase, game: Game, personality: str, seat: object
) -> tuple[str, EventName] | tuple[None, None]:
    """Return the last entry of `commentary`, and its event."""
    remarks = _remarks(table, game, personality, seat)
    if remarks and remarks[-1]:
        return remarks[-1].text(), remarks[-1].event.name
    return None, None
