"""quantik review and quantik puzzle"""

from typing import Any

import click

from ..game import Position
from ..game.kernels.distance import outcome_of, plies_text
from ..game.kernels.geometry import SIDE_NAMES
from ..play import Review, find_puzzle, review_game
from .display import position_text, print_json, read_game, verdict_text
from .table import Wanted, open_table


def review_text(review: Review, players: tuple[str, str]) -> str:
    lines = ["ply  player  move  grade    result"]
    turning_point = "Nobody gave up a win."
    for move in review.moves:
        player, result = move.colour or SIDE_NAMES[move.side].split()[0], f"{move.outcome} in {move.plies}"
        note = "the only winning move" if move.only_move else ""
        if move.better:
            note = f"better: {move.better}, {outcome_of(move.best_plies)} in {move.best_plies}"
        lines.append(f"{move.ply:3}  {player:6}  {move.move}   {move.grade:7}  {result:10}  {note}".rstrip())
        if move.ply == review.turning_point:
            turning_point = f"The game turned at ply {move.ply}, when {players[move.side]} chose {move.move}."
    return "\n".join([*lines, "", turning_point])


def run_review(moves: tuple[str, ...], as_json: bool, table: Wanted, **start: Any) -> None:
    with open_table(table) as tablebase:
        game = read_game(tablebase.rules, **start, moves=" ".join(moves))
        review = review_game(tablebase, game)
        if as_json:
            print_json(review)
        else:
            click.echo(review_text(review, game.start.players))
            click.echo(verdict_text(game.position, tablebase.probe(game.position)))


def run_puzzle(plies: int, seed: int | None, as_json: bool, table: Wanted) -> None:
    with open_table(table) as tablebase:
        puzzle = find_puzzle(tablebase, plies, seed)
    if as_json:
        print_json(puzzle)
        return
    player = SIDE_NAMES[puzzle.side_to_move].capitalize()
    click.echo(position_text(Position(puzzle.qfen)))
    click.echo(f"{player} to move and win in {plies_text(plies)}. Only one move does it.\n")
    click.echo(f"Solution: {' '.join(puzzle.solution)}")
