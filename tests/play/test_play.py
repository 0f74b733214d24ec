import random
import re
import typing
from collections import Counter
from types import SimpleNamespace

import pytest
import reference
from support import EMPTY, MIRROR_GAME, ROOT, built_in_agent, run

from quantik_tablebase.game import Game, GameOverError, Position
from quantik_tablebase.game.position import state_of
from quantik_tablebase.play import (
    ENGINES,
    AgentError,
    NoPuzzleError,
    SeatError,
    audit_strategy,
    commentary,
    find_puzzle,
    review_game,
)
from quantik_tablebase.play.coaching.events import EventName
from quantik_tablebase.play.coaching.mirroring import mirror
from quantik_tablebase.play.coaching.puzzles import group_count, puzzle_group
from quantik_tablebase.play.coaching.remarks import PERSONALITIES, WON_THROUGHOUT, latest_remark


def play_out(table, first, second, seed):
    game = Game()
    while not game.position.is_over:
        game = game.play(
            ENGINES[(first, second)[game.position.side_to_move]].choose(table, game.position, seed)
        )
    return game


def wins_as_first(table, first, second, games):
    return sum(len(play_out(table, first, second, seed).moves) % 2 for seed in range(games))


def test_the_ladder():
    assert list(ENGINES) == [*(f"elo-{rating}" for rating in range(400, 2600, 100)), "perfect", "trapper"]


@pytest.mark.parametrize("rating", range(400, 2200, 400))
def test_400_points_is_a_large_gap(table, rating):
    weak, strong = f"elo-{rating}", f"elo-{rating + 400}"
    score = (wins_as_first(table, strong, weak, 150) + 150 - wins_as_first(table, weak, strong, 150)) / 300
    assert 0.75 < score < 0.98


def test_perfect_picks_among_all_the_best_moves_by_seed(table):
    choose = ENGINES["perfect"].choose
    picks = [str(choose(table, Game("Aa1").position, seed)) for seed in range(80)]
    assert set(picks) == {"Bb1", "Ba2", "Cb1", "Ca2", "Db1", "Da2"}
    assert picks == [str(choose(table, Game("Aa1").position, seed)) for seed in range(80)]
    assert len({choose(table, EMPTY) for _ in range(50)}) > 1
    with pytest.raises(GameOverError):
        choose(table, Game(MIRROR_GAME).position)


def test_the_trapper_keeps_wins_and_steals_more_than_perfect(table, boards):
    for qfen in map(reference.qfen, boards):
        if (value := table.probe(qfen)).outcome == "win":
            assert ENGINES["trapper"].choose(table, qfen, 0).plies == value.plies
    assert wins_as_first(table, "trapper", "elo-1800", 600) > wins_as_first(table, "perfect", "elo-1800", 600)


def test_review(table):
    review = review_game(table, MIRROR_GAME)
    assert set(review.moves) == set(review_game(table, MIRROR_GAME).moves)  # values, fit for keys
    assert [move.grade for move in review.moves] == [
        "best",
        "slower",
        "slower",
        "slower",
        "best",
        "blunder",
        "best",
    ]
    assert (review.turning_point, review.moves[5].better, review.winner) == (6, "Bc2", 0)
    perfect = review_game(table, Game(table.mainline(EMPTY)))
    assert ({move.grade for move in perfect.moves}, perfect.turning_point, perfect.winner) == (
        {"best"},
        None,
        1,
    )


OWN_MOVES = dict(enumerate(["one move", *(f"{n} moves" for n in ["two", "three", "four", "five", "six"])], 1))


