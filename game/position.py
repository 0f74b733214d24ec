"""An immutable position that some game reaches."""

from typing import Any, Literal, cast

from ..constants import RULES, Rules
from .errors import NotationError, RulesError, SpellingError
from .faults import explain_move
from .kernels.geometry import ZONES, cells_in
from .kernels.rules import (
    NO_STATE,
    RULES_SHIFT,
    completed_zones,
    completing_actions,
    legal_actions,
    piece_count,
    try_action,
)
from .kernels.symmetry import canonical
from .move import MOVES, Move, MoveLike, moves_in
from .notation.arrays import BoardArray, read_board_row
from .notation.colours import Grid, read_coloured_board, read_grid
from .notation.qfen import EMPTY_QFEN, read_qfen, remaining_pieces, write_qfen
from .pictures.picture import Marks, Values, draw_board, read_values
from .players import BY_TURN, COLOURS, Colour, Players
from .rules import RULES_NUMBER

Status = Literal["ongoing", "zone_completed", "no_legal_move"]


class Position:
    """An immutable legal position. Two positions are equal if they have the same pieces and the same rules.

    `Position()` is the empty board. `Position("A.../.b../..../....")` reads a QFEN, in which upper case is
    the player who moved first. If your players have fixed colours, use `from_grid` or `from_board`. The
    default `rules` are "standard". Raises `NotationError` or `IllegalPositionError`.
    """

    __slots__ = ("_players", "_state")

    def __init__(self, qfen: "PositionLike" = EMPTY_QFEN, rules: Rules | None = None) -> None:
        self._state = state_of(qfen, rules)
        self._players: Players = qfen._players if isinstance(qfen, Position) else BY_TURN

    @staticmethod
    def from_grid(grid: Grid, to_move: object, rules: Rules = "standard") -> "Position":
        """Read a game's own grid, in which either player may have moved first.

        The grid is 4 rows of 4 cells, or 16 cells. A cell is None or `(player, shape)`. The players are any
        two labels, and `to_move` is one of them. A shape is 0-3 or A-D. Raises `NotationError` or
        `IllegalPositionError`, and the message uses your labels.
        """
        return position_at(*read_grid(grid, to_move, RULES_NUMBER[rules]))

    @staticmethod
    def from_board(board: str, to_move: Colour, rules: Rules = "standard") -> "Position":
        """Read a board by colour: 16 cells that are written like a QFEN, with or without the slashes.

        Letter case shows only the colour, and `to_move` is "upper" or "lower". Raises `NotationError` or
        `IllegalPositionError`.
        """
        return position_at(*read_coloured_board(board, to_move, RULES_NUMBER[rules]))

    @property
    def rules(self) -> Rules:
        """The rules of this position: "standard" or "no-repeats"."""
        return RULES[self._state >> RULES_SHIFT]

    @property
    def players(self) -> Players:
        """Who moved first and who second, in the caller's own colours or labels."""
        return self._players

    @property
    def qfen(self) -> str:
        """The position as a QFEN, in which upper case is the player who moved first."""
        return write_qfen(self._state)

    @property
    def board(self) -> str:
        """The position as a board by colour. It keeps the colours that `from_board` was given."""
        return self.qfen.swapcase() if self._players.lower_started else self.qfen

    @property
    def to_move(self) -> Colour:
        """The colour to move on `board`: "upper" or "lower"."""
        return COLOURS[self.side_to_move ^ self._players.lower_started]

    @property
    def ply(self) -> int:
        """The number of pieces on the board."""
        return piece_count(self._state)

    @property
    def side_to_move(self) -> int:
        """0 if the player who moved first is to move, and 1 if the other player is."""
        return piece_count(self._state) % 2

    @property
    def is_over(self) -> bool:
        """Whether the game is over. The player to move has then lost."""
        return not legal_actions(self._state)

    @property
    def status(self) -> Status:
        """How the game ended, "zone_completed" or "no_legal_move", or else "ongoing"."""
        if legal_actions(self._state):
            return "ongoing"
        return "zone_completed" if completed_zones(self._state) else "no_legal_move"

    def completed_zones(self) -> list[list[int]]:
        """Return the cell indices of each zone that holds all four shapes."""
        zones = completed_zones(self._state)
        return [cells_in(cells) for bit, cells in enumerate(ZONES.values()) if zones >> bit & 1]

    def remaining_pieces(self) -> str:
        """Return the letters of the unplayed pieces, such as "ABBCCDDaabccdd", in the colours of `board`."""
        return remaining_pieces(self.board)

    def legal_moves(self) -> list[Move]:
        """Return the legal moves in the order of their action indices. A finished game has none."""
        return moves_in(legal_actions(self._state))

    def completing_moves(self) -> list[Move]:
        """Return the legal moves that complete a zone."""
        return moves_in(completing_actions(self._state))

    def play(self, move: MoveLike) -> "Position":
        """Return the position after a move. Raises `NotationError` or `IllegalMoveError`."""
        action = (move if isinstance(move, Move) else Move.parse(move)).action_index
        state = try_action(self._state, action)
        if state == NO_STATE:
            raise explain_move(self._state, MOVES[action], self._players)
        return position_at(state, self._players)

    def canonical(self) -> "Position":
        """Return the one position that stands for this position and all that are symmetric to it."""
        return position_at(canonical(self._state))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Position) and self._state == other._state

    def __hash__(self) -> int:
        return hash(self._state)

    def __str__(self) -> str:
        return self.qfen

    def __repr__(self) -> str:
        if self.rules == "standard":
            return f"Position({self.qfen!r})"
        return f"Position({self.qfen!r}, rules={self.rules!r})"

    def diagram(self) -> str:
        """Return a picture of the board as lines of text."""
        rows = [
            "{}  {} {} | {} {}".format(number, *row) for number, row in enumerate(self.board.split("/"), 1)
        ]
        return "\n".join(["   a b   c d", *rows[:2], "   ----+----", *rows[2:]])

    def svg(self, marks: Marks = (), values: Values = ()) -> str:
        """Return a picture of the board as SVG. `marks` are moves to show, each on an empty cell.

        With `values=table.moves(position)`, each cell shows its best shape and that move's result. Raises
        `NotationError` or `IllegalMoveError` for a bad mark, or for values of another position.
        """
        return picture_of(self, None, marks, values)

    def _repr_svg_(self) -> str:
        """For notebooks."""
        return self.svg()

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        """For IPython in a terminal. Within a list, a position stays on one line."""
        printer.text(repr(self) if len(printer.stack) > 1 else f"{self!r}\n\n{self.diagram()}")

    def __reduce__(self) -> tuple[Any, ...]:
        return Position, (self.qfen, self.rules), (None, {"_players": self._players})


