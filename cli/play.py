"""quantik play: a game in the terminal."""

import click

from ..game import Game, GameOverError, IllegalMoveError, NotationError, Position
from ..game.kernels.geometry import SHAPE_NAMES, SHAPES
from ..lookup import Tablebase
from ..play import get_engine, review_game
from ..play.coaching.remarks import latest_remark
from ..play.seats import side_of
from ..runtime.errors import quoted
from .coaching import review_text
from .display import board_text, ending_text, ranking_text, verdict_text

_HELP = "Type a shape and a cell, such as cone b2 or Cb2. Or type hint, undo or quit."


def _pieces_text(position: Position) -> str:
    """The unplayed pieces of the player to move."""
    remaining, pieces = position.remaining_pieces(), []
    letters = SHAPES.lower() if position.to_move == "lower" else SHAPES
    for letter, name in zip(letters, SHAPE_NAMES, strict=True):
        if count := remaining.count(letter):
            pieces.append(f"{count} {name}{'s' if count > 1 else ''} ({letter})")
    return ", ".join(pieces)


def _is_meant_as_a_move(answer: str) -> bool:
    """A bare number is an action index elsewhere, but a player would mean a row or a shape by it."""
    return any(map(str.isalpha, answer)) and any(map(str.isdigit, answer))


def _take_back(game: Game, seat: int) -> Game:
    """The game before the player's last move."""
    own_turns = [turn for turn, position in enumerate(game.positions[:-1]) if position.side_to_move == seat]
    if not own_turns:
        click.echo("You have no move to undo.")
        return game
    return Game(game.moves[: own_turns[-1]], game.start)


def _players_turn(table: Tablebase, game: Game, seat: int) -> Game | None:
    """The game after the player's move or undo, or None if they leave."""
    position = game.position
    click.echo(f"\n{board_text(position)}\n\nYour pieces: {_pieces_text(position)}")
    while True:
        try:
            answer = input("Your move: ").strip()
        except EOFError:
            return None
        except UnicodeDecodeError:
            answer = "help"
        match answer.lower():
            case "quit" | "q" | "exit":
                return None
            case "undo" | "u":
                return _take_back(game, seat)
            case "hint" | "h":
                click.echo(
                    f"{verdict_text(position, table.probe(position))}\n{ranking_text(table.moves(position))}"
                )
            case "" | "help" | "?":
                click.echo(_HELP)
            case _ if _is_meant_as_a_move(answer):
                try:
                    position.play(answer)  # This refuses without the move number that a Game would add.
                    return game.play(answer)
                except (NotationError, IllegalMoveError) as error:
                    click.echo(error)
            case _:
                click.echo(f"{quoted(answer)} is not a move. {_HELP}")


def run_play(
    table: Tablebase, game: Game, engine: str, seated: int | str, personality: str | None, seed: int | None
) -> None:
    opponent, players = get_engine(engine), game.start.players
    if isinstance(seated, str) and players.spelling != "board":
        raise click.UsageError(f"--seat {seated} goes with --board and --to-move")
    seat = side_of(seated, players)
    if game.position.is_over:
        raise GameOverError(f"the game is already over in {game.position}")

    def comment() -> None:
        if personality is not None and (remark := latest_remark(table, game, personality, 1 - seat)[0]):
            click.echo(f'{personality}: "{remark}"')

    comment()  # silent before any move, but refuses an unknown personality
    you = players.name(seat)
    click.echo(f"You are {you}, against {engine}, under the {table.rules} rules.\n{_HELP}")
    while not game.position.is_over:
        if game.position.side_to_move != seat:
            game = game.play(opponent.choose(table, game.position, seed))
            click.echo(f"\n{engine} plays {game.last_move}.")
            comment()
        elif following := _players_turn(table, game, seat):
            game = following
            if game.position.is_over:
                comment()
        else:
            click.echo(f"\nYou left after these moves: {game}" if game.moves else "")
            return
    result = "You lose." if game.position.side_to_move == seat else "You win!"
    click.echo(f"\n{board_text(game.position)}\n\n{ending_text(game.position)} {result}\n")
    click.echo(review_text(review_game(table, game), players))
