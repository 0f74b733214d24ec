"""NumPy's integers wrap, so each entrance must turn them into plain ones."""

import msgspec
import numpy as np
import pytest
from support import EMPTY, cases

from quantik_tablebase import Game, Move, Position, play
from quantik_tablebase.lookup import export_training_data
from quantik_tablebase.lookup.scan import positions_at_distance, select_positions

USES = {
    "Move": lambda table, n: (Game([Move(n(63))]).position, repr(Move(n(63)).cell)),
    "moves": lambda table, n: Game([n(63), n(16)]).play(n(33)),
    "grid": lambda table, n: Position.from_grid([(n(1), n(3)), *[None] * 15], n(0)),
    "puzzle": lambda table, n: msgspec.json.encode(play.find_puzzle(table, n(9), n(100))),
    "select": lambda table, n: select_positions(table, [n(9)], [n(7)]).tolist(),
    "scan": lambda table, n: list(positions_at_distance(table, n(11), 0.5)),
    "engine": lambda table, n: play.get_engine("elo-900").choose(table, EMPTY, n(100)),
    "seat": lambda table, n: play.commentary(table, Game("Aa1 Bd4 Ab2"), "coach", n(1)),
    "audit": lambda table, n: play.audit_strategy("elo-400", n(1), table=table, seed=n(100)),
}


@pytest.mark.parametrize("kind", [np.uint8, np.int8, np.uint64])
@cases("use", USES)
def test_numpy_integers_work_wherever_an_int_does(table, use, kind):
    assert use(table, kind) == use(table, int)


def test_numpy_integers_in_a_grade_and_an_export(no_repeats, tmp_path):
    table = no_repeats

    def results(n):
        rows = export_training_data(table, tmp_path / "data.npz", plies=n(9), per_ply=n(200), seed=n(200))
        return rows, play.grade_agent(table, "elo-900", seed=n(200), budget=n(250), timeout=n(9))

    assert results(np.uint8) == results(int)
