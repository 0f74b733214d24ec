"""quantik review and quantik puzzle"""

import secrets

import click

from ..game import Game, Position
from ..game.kernels.distance import outcome_of, plies_text
from ..game.kernels.geometry import SIDE_NAMES
from ..game.players import Players
from ..lookup import Tablebase
from ..play import Puzzle, Review, find_puzzle, review_game
from .display import position_text, print_json, verdict_text

_MISTAKES = {"missed_win_in_1": "missed a win in 1", "allowed_win_in_1": "allowed a win in 1"}


def review_text(review: Review, players: Players) -> str:
    lines = [f"Reviewed under the {review.rules} rules.", "", "ply  player  move  grade    result"]
    turning_point = "Nobody gave up a win."
    for move in review.moves:
        player, result = move.colour or SIDE_NAMES[move.side].split()[0], f"{move.outcome} in {move.plies}"
        note = "the only winning move" if move.only_move else ""
        if move.better:
            note = f"better: {move.better}, {outcome_of(move.best_plies)} in {move.best_plies}"
        if move.mistake:
            note = f"{_MISTAKES[move.mistake]}; {note}"
        lines.append(f"{move.ply:3}  {player:6}  {move.move}   {move.grade:7}  {result:10}  {note}".rstrip())
        if move.ply == review.turning_point:
            turning_point = (
                f"The game turned at ply {move.ply}, when {players.name(move.side)} chose {move.move}."
            )
    return "\n".join([*lines, "", turning_point])


def run_review(table: Tablebase, game: Game, as_json: bool) -> None:
    review = review_game(table, game)
    if as_json:
        print_json(review)
    else:
        click.echo(review_text(review, game.start.players))
        click.echo(verdict_text(game.position, table.probe(game.position)))


def _puzzle_text(puzzle: Puzzle) -> str:
    player = SIDE_NAMES[puzzle.side_to_move].capitalize()
    lines = [
        position_text(Position(puzzle.qfen, puzzle.rules)),
        f"{player} to move and win in {plies_text(puzzle.plies)}. Only one move does it.",
        "",
        f"Solution: {' '.join(puzzle.solution)}",
    ]
    if len(puzzle.finishes) > 1:
        lines.append(f"The last move may be any of these: {' '.join(puzzle.finishes)}")
    return "\n".join(lines)


def run_puzzle(table: Tablebase, plies: int, count: int, seed: int | None, as_json: bool) -> None:
    first_seed = secrets.randbits(63) if seed is None else seed
    for number in range(count):
        puzzle = find_puzzle(table, plies, first_seed + number)
        if as_json:
            print_json(puzzle)
        else:
            click.echo(f"\n{_puzzle_text(puzzle)}" if number else _puzzle_text(puzzle))
