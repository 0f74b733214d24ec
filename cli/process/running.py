"""How a command runs: the library's errors and the system's become messages, and not tracebacks."""

import click

from ...runtime.errors import QuantikError
from .compiling import load_the_library
from .streams import discard_output


class Command(click.Command):
    def invoke(self, ctx: click.Context) -> None:
        try:
            super().invoke(ctx)
        except BrokenPipeError:  # The reader has all that it wants, as with `| head`.
            discard_output()
        except (KeyboardInterrupt, SystemExit):
            discard_output()
            raise
        except OSError as error:
            discard_output()
            raise click.ClickException(str(error)) from None
        except QuantikError as error:
            raise click.ClickException(str(error)) from None


class TableCommand(Command):
    """A command that reads the table in its own process."""

    def invoke(self, ctx: click.Context) -> None:
        load_the_library()
        super().invoke(ctx)