def is_true(table, event, facts, game, seat):
    """Check a remark's claim against the table, without the review that it came from."""
    end, value = game.position, table.probe(game.position)
    subject = seat if event.startswith(("i_", "my_")) else 1 - seat
    is_winning = (value.outcome == "win") == (end.side_to_move == subject)
    if event == WON_THROUGHOUT:
        return (
            end.is_over
            and seat == 1
            and {table.probe(each).outcome for each in game.positions[::2]} == {"loss"}
        )
    if event.endswith("won"):
        return end.is_over and is_winning and facts.get("move") in (None, str(game.last_move))
    if event.endswith("win_in"):
        return is_winning and facts["moves"] == OWN_MOVES[len(table.mainline(end)[::-2])]
    turn = -1 if subject == seat else -2
    played = str(game.moves[turn])
    wins = [str(move) for move in table.moves(game.positions[turn - 1]) if move.outcome == "win"]
    if event.endswith("only_move"):
        return is_winning and wins == [played] == [facts.get("move", played)]
    named_rightly = facts.get("move", played) == played and facts.get("better", wins[0]) in wins
    return not is_winning and played not in wins and named_rightly


@pytest.mark.parametrize("personality", ["coach", "braggart", "stoic"])
def test_remarks_are_true_and_do_not_repeat(table, personality):
    patterns = {
        re.sub(r"\\{(\w+)\\}", r"(?P<\1>\\w+(?: moves?)?)", re.escape(line)): event
        for event, lines in PERSONALITIES[personality].items()
        for line in lines
    }
    rng, heard = random.Random(7), set()
    for seed in range(250):
        game, seat = play_out(table, *rng.choices(list(ENGINES), k=2), seed), seed % 2
        remarks, used = commentary(table, game, personality, seat), []
        assert remarks[-1]
        for count, remark in enumerate(remarks, 1):
            if remark:
                so_far = Game(game.moves[:count])
                ((pattern, match),) = [
                    (line, match) for line in patterns if (match := re.fullmatch(line, remark))
                ]
                assert is_true(table, patterns[pattern], match.groupdict(), so_far, seat), (so_far, remark)
                assert latest_remark(table, so_far, personality, seat) == (
                    remark,
                    patterns[pattern].removesuffix("_throughout"),
                )
                used.append(pattern)
        assert len(used) == len(set(used))
        heard.update(used)
    assert heard == set(patterns)


@pytest.mark.parametrize("personality", ["friendly", "braggart", "stoic"])
def test_only_the_coach_needs_our_notation(personality):
    lines = " ".join(line for lines in PERSONALITIES[personality].values() for line in lines)
    assert not re.search(
        r"{(?!moves})|\b(ply|plies|zone|table|sphere|cylinder|cone|cube)", lines, re.IGNORECASE
    )


def test_a_remark_on_the_other_players_move_does_not_seem_to_be_on_the_reply():
    for by_event in PERSONALITIES.values():
        for line in [line for event in by_event if event.startswith("your_") for line in by_event[event]]:
            assert re.search(r"\byour?\b", line, re.IGNORECASE), line
            assert not re.search(r"^That|\b(that|those) (move|shape|gap|three|now)", line), line


def test_the_coach_says_why_a_game_without_a_turning_point_was_lost(table):
    perfect = [move.move for move in table.mainline(Game().position)]
    remark, event = latest_remark(table, Game(perfect), "coach", 1)
    assert ("the first player always loses against perfect play" in remark, event) == (True, "i_won")
    assert "turned" not in str(PERSONALITIES["coach"])


def test_a_personality_speaks_of_the_events_that_it_has_lines_for(table, monkeypatch):
    monkeypatch.setitem(PERSONALITIES, "shy", {"my_shape_used_up": ["Gone."]})
    monkeypatch.setitem(PERSONALITIES, "mixed", {"opening": ["Hello."], "my_blunder": ["Oops."]})
    no_table = SimpleNamespace(rules="standard")
    assert commentary(no_table, MIRROR_GAME, "shy", 0) == [None] * 4 + ["Gone.", None, None]
    assert commentary(table, MIRROR_GAME, "mixed", 1) == [None, "Hello.", None, None, None, "Oops.", None]


def test_the_manual_and_the_api_list_every_event():
    events = {event for by_event in PERSONALITIES.values() for event in by_event} - {WON_THROUGHOUT}
    assert events == set(typing.get_args(EventName))
    assert events <= set(re.findall(r"`(\w+)`", (ROOT / "docs" / "opponents.md").read_text()))


