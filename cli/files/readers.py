"""A reader for each format. All of them yield the same kind of row."""

import csv
import re
from collections.abc import Iterable, Iterator
from itertools import zip_longest

import msgspec

from .lines import CELL_PADDING, LONGEST_LINE, InputError
from .rows import Layout, Row, layout_of
from .subjects import Subject


class BadRecordError(InputError):
    """Some lines are not CSV with the separator that was tried."""


def plain_layout(subject: Subject) -> Layout:
    return layout_of(subject, (subject.usual_key,))


def plain_rows(subject: Subject, lines: Iterable[str]) -> Iterator[Row]:
    layout = plain_layout(subject)
    for number, line in enumerate(lines, 1):
        if text := line.strip(CELL_PADDING):
            yield Row(number, layout, [text], text)


def json_rows(subject: Subject, lines: Iterable[str]) -> Iterator[Row]:
    read_object = msgspec.json.Decoder(dict[str, msgspec.Raw]).decode
    layout = plain_layout(subject)
    for number, line in enumerate(lines, 1):
        if line.isspace():
            continue
        try:
            fields = read_object(line)
        except (msgspec.DecodeError, RecursionError) as fault:
            error = f"not a JSON object: {fault}"
            if re.search("NaN|Infinity", line):
                error += "; JSON has no NaN or Infinity, so write null"
            yield Row(number, layout_of(subject, (layout.key,)), [line.strip()], "", error)
            continue
        layout, cells = layout_of(subject, tuple(fields)), list(fields.values())
        try:
            row = Row(number, layout, cells, subject.read_field(cells[layout.columns[layout.key]]))
        except (KeyError, msgspec.DecodeError):
            row = Row(
                number, layout, cells, "", f"it has no {layout.key} field that holds {subject.field_wanted}"
            )
        if layout.repeated_name:
            row.text, row.error = "", f"it needs exactly one field named {layout.repeated_name}"
        yield row


def _refuse_hidden_rows(
    layout: Layout, cells: list[str], lines: list[str], separator: str, first: int
) -> None:
    """Two stray quotes, such as ditto marks, make one flawless record out of several rows."""
    column = layout.columns[layout.key]
    own_cell = cells[column].strip() if column < len(cells) else None
    has_seen_own_cell = False
    spanning_cells = [cell for cell in cells if "\n" in cell or "\r" in cell]
    if own_cell and layout.subject.is_example(own_cell):  # A game may have a line for each pair of moves.
        spanning_cells = [cell for cell in spanning_cells if cell.strip() != own_cell]
    spanning_text = "".join(spanning_cells)
    last = first + len(lines) - 1
    for number, line in enumerate(lines, first):
        cell = "".join(line.split(separator)[column : column + 1]).strip()
        if cell == own_cell and not has_seen_own_cell:
            has_seen_own_cell = True
        elif layout.subject.is_example(cell) and cell in spanning_text:
            raise InputError(
                f"line {number} could be a row, or a part of the quoted cell on lines {first} to {last}; "
                "remove any stray quotes, such as ditto marks, or put that cell on one line"
            )


def csv_records(
    lines: Iterable[str], separator: str, first: int, layout: Layout | None = None
) -> Iterator[tuple[int, list[str]]]:
    """Yield the line number and the cells of each record that is not blank.

    Raises `BadRecordError`, or `InputError` if a quoted cell could hide a row of the `layout`.
    """
    record_lines: list[str] = []

    def recorded_lines() -> Iterator[str]:
        size = 0
        for line in lines:
            size = size + len(line) if record_lines else len(line)
            if size > LONGEST_LINE:
                raise csv.Error(f"it is over the limit of {LONGEST_LINE:,} characters")
            record_lines.append(line)
            yield line
        if record_lines:
            raise csv.Error("a quote is never closed")

    csv.field_size_limit(LONGEST_LINE)
    number = first
    try:
        for cells in csv.reader(recorded_lines(), delimiter=separator, skipinitialspace=True):
            if len(record_lines) > 1:
                # A stray quote would join rows in silence, so a record that spans lines must be flawless.
                list(csv.reader(record_lines, delimiter=separator, skipinitialspace=True, strict=True))
                if layout:
                    _refuse_hidden_rows(layout, cells, record_lines, separator, number)
            if "".join(cells).strip():
                yield number, cells
            number += len(record_lines)
            record_lines.clear()
    except csv.Error as error:
        raise BadRecordError(f"the record that starts on line {number} is not CSV: {error}") from None


def csv_layout(subject: Subject, headings: list[str], width: int) -> Layout:
    """The layout of a record with `width` cells. A cell without a heading is named by its column."""
    padded = headings + [""] * (width - len(headings))
    return layout_of(subject, tuple(name or f"column_{column}" for column, name in enumerate(padded, 1)))


def csv_rows(
    subject: Subject, records: Iterable[tuple[int, list[str]]], headings: list[str]
) -> Iterator[Row]:
    """A short record gets empty cells. A cell without a heading is kept only if it is filled."""
    usual_layout, is_fully_headed = csv_layout(subject, headings, len(headings)), all(headings)
    for number, cells in records:
        layout, error = usual_layout, ""
        if not is_fully_headed or len(cells) != len(headings):
            error = subject.misfit(cells, layout.columns[layout.key], len(headings))
            names = csv_layout(subject, headings, len(cells)).names
            columns = zip_longest(names, headings, cells, fillvalue="")
            kept = {name: cell for name, heading, cell in columns if heading or cell}
            layout, cells = layout_of(subject, tuple(kept)), list(kept.values())
        yield Row(number, layout, cells, cells[layout.columns[layout.key]], error)