PositionLike = Position | str | BoardArray
"""A `Position`, a QFEN or one row of a board array."""


def picture_of(position: Position, last_move: Move | None, marks: Marks, values: Values) -> str:
    zones, valued_moves = position.completed_zones(), read_values(values)
    for valued in valued_moves:
        # The values of a mainline, or of another position, nearly always fail this test.
        if position.play(valued.move).is_over != (valued.plies == 1):
            raise NotationError(
                f"{valued.move} cannot have {valued.plies} as its plies here, because plies is 1 exactly "
                "when a move ends the game; give this position's values, as from table.moves(position)"
            )
    return draw_board(
        position.board, position.to_move, position.is_over, zones, last_move, marks, valued_moves
    )


def position_at(state: int, players: Players = BY_TURN) -> Position:
    """Wrap a state that came from the kernels."""
    position = object.__new__(Position)
    position._state = state
    position._players = players
    return position


def state_of(position: PositionLike, rules: Rules | None = None) -> int:
    """The kernels' state for a position in any form, read under `rules`. A `Position` must have them."""
    if isinstance(position, str):
        return read_qfen(position, RULES_NUMBER[rules])
    if not isinstance(position, Position):
        if isinstance(getattr(position, "position", None), Position):
            raise NotationError("a game is not a position; pass game.position")
        return read_board_row(position, RULES_NUMBER[rules])
    if rules and position._state >> RULES_SHIFT != RULES_NUMBER[rules]:
        raise RulesError(
            f"{position} was made under the {position.rules} rules, but the {rules} rules apply here; "
            f"make it with rules={rules!r}"
        )
    return position._state


def position_from(qfen: str | None, board: str | None, to_move: str | None, rules: Rules) -> Position:
    """The position that a request or a command line spells: a QFEN, a board by colour, or the empty board.

    Raises `SpellingError` if the parts that are given do not belong together.
    """
    if board is None:
        if to_move is not None:
            raise SpellingError("`to_move` goes with `board`; in a `qfen`, upper case moved first")
        return Position(EMPTY_QFEN if qfen is None else qfen, rules)
    if qfen is not None:
        raise SpellingError("give either `qfen` or `board`, not both")
    if to_move is None:
        raise SpellingError("`board` needs `to_move`, upper or lower, because either colour may have started")
    return Position.from_board(board, cast(Colour, to_move), rules)
