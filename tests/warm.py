"""What the process that commands are forked from has loaded."""

import gc

import rich.progress  # noqa: F401
import support  # noqa: F401

from quantik_tablebase import play
from quantik_tablebase.cli import answers, judging  # noqa: F401
from quantik_tablebase.cli.files import label, oracle, review  # noqa: F401

play.compile_ahead()
gc.freeze()
