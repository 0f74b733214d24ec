"""quantik review, quantik puzzle and quantik audit"""

from pathlib import Path

import click

from ..game import Position
from ..game.distance import outcome_of, plies_text
from ..game.geometry import SIDE_NAMES
from ..play import Review, audit_strategy, find_puzzle, get_strategy, review_game
from .display import board_text, print_json, read_game, verdict_text
from .table import open_table


def review_text(review: Review) -> str:
    lines = ["ply  player  move  grade    result"]
    turning_point = "Nobody gave up a win."
    for move in review.moves:
        player, result = SIDE_NAMES[move.side].split()[0], f"{move.outcome} in {move.plies}"
        note = "the only winning move" if move.only_move else ""
        if move.better:
            note = f"better: {move.better}, {outcome_of(move.best_plies)} in {move.best_plies}"
        lines.append(f"{move.ply:3}  {player:6}  {move.move}   {move.grade:7}  {result:10}  {note}".rstrip())
        if move.ply == review.turning_point:
            turning_point = f"The game turned at ply {move.ply}, when the {player} player chose {move.move}."
    return "\n".join([*lines, "", turning_point])


def run_review(moves: tuple[str, ...], qfen: str | None, as_json: bool, table: Path | None) -> None:
    game = read_game(qfen, " ".join(moves))
    with open_table(table) as tablebase:
        review = review_game(tablebase, game)
        if as_json:
            print_json(review)
        else:
            click.echo(
                f"{review_text(review)}\n{verdict_text(game.position, tablebase.probe(game.position))}"
            )


def run_puzzle(plies: int, seed: int | None, as_json: bool, table: Path | None) -> None:
    with open_table(table) as tablebase:
        puzzle = find_puzzle(tablebase, plies, seed)
    if as_json:
        print_json(puzzle)
        return
    player = SIDE_NAMES[puzzle.side_to_move].capitalize()
    click.echo(f"{board_text(Position(puzzle.qfen))}\n\n{puzzle.qfen}")
    click.echo(f"{player} to move and win in {plies_text(plies)}. Only one move does it.\n")
    click.echo(f"Solution: {' '.join(puzzle.solution)}")


def run_audit(name: str, seat: int, seed: int, table: Path | None) -> None:
    with open_table(table) as tablebase:
        audit = audit_strategy(get_strategy(tablebase, name, seed), seat)
    subject = f"{name} as the {SIDE_NAMES[seat]}"
    if game := audit.refutation:
        click.echo(f"Refuted: {subject} loses in {plies_text(len(game.moves))}, and no sooner.")
        click.echo(f"{game}\n\n{board_text(game.position)}")
    else:
        click.echo(f"Proven: {subject} wins against every reply ({audit.decisions:,} decisions checked).")
