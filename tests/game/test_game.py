import pickle
import random

import pytest
import reference
from IPython.lib.pretty import pretty
from support import EMPTY, ILLEGAL_POSITIONS, MIRROR_GAME, OPENED

from quantik_tablebase.game import Game, IllegalMoveError, IllegalPositionError, Move, NotationError, Position

FAULT_WORDS = {
    "turn_order": "turn order",
    "third_piece": "a third",
    "shape_clash": "shape clash",
    "play_after_end": "after the end",
}


def test_moves_and_status_agree_with_the_reference(boards):
    for board in boards:
        position, children = Position(reference.qfen(board)), reference.children(board)
        assert position.qfen == reference.qfen(board)
        assert [(str(move), position.play(move).qfen) for move in position.legal_moves()] == [
            (move, reference.qfen(child)) for move, child in children.items()
        ]
        completing = [move for move, child in children.items() if reference.has_complete_zone(child)]
        assert list(map(str, position.completing_moves())) == completing
        ending = "zone_completed" if reference.has_complete_zone(board) else "no_legal_move"
        assert position.status == ("ongoing" if children else ending)


def test_exactly_the_reachable_boards_are_accepted(boards):
    rng, verdicts = random.Random(2), set()
    for board in (board for board in boards if board.count(".") >= 6):
        cells = list(board)
        for _ in range(rng.randint(1, 2)):
            cells[rng.randrange(16)] = rng.choice("ABCDabcd..")
        changed = "".join(cells)
        verdicts.add(reachable := reference.is_reachable(changed))
        if reachable:
            assert Position(reference.qfen(changed)).ply == 16 - changed.count(".")
        else:
            with pytest.raises(IllegalPositionError):
                Position(reference.qfen(changed))
    assert verdicts == {True, False}


@pytest.mark.parametrize("case", ILLEGAL_POSITIONS, ids=lambda case: case["qfen"])
def test_an_impossible_board_names_its_fault_and_cells(case):
    with pytest.raises(IllegalPositionError, match=rf"{FAULT_WORDS[case['fault']]}.*\b[a-d][1-4]\b"):
        Position(case["qfen"])


def test_a_board_where_lower_case_moved_first_is_offered_swapped():
    with pytest.raises(IllegalPositionError, match=r"write A\.\.\./\.b\.\./\.\.C\./\.\.\.\.$"):
        Position("a.../.B../..c./....")


