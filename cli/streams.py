"""Standard streams whose reader may have gone."""

import os
import sys
from typing import TextIO


def discard(stream: TextIO) -> None:
    """Send the rest nowhere, or Python fails again, noisily, as it flushes the stream at exit."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def warn(message: str) -> None:
    """Print to standard error. The results matter more, so the work goes on if nobody is listening."""
    try:
        print(message, file=sys.stderr)
    except BrokenPipeError:
        discard(sys.stderr)
