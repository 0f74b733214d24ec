"""The audit of a strategy against every reply."""

import itertools

import numpy as np
import pytest
from support import MIRROR_GAME, built_in_agent

from quantik_tablebase.game import Game, Position
from quantik_tablebase.play import (
    AgentError,
    SeatError,
    audit_strategy,
    card,
)
from quantik_tablebase.play.coaching.mirroring import mirror

pytestmark = pytest.mark.usefixtures("table_path")


def test_the_audit_refutes_mirror_where_its_repair_differs(table):
    # The manual's examples prove the repair and the card.
    assert str(audit_strategy("mirror", 1, table=table).refutation) == MIRROR_GAME
    repaired = built_in_agent(table, "mirror-repaired")
    for moves, answer in ("Aa1", "Bb2"), ("Aa1 Bb2 Cc1 Dd2 Aa2", "Bc2"):
        assert str(repaired(Game(moves).position, Game(moves).last_move)) == answer


@pytest.mark.parametrize(("seat", "length"), [(0, 6), (1, 5)])
def test_the_audit_finds_a_shortest_loss_in_either_seat(seat, length):
    # It plays both its cubes first, so as first player it cannot lose to a zone in 4.
    def last_legal(position, last_move):
        return position.legal_moves()[-1]

    game = audit_strategy(last_legal, seat).refutation
    assert (len(game.moves), game.position.is_over) == (length, True)
    assert all(game.moves[turn] == last_legal(game.positions[turn], None) for turn in range(seat, length, 2))


def test_an_audit_asks_about_every_position_that_a_plain_search_reaches():
    asked = set()

    def recording(position, last_move):
        asked.add(position)
        return mirror(position, last_move)

    assert audit_strategy(recording, 1, rules="no-repeats", recheck=False).proven
    reached, answered = set(), {Position(rules="no-repeats")}
    while answered:
        faced = {(position.play(move), move) for position in answered for move in position.legal_moves()}
        reached.update(position for position, _ in faced)
        answered = {position.play(mirror(position, move)) for position, move in faced}
    assert asked == reached


def test_the_audit_refuses_nonsense(table):
    with pytest.raises(AgentError, match=r"in A[./]+, the agent's move cannot be played: .* a1 is taken"):
        audit_strategy(lambda position, last_move: "Ba1", 1)
    with pytest.raises(SeatError, match="second player only"):
        audit_strategy("mirror", 0, table=table)
    with pytest.raises(SeatError, match="not 2"):
        audit_strategy("perfect", 2, table=table)


def test_an_agent_may_reuse_the_array_that_it_returns():
    answer = np.zeros((), int)

    def reusing(position, last_move):
        answer[()] = position.legal_moves()[0].action_index
        return answer

    assert len(audit_strategy(reusing, 1).refutation.moves) == 5


def test_an_agent_that_wavers_is_not_proven():
    calls = itertools.count()

    def wavering(position, last_move):
        return position.legal_moves()[0] if 64 <= next(calls) < 128 else card(position)

    audit = audit_strategy(wavering, 1)
    game, first, second = audit.wavering
    assert (audit.proven, audit.refutation) == (False, None)
    assert (first, second) == (card(game.position), game.position.legal_moves()[0])
