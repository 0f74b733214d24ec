"""The rules and symmetries over boards that are single integers, compiled with Numba."""

from .distance import BEST_FIRST, MAX_DISTANCE, Outcome, better, outcome_of, plies_text
from .geometry import (
    ALL_CELLS,
    BOARD_SYMMETRIES,
    CELL_NAMES,
    PIECES_PER_SHAPE,
    SHAPE_NAMES,
    SHAPES,
    SIDE_NAMES,
    ZONES,
    cells_in,
)
from .layers import (
    CELLS,
    CELLS_IN_ANY,
    CELLS_IN_EVERY,
    EMPTY_LAYER,
    IMAGE,
    LAYER_COUNT,
    LEAD,
    LEADER,
    OWN_CELLS,
)
from .many import legal_action_sets, plies_of, try_actions
from .rules import (
    ACTION_COUNT,
    EMPTY_BOARD,
    MAX_PLY,
    NO_BOARD,
    Boards,
    board_after,
    board_of,
    completed_zones,
    completing_actions,
    is_reachable,
    layer_of,
    legal_actions,
    list_actions,
    pack,
    ply_of,
    take_action,
    try_action,
    unpack,
)
from .symmetry import canonical, transformed