def puzzles_in_the_manual(rules, plies):
    page = (ROOT / "docs" / "opponents.md").read_text()
    standard, no_repeats = re.search(rf"^\| {plies} \| ([\d,]+) \| ([\d,]+) \|$", page, re.MULTILINE).groups()
    return int((standard if rules == "standard" else no_repeats).replace(",", ""))


@pytest.fixture(params=["table", "no_repeats"])
def either_table(request):
    return request.getfixturevalue(request.param)


@pytest.mark.parametrize("plies", [1, 3, 5, 7, 9])
def test_a_site_can_check_an_answer_against_the_solution(either_table, plies):
    table = either_table
    for seed in [*range(-20, 20), 10**30, None]:
        puzzle = find_puzzle(table, plies, seed)
        assert seed is None or puzzle == find_puzzle(table, plies, seed)
        game = Game(puzzle.solution, puzzle.qfen, table.rules)
        assert [table.probe(position).plies for position in game.positions] == list(range(plies, -1, -1))
        assert len(game.start.legal_moves()) > 1
        for turn in range(0, max(plies - 1, 1), 2):
            wins = [str(move) for move in table.moves(game.positions[turn]) if move.outcome == "win"]
            assert wins == [puzzle.solution[turn]]
        last = game.positions[-2]
        assert puzzle.finishes == [str(move) for move in last.legal_moves() if last.play(move).is_over]


@pytest.mark.parametrize("plies", [1, 3, 5, 7, 9])
def test_consecutive_seeds_repeat_no_puzzle_for_a_year(either_table, plies):
    table = either_table
    sizes = [len(puzzle_group(table, plies, number).states) for number in range(group_count(table, plies))]
    assert sum(sizes) == puzzles_in_the_manual(table.rules, plies)
    days = min(365, sum(sizes))
    assert min(sizes) * len(sizes) >= days  # So it holds from any first seed.
    puzzles = [find_puzzle(table, plies, seed) for seed in range(739_000, 739_000 + days)]
    assert len({Position(puzzle.qfen).canonical() for puzzle in puzzles}) == days


@pytest.mark.parametrize("plies", [-1, 0, 4, 11, 10**30 + 1])
def test_lengths_without_a_puzzle(table, plies):
    with pytest.raises(NoPuzzleError, match=f"win in {plies} plies"):
        find_puzzle(table, plies)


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


@pytest.mark.parametrize("kind", ["elo-400", "elo-1700", "perfect", "trapper"])
def test_an_engine_plays_alike_in_bulk(table, boards, kind):
    positions = [each for each in map(Position, map(reference.qfen, boards)) if not each.is_over]
    in_bulk = built_in_agent(table, kind, 7).decide(list(map(state_of, positions)), [])
    assert list(in_bulk) == [ENGINES[kind].choose(table, each, 7).move.action_index for each in positions]


def test_siblings_take_the_same_names_and_move_lists(table):
    assert str(audit_strategy("mirror", 1).refutation) == MIRROR_GAME
    for moves in MIRROR_GAME, MIRROR_GAME.split():
        assert commentary(table, moves, "coach", 0) == commentary(table, Game(moves), "coach", 0)
        assert review_game(table, moves) == review_game(table, Game(moves))


def test_a_grids_labels_name_seats_and_reviewed_moves(table):
    game = Game("Bd4 Ab2", Position.from_grid([("black", "A"), *[None] * 15], "white"))
    assert [move.colour for move in review_game(table, game).moves] == ["white", "black"]
    assert commentary(table, game, "coach", "white") == commentary(table, game, "coach", 1)
    with pytest.raises(SeatError, match="or 'black', or 'white', not 'red'"):
        commentary(table, game, "coach", "red")


@pytest.mark.parametrize(("first", "second"), [(1, 2), (1, 0), (0, 1), (True, False), (False, True)])
def test_a_grids_label_comes_before_a_sides_number(table, first, second):
    begun = Game("Bd4 Ab2", Position.from_grid([(first, "A"), *[None] * 15], second))
    empty = Game("Aa1 Bd4", Position.from_grid([None] * 16, first))
    for game in begun, empty:
        by_side = Game(game.moves, game.start.qfen)
        for side, label in enumerate([first, second]):
            assert commentary(table, game, "coach", label) == commentary(table, by_side, "coach", side)


