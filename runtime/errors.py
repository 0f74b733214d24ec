"""The base of every error that the project raises."""


class QuantikError(Exception):
    """Base class. `code` names the kind of error for programs; the message is for people."""

    code = "error"


class WriteError(QuantikError):
    """A file could not be written, or writing it would have destroyed an unrelated one."""

    code = "write_error"


def quoted(text: object) -> str:
    """A user's input as it appears in a message: escaped, and cut short if it is long."""
    shown = repr(str(text) if isinstance(text, str) else text)  # NumPy's strings print their type
    return shown if len(shown) <= 60 else f"{shown[:56]} ..."