@pytest.mark.parametrize(
    "text",
    [f" {OPENED}\n", "A... .... .... ....", "A...\r\n....\r\n....\r\n....", "A... / .... / .... / ...."],
)
def test_loose_qfens(text):
    assert Position(text).qfen == OPENED


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "it is empty"),
        ("A.../..../....", "needs 4 rows"),
        ("A../...../..../....", "row 1 needs 4 cells and has 3"),
        ("A.../.E../..../....", "b2 holds 'E'"),
        ("A.../.é../..../....", "b2 holds 'é'"),
        ("A…/…./…./….", "ellipsis"),
        ("A" * 10**6, "too long"),
        (None, "is text"),
        ("Aa1 Bb2", "list of moves, which goes in `moves`, or --moves"),
        ("1. Aa1 Bb2 2. Cc3", "list of moves"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_unreadable_qfens(text, cause):
    with pytest.raises(NotationError, match=cause) as raised:
        Position(text)
    assert len(str(raised.value)) < 200


def test_move_notation_round_trips():
    assert str(Move(21)) == "Bb2"
    for action in range(64):
        name = str(Move(action))
        assert {Move.parse(form) for form in (name, name.swapcase(), action, str(action))} == {Move(action)}


@pytest.mark.parametrize("text", ["Ea1", "Aa5", "64", -1, "", 1.5, None])
def test_unreadable_moves(text):
    with pytest.raises(NotationError, match="is not a move"):
        Move.parse(text)


@pytest.mark.parametrize(
    "text",
    [
        "Aa1,Bb2,Cc1",
        " aa1, BB2\ncC1 ",
        "1. Aa1 Bb2 2. Cc1",
        "1.Aa1 1...Bb2 2) Cc1",
        "0 21 34",
        "1. 0 21 2. 34",
        "0 21 34.",
        "0 21 34...",
        "1. 0 21 2. 34.",
        "1. Aa1 Bb2 2. Cc1.",
        "1. Aa1 2. Bb2 3. Cc1 4.",
        "1. 0 2. 21 3. 34 4.",
        "Aa1 Bb2 Cc1.",
        "1 Aa1 Bb2 2 Cc1",
        "1 Aa1 2 Bb2 3 Cc1",
        "1. Aa1 Bb2 2 Cc1",
    ],
)
def test_move_lists(text):
    assert str(Game(text)) == "Aa1 Bb2 Cc1"


@pytest.mark.parametrize(
    ("moves", "message"),
    [
        ("Aa1 Ba1", "move 2: Ba1 is illegal: a1 is taken"),
        ("Aa1 Ad1", r"move 2: Ad1 is illegal: the opponent has a sphere \(A\) in row 1, on a1"),
        ("Aa1 Bd4 Ab1 Bc4 Ac1", r"move 5: Ac1 is illegal: the first player has no sphere \(A\) left"),
        (f"{MIRROR_GAME} Dd4", "move 8: Dd4 is illegal: the game is already over"),
    ],
)
def test_an_illegal_move_says_which_and_why(moves, message):
    with pytest.raises(IllegalMoveError, match=message):
        Game(moves)


def test_positions_are_immutable_values():
    start = Position()
    assert {start.play("Aa1"), pickle.loads(pickle.dumps(Position(OPENED)))} == {Position(OPENED)}
    assert start.qfen == EMPTY
    with pytest.raises(AttributeError):
        start.qfen = OPENED


def test_all_images_share_one_canonical_form_among_them(boards):
    for board in random.Random(3).sample(boards, 20):
        images = {Position(reference.qfen(image)) for image in reference.images(board)}
        (canonical,) = {image.canonical() for image in images}
        assert canonical in images


@pytest.mark.parametrize(
    "text", ["1. Aa1 Bb2 2. Cc3 2.", "1. Aa1 Bb2 2. Cc3 2...", "1. 0 21 2. 42 2.", "1. Aa1 2. Bb2 3. Cc3 4."]
)
def test_a_list_may_end_in_a_move_number_that_repeats_or_follows_the_last(text):
    assert str(Game(text)) == "Aa1 Bb2 Cc3"


def test_a_move_number_is_not_an_action_index():
    assert str(Game("1 Bb2 Cc3")) == "Bb2 Cc3"


@pytest.mark.parametrize(
    "text",
    ["Aa1 21", "Aa1 21.", "1. Aa1 21.", "0 Bb2", "2 Aa1 Bb2", "1 Aa1 Bb2 2", "1 Aa1 Bb2 Cc1", "1 Aa1 3 Bb2"],
)
def test_any_other_mix_of_numbers_and_names_is_refused(text):
    with pytest.raises(NotationError, match="mixes named moves with bare numbers"):
        Game(text)


@pytest.mark.parametrize("text", ["1... Bb1 2. Cc1", "7. Bb1 Cc1 8."])
def test_a_later_moves_number_needs_a_board_with_pieces(text):
    assert str(Game(text, OPENED)) == "Bb1 Cc1"
    for start in EMPTY, Position.from_board(EMPTY, "lower"):
        with pytest.raises(NotationError, match="is the number of a later move, but the board is empty"):
            Game(text, start)


@pytest.mark.parametrize(
    "text", ["21.0", "1.0", "0.0,21.0", "Aa1 21.0", "21. 5. 34.", "0. 21.", "21. 22.", "5. 6. 7."]
)
def test_action_indices_written_as_floats_are_not_move_numbers(text):
    with pytest.raises(
        NotationError, match=r"without a decimal point|mixes action indices with move numbers"
    ):
        Game(text, "..../..../..../...D")


def test_a_third_piece_is_named_before_the_turn_order():
    with pytest.raises(IllegalPositionError, match=r"^the first player has a third sphere \(A\): a1, a2, a3"):
        Position("A.../A.../A.../....")


def test_a_move_has_a_row_and_a_column():
    move = Move.parse("Cd2")
    assert (move.shape, move.row, move.column) == (2, 1, 3)


@pytest.mark.parametrize("result", ["1-0", "0-1", "*"])
def test_a_result_may_end_a_list_but_cannot_be_played(result):
    assert Game(["Aa1", result]) == Game("Aa1")
    with pytest.raises(NotationError, match=r"^move 2: .* is not a move"):
        Game("Aa1").play(result)


def test_a_position_shows_its_board_unless_it_is_in_a_list():
    assert pretty(Position(OPENED)).startswith(f"Position('{OPENED}')\n\n   a b   c d\n1  A . | . .\n")
    assert pretty([Position(OPENED)]) == f"[Position('{OPENED}')]"


def test_a_game_is_an_immutable_value():
    assert len({Game("Aa1"), Game([0]), Game("Aa1 Bb2"), Game([], OPENED)}) == 3
    for name in "moves", "positions", "start":
        with pytest.raises(AttributeError):
            setattr(Game("Aa1"), name, ())