def test_seeds_spread_evenly_over_equal_moves(table):
    counts = Counter(ENGINES["perfect"].choose(table, EMPTY, seed) for seed in range(6400))
    assert (len(counts), min(counts.values()) > 60, max(counts.values()) < 140) == (64, True, True)


def test_a_review_agrees_with_the_ranked_moves(table):
    for seed in range(200):
        game = play_out(table, "elo-900", "elo-1500", seed)
        for position, reviewed in zip(game.positions, review_game(table, game).moves, strict=False):
            best, *_ = ranked = table.moves(position)
            wins = [str(move) for move in ranked if move.outcome == "win"]
            assert reviewed.plies == {str(move): move.plies for move in ranked}[reviewed.move]
            assert (reviewed.best_plies, reviewed.better) == (
                best.plies,
                None if reviewed.plies == best.plies else str(best),
            )
            assert reviewed.only_move == (wins == [reviewed.move] and len(ranked) > 1)
            mistake = None
            if best.plies == 1 and reviewed.plies != 1:
                mistake = "missed_win_in_1"
            elif reviewed.plies == 2 and any(move.plies != 2 for move in ranked):
                mistake = "allowed_win_in_1"
            assert reviewed.mistake == mistake


def test_the_turning_point_is_the_last_blunder(table):
    review = review_game(table, "Aa1 Bb1 Cc1 Bd4 Ac3 Cb4")
    blunders = [move.ply for move in review.moves if move.grade == "blunder"]
    assert (len(blunders) > 1, review.turning_point) == (True, max(blunders))


def test_a_review_names_mistakes_and_the_winning_colour(table):
    review = review_game(table, Game("Aa1 Bb1 Cc1 Bd4 Dd1", Position.from_board(EMPTY, "lower")))
    assert [move.mistake for move in review.moves] == [
        None,
        None,
        "allowed_win_in_1",
        "missed_win_in_1",
        None,
    ]
    assert (review.winner, review.winning_colour) == (0, "lower")
    shown = run("review", "Aa1 Bb1 Cc1 Bd4 Dd1").stdout
    assert re.search(r"Cc1 .* allowed a win in 1.*\n.*Bd4 .* missed a win in 1", shown)


def test_friendly_remarks_follow_from_the_board_alone(table):
    no_table = SimpleNamespace(rules="standard")  # Any lookup would raise.
    events = {
        re.sub(r"\\{(\w+)\\}", r"(?P<\1>\\w+)", re.escape(line)): event
        for event, lines in PERSONALITIES["friendly"].items()
        for line in lines
    }
    assert not re.search(r"\b(ply|plies|table|perfect|blunder)", " ".join(events), re.IGNORECASE)
    heard = set()
    for seed in range(300):
        game, seat = play_out(table, "elo-1300", "elo-1300", seed), seed % 2
        for turn, remark in enumerate(commentary(no_table, game, "friendly", seat)):
            if remark is None:
                continue
            (line,) = [line for line in events if re.fullmatch(line, remark)]
            event = events[line]
            subject_turn = turn - 1 if event.startswith("your_") else turn
            move, board = game.moves[subject_turn], game.positions[subject_turn + 1].qfen.replace("/", "")
            if event.endswith("used_up"):
                assert board.count(board[move.cell]) == 2
            elif event.endswith("block"):
                zones = [zone for zone in reference.ZONES if move.cell in zone]
                others = [
                    {board[cell].upper() for cell in zone if cell != move.cell} - {"."} for zone in zones
                ]
                assert 3 in map(len, others) and not reference.has_complete_zone(board)
            elif event.endswith("won"):
                assert (turn == len(game.moves) - 1, turn % 2 == seat) == (True, event == "i_won")
            else:
                assert (event, turn < 2) == ("opening", True)
            heard.add(line)
    assert heard == set(events)
