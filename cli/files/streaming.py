"""Reading rows, answering them and writing them, a batch at a time."""

import io
from collections.abc import Callable, Iterator
from itertools import chain

from ..process.streams import warn
from .formats import read_rows
from .lines import InputError, chunks_of_lines, refuse_own_output
from .readers import plain_layout
from .rows import Layout, Row
from .subjects import Subject
from .writers import CsvWriter, JsonWriter, SpoolingCsvWriter

_CELLS_AT_ONCE = 1 << 17
"""A short row is padded to the header's width, so a batch is bounded by its cells and not by its bytes."""

Answerer = Callable[[list[Row]], None]
"""It gives each row its answer or its error."""

Writer = JsonWriter | CsvWriter | SpoolingCsvWriter


def _writer(subject: Subject, header: Layout | None, as_csv: bool, unwanted: tuple[str, ...]) -> Writer:
    if not as_csv:
        return JsonWriter(unwanted)
    return CsvWriter(header, unwanted) if header else SpoolingCsvWriter(plain_layout(subject), unwanted)


class _Batch:
    """The rows that have been read, and that wait for their answers."""

    def __init__(self, answerer: Answerer, writer: Writer) -> None:
        self._answerer, self._writer = answerer, writer
        self.rows: list[Row] = []
        self.bad_rows = 0

    def answer(self) -> None:
        if not self.rows:
            return
        self._answerer(self.rows)
        for row in self.rows:
            if row.error:
                row.error = f"line {row.line}: {row.error}"
                warn(row.error)
                self.bad_rows += 1
        self._writer.write(self.rows)
        self.rows.clear()


class _Input:
    """A file's lines. A read may wait for a sender who wants answers, so `before_reading` comes first."""

    def __init__(self, file: io.BufferedIOBase, encoding: str) -> None:
        self.before_reading: Callable[[], None] = lambda: None
        self.lines = chain.from_iterable(self._chunks(file, encoding))

    def _chunks(self, file: io.BufferedIOBase, encoding: str) -> Iterator[list[str]]:
        for chunk in chunks_of_lines(file, encoding):
            yield chunk
            self.before_reading()


def answer_file(
    file: io.BufferedIOBase,
    encoding: str,
    subject: Subject,
    answerer: Answerer,
    as_csv: bool,
    unwanted: tuple[str, ...] = (),
) -> int:
    """Write each row with its answer to standard output, and return the number of bad rows."""
    refuse_own_output(file)
    source = _Input(file, encoding)
    header, rows = read_rows(subject, source.lines)
    writer = _writer(subject, header, as_csv, unwanted)
    batch = _Batch(answerer, writer)
    source.before_reading = batch.answer
    most_rows = _CELLS_AT_ONCE // len(header.names) if header else _CELLS_AT_ONCE
    try:
        for row in rows:
            batch.rows.append(row)
            if len(batch.rows) > most_rows:
                batch.answer()
    except InputError:
        batch.answer()
        raise
    batch.answer()
    writer.finish()
    return batch.bad_rows
