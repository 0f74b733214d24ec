"""A column from pyarrow. Import this module only when a user has given one, as pyarrow is optional."""

from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute

from .typed import MASKS_PER_ROW, Mask, Numbers, Texts, in_rows_of_eight, side_by_side

_TEXT_TYPES = pa.string(), pa.large_string(), pa.string_view()
_LIST_TYPES = pa.ListType, pa.LargeListType, pa.FixedSizeListType


def _plain(array: Any) -> Any:
    """One array with no dictionary, in which text has the type `large_string`."""
    if isinstance(array, pa.ChunkedArray):
        chunks = [_plain(chunk) for chunk in array.chunks or [pa.nulls(0)]]
        return chunks[0] if len(chunks) == 1 else pa.concat_arrays(chunks)
    if isinstance(array, pa.DictionaryArray):
        return _plain(array.dictionary).take(array.indices)
    return array.cast(pa.large_string()) if array.type in _TEXT_TYPES else array


class ArrowColumn:
    """It has the methods of a `Column`."""

    def __init__(self, column: Any) -> None:
        self._array = _plain(column)

    def _nulls(self) -> Mask:
        if not self._array.null_count:
            return np.zeros(len(self._array), np.bool_)
        return np.asarray(self._array.is_null())

    def numbers(self) -> Numbers | None:
        array = self._array
        if not (pa.types.is_integer(array.type) or pa.types.is_floating(array.type)):
            return None
        return Numbers(np.asarray(array.fill_null(0) if array.null_count else array), self._nulls())

    def board_rows(self) -> Numbers | None:
        array = self._array
        if isinstance(array.type, pa.StructType) and array.type.num_fields == MASKS_PER_ROW:
            fields = [numbers for field in array.flatten() if (numbers := ArrowColumn(field).numbers())]
            return side_by_side(fields) if len(fields) == MASKS_PER_ROW else None
        if not isinstance(array.type, _LIST_TYPES):
            return None
        fits = np.asarray(pyarrow.compute.list_value_length(array).fill_null(0)) == MASKS_PER_ROW
        items = array.flatten()  # This leaves out the null lists.
        if len(items) != MASKS_PER_ROW * np.count_nonzero(fits):
            items = array.filter(fits).flatten()
        numbers = ArrowColumn(items).numbers()
        return in_rows_of_eight(numbers, fits) if numbers else None

    def texts(self) -> Texts | None:
        array = self._array
        if array.type != pa.large_string() or not len(array):
            return None
        _, offset_buffer, content = array.buffers()
        # A slice shares the buffers of the whole column.
        offsets = np.frombuffer(offset_buffer, np.int64, len(array) + 1, 8 * array.offset)
        first, last = int(offsets[0]), int(offsets[-1])
        return Texts(content[first:last].to_pybytes(), offsets - first, self._nulls())

    def listed(self) -> list[Any]:
        entries: list[Any] = np.asarray(self._array).tolist()
        return entries
