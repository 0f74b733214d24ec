"""The lines of a user's file or pipe, as soon as they arrive."""

import codecs
import io
import os
import stat
import sys
from collections.abc import Iterator
from typing import Any

import webencodings

from ...runtime.errors import QuantikError, quoted

LONGEST_LINE = 1 << 20

CELL_PADDING = ' \t\r\n",;'
"""What a spreadsheet leaves around the cells of a lone column."""

_CHUNK_BYTES = 1 << 18
_UNPACK = "compressed with {0}; unpack it with `{0} -dc FILE`, and pipe that in as the file -"
_NOT_TEXT = {
    b"PK\x03\x04": "a spreadsheet such as .xlsx, or a zip archive; save the sheet as CSV, or unpack it. "
    "In place of an .npz export, export a .csv file",
    b"\xd0\xcf\x11\xe0": "an .xls spreadsheet; save the sheet as CSV",
    b"PAR1\x15": "a Parquet file; save it as CSV, or read it in Python and use the library",
    b"ARROW1\0": "an Arrow or Feather file; save it as CSV, or read it in Python and use the library",
    b"\x1f\x8b": _UNPACK.format("gzip"),
    b"BZh": _UNPACK.format("bzip2"),
    b"\xfd7zXZ\0": _UNPACK.format("xz"),
    b"\x28\xb5\x2f\xfd": _UNPACK.format("zstd"),
}
NEEDS_JSON_LINES = (
    "the input is a JSON array or document, but JSON Lines is needed, with an object on each line; "
    "`jq -c '.[]'` makes that from an array, and `jq -c .` from indented objects"
)


class InputError(QuantikError):
    """The file as a whole cannot be read."""

    code = "bad_input"


def refuse_own_output(file: io.BufferedIOBase) -> None:
    read, written = os.fstat(file.fileno()), os.fstat(sys.stdout.fileno())
    if stat.S_ISREG(read.st_mode) and os.path.samestat(read, written):
        problem = (
            "is also the output" if read.st_size else "is empty: it is also the output, which `>` empties"
        )
        raise InputError(f"the input {problem}; write to another file")


def _decoder(encoding: str, errors: str) -> Any:
    """A BOM comes before `encoding`."""
    try:
        "qfen".encode(encoding)
    except (LookupError, ValueError):
        raise InputError(f"there is no encoding {quoted(encoding)}; try utf-8, cp1252 or utf-16-le") from None
    return webencodings.IncrementalDecoder(webencodings.Encoding(encoding, codecs.lookup(encoding)), errors)


def _split(text: str) -> list[str]:
    return io.StringIO(text, newline="").readlines()


def _text_before(error: UnicodeError, decoder: Any) -> str:
    if not isinstance(error, UnicodeDecodeError):
        return ""
    return str(decoder.encoding.codec_info.decode(error.object[: error.start], "replace")[0])


def _refuse_binary_formats(opening: bytes) -> None:
    for signature, kind in _NOT_TEXT.items():
        if opening.startswith(signature):
            raise InputError(f"the input is {kind}")


def chunks_of_lines(
    file: io.BufferedIOBase, encoding: str = "utf-8", errors: str = "strict"
) -> Iterator[list[str]]:
    """Yield the whole lines that each read brings, with their line ends. Raises `InputError`."""
    decoder = _decoder(encoding, errors)
    opening, unfinished, lines_read = b"", "", 0
    while True:
        content = file.read1(_CHUNK_BYTES)
        opening = (opening + content[:8])[:8]
        _refuse_binary_formats(opening)
        try:
            lines = _split(unfinished + decoder.decode(content, final=not content))
        except UnicodeError as error:
            good_lines = _split(f"{unfinished}{_text_before(error, decoder)}?")[:-1]
            yield good_lines
            raise InputError(
                f"line {lines_read + len(good_lines) + 1} is not {decoder.encoding.name.upper()} text; name "
                "the file's encoding with --encoding, such as cp1252 for Excel on Windows, or utf-16-le"
            ) from None
        if lines and len(lines[0]) > LONGEST_LINE:  # A chunk is shorter, so only its first line can be.
            if not lines_read and lines[0].lstrip().startswith(("[", "{")):
                raise InputError(NEEDS_JSON_LINES)
            raise InputError(f"line {lines_read + 1} is over the limit of {LONGEST_LINE:,} characters")
        unfinished = lines.pop() if content and lines and not lines[-1].endswith("\n") else ""
        yield lines
        lines_read += len(lines)
        if not content:
            return
