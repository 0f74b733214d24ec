"""An immutable position that some game reaches."""

from typing import Literal

from .faults import explain_move
from .geometry import PIECES_PER_SHAPE, ZONES, cells_in
from .move import MOVES, Move, MoveLike, moves_in
from .qfen import EMPTY_QFEN, LETTERS, read_qfen, write_qfen
from .rules import NO_BOARD, completed_zones, completing_actions, legal_actions, ply_of, try_action
from .symmetry import canonical

Status = Literal["ongoing", "zone_completed", "no_legal_move"]


class Position:
    """A legal position. Equal boards are equal and hash alike.

    `Position()` is the empty board and `Position("A.../.b../..../....")` reads a QFEN, raising
    `NotationError` or `IllegalPositionError`.
    """

    __slots__ = ("_board",)

    def __init__(self, qfen: str = EMPTY_QFEN) -> None:
        self._board = read_qfen(qfen)

    @property
    def qfen(self) -> str:
        return write_qfen(self._board)

    @property
    def ply(self) -> int:
        """The number of pieces on the board."""
        return ply_of(self._board)

    @property
    def side_to_move(self) -> int:
        """0 for the player who moved first, 1 for the other."""
        return ply_of(self._board) % 2

    @property
    def is_over(self) -> bool:
        """Whether the side to move has lost."""
        return not legal_actions(self._board)

    @property
    def status(self) -> Status:
        if legal_actions(self._board):
            return "ongoing"
        return "zone_completed" if completed_zones(self._board) else "no_legal_move"

    def completed_zones(self) -> list[list[int]]:
        """The cells of each zone that holds all four shapes."""
        zones = completed_zones(self._board)
        return [cells_in(cells) for bit, cells in enumerate(ZONES.values()) if zones >> bit & 1]

    def remaining_pieces(self) -> str:
        """The QFEN letters of the pieces that are not yet on the board, such as "ABBCCDDaabccdd"."""
        qfen = self.qfen
        return "".join([letter * (PIECES_PER_SHAPE - qfen.count(letter)) for letter in LETTERS])

    def legal_moves(self) -> list[Move]:
        """By action index. Empty when the game is over."""
        return moves_in(legal_actions(self._board))

    def completing_moves(self) -> list[Move]:
        """The legal moves that complete a zone, by action index."""
        return moves_in(completing_actions(self._board))

    def play(self, move: MoveLike) -> "Position":
        """The position after a move. Raises `NotationError` or `IllegalMoveError`."""
        action = (move if isinstance(move, Move) else Move.parse(move)).action_index
        board = try_action(self._board, action)
        if board == NO_BOARD:
            raise explain_move(self._board, MOVES[action])
        return position_at(board)

    def canonical(self) -> "Position":
        """The one position that stands for this one and all its images under the 3,072 symmetries."""
        return position_at(canonical(self._board))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Position) and self._board == other._board

    def __hash__(self) -> int:
        return hash(self._board)

    def __str__(self) -> str:
        return self.qfen

    def __repr__(self) -> str:
        return f"Position({self.qfen!r})"

    def __reduce__(self) -> tuple[type["Position"], tuple[str]]:
        return Position, (self.qfen,)


PositionLike = Position | str


def position_at(board: int) -> Position:
    """Wrap a board that came from the kernels."""
    position = object.__new__(Position)
    position._board = board
    return position


def board_at(position: PositionLike) -> int:
    """The kernels' board for a position or a QFEN."""
    return position._board if isinstance(position, Position) else read_qfen(position)


def as_position(position: PositionLike) -> Position:
    return position if isinstance(position, Position) else Position(position)
