"""Words for what the rules refuse. The kernels decide that something is illegal; this finds out why."""

from collections.abc import Sequence
from functools import reduce
from itertools import combinations
from operator import or_

from .errors import IllegalMoveError, IllegalPositionError
from .kernels.geometry import CELL_NAMES, PIECES_PER_SHAPE, SHAPE_NAMES, SHAPES, ZONES, cells_in
from .kernels.layers import CELLS, CELLS_IN_ANY, CELLS_IN_EVERY, IS_ALLOWED, OWN_CELLS
from .kernels.rules import completed_zones, layer_of, legal_actions, pack, piece_count, unpack
from .move import Move
from .players import BY_TURN, Players

Fault = tuple[str, int]
"""Words, and the cells that they name."""


def _cells(mask: int) -> str:
    return ", ".join(CELL_NAMES[cell] for cell in cells_in(mask))


def _shape(shape: int) -> str:
    return f"{SHAPE_NAMES[shape]} ({SHAPES[shape]})"


def _shared_zone(cells: int, other_cells: int) -> tuple[str, int] | None:
    return next(((name, zone) for name, zone in ZONES.items() if zone & cells and zone & other_cells), None)


def _overlap(masks: Sequence[int]) -> Fault | None:
    shared = reduce(or_, (one & other for one, other in combinations(masks, 2)))
    return (f"more than one piece is on {_cells(shared)}", shared) if shared else None


def _turn_order(masks: Sequence[int], players: Players, to_move: int | None) -> Fault | None:
    first, second = sum(masks[:4]), sum(masks[4:])
    lead = first.bit_count() - second.bit_count()
    if lead in ((0, 1) if to_move is None else (to_move,)):
        return None
    first_has, second_has = (
        f"{own.bit_count()} ({_cells(own)})" if own else "none" for own in (first, second)
    )
    if to_move is None:
        return (
            f"the piece counts break the turn order: the first player has {first_has} and the second "
            f"{second_has}, but the first must have as many as the second or one more"
        ), first | second
    counts = f"{players.name(0)} has {first_has} and {players.name(1)} has {second_has}"
    if lead == 1:
        return (
            f"the piece counts say that {players.name(1)} is to move, not {players.name(0)}: {counts}",
            first | second,
        )
    return (
        f"the piece counts break the turn order: {counts}, but they can differ by one at most",
        first | second,
    )


def _third_piece(masks: Sequence[int], players: Players) -> Fault | None:
    for piece, cells in enumerate(masks):
        if cells.bit_count() > PIECES_PER_SHAPE:
            side, shape = divmod(piece, 4)
            return (
                f"{players.name(side)} has a third {_shape(shape)}: {_cells(cells)}; each has only two",
                cells,
            )
    return None


def _repeat(masks: Sequence[int], players: Players, rules: int) -> Fault | None:
    for piece, cells in enumerate(masks):
        if not IS_ALLOWED[rules, layer_of(cells, 0)]:
            name = next(name for name, zone in ZONES.items() if zone & cells == cells)
            twice = f"{players.name(piece >> 2)} has a {_shape(piece & 3)} twice in {name} ({_cells(cells)})"
            return f"shape clash: {twice}, which the no-repeats rules forbid", cells
    return None


def _shape_clash(masks: Sequence[int]) -> Fault | None:
    for shape, (first, second) in enumerate(zip(masks[:4], masks[4:], strict=True)):
        if shared := _shared_zone(first, second):
            name, zone = shared
            cells = zone & (first | second)
            return f"shape clash: both players have a {_shape(shape)} in {name} ({_cells(cells)})", cells
    return None


def _play_after_end(masks: Sequence[int], players: Players) -> Fault:
    zones = completed_zones(pack(*map(layer_of, masks[:4], masks[4:])))
    complete = " and ".join(
        f"{name} ({_cells(cells)})" for bit, (name, cells) in enumerate(ZONES.items()) if zones >> bit & 1
    )
    last_mover = players.name(1 - sum(masks).bit_count() % 2)
    reason = f"{last_mover}, who moved last," if CELLS_IN_EVERY[zones] else "one move"
    words = f"play went on after the end of the game: {reason} cannot have completed {complete}"
    return words, int(CELLS_IN_ANY[zones])


def explain_position(
    masks: Sequence[int], rules: int, players: Players = BY_TURN, to_move: int | None = None
) -> IllegalPositionError:
    """The error for a row of a board array that the rules have refused, or whose side `to_move` is wrong."""
    words, cells = (
        _overlap(masks)
        or _third_piece(masks, players)
        or _turn_order(masks, players, to_move)
        or _shape_clash(masks)
        or _repeat(masks, players, rules)
        or _play_after_end(masks, players)
    )
    return IllegalPositionError(words, cells_in(cells))


def explain_move(state: int, move: Move, players: Players) -> IllegalMoveError:
    """The error for a move that the rules have refused."""
    side = piece_count(state) % 2
    layers = unpack(state)
    own, opponents = (int(OWN_CELLS[layers[move.shape], owner]) for owner in (side, 1 - side))
    target = 1 << move.cell
    if not legal_actions(state):
        reason, cells = "the game is already over", 0
    elif any(CELLS[layer] & target for layer in layers):
        reason, cells = f"{_cells(target)} is taken", target
    elif shared := _shared_zone(target, opponents):
        name, zone = shared
        cells = zone & opponents
        reason = f"the opponent has a {_shape(move.shape)} in {name}, on {_cells(cells)}"
    elif own.bit_count() < PIECES_PER_SHAPE and (shared := _shared_zone(target, own)):
        reason = f"{players.name(side)} has a {_shape(move.shape)} in {shared[0]} already, on {_cells(own)}"
        reason, cells = f"{reason}, and the no-repeats rules forbid another", own
    else:
        reason, cells = (
            f"{players.name(side)} has no {_shape(move.shape)} left, having played {_cells(own)}",
            own,
        )
    return IllegalMoveError(f"{move} is illegal: {reason}", cells_in(cells) or None)
