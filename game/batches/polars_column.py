"""A column from polars, which need not have pyarrow beside it."""

from typing import Any

import numpy as np

from .typed import MASKS_PER_ROW, Mask, Numbers, Texts, in_rows_of_eight, side_by_side


class PolarsColumn:
    """It has the methods of a `Column`."""

    def __init__(self, series: Any) -> None:
        self._series = series
        self._kind: str = series.dtype.base_type().__name__

    def _nulls(self) -> Mask:
        return np.asarray(self._series.is_null())

    def numbers(self) -> Numbers | None:
        series = self._series
        if self._kind.endswith("128"):  # NumPy has no such type. A number that does not fit becomes null.
            return PolarsColumn(series.cast(int, strict=False)).numbers()
        if not (series.dtype.is_integer() or series.dtype.is_float()):
            return None
        return Numbers(np.asarray(series.fill_null(strategy="zero")), self._nulls())

    def board_rows(self) -> Numbers | None:
        series = self._series
        if self._kind == "Struct" and len(series.dtype.fields) == MASKS_PER_ROW:
            fields = [
                numbers for field in series.struct.unnest() if (numbers := PolarsColumn(field).numbers())
            ]
            return side_by_side(fields) if len(fields) == MASKS_PER_ROW else None
        if self._kind not in ("List", "Array") or not series.dtype.inner.is_numeric():
            return None
        if self._kind == "List":
            fits = (series.list.len() == MASKS_PER_ROW).fill_null(False)
        else:
            fits = series.is_not_null() & (series.dtype.size == MASKS_PER_ROW)
        if not fits.any():
            return None
        rows = series.filter(fits)
        arrays = rows.list.to_array(MASKS_PER_ROW) if self._kind == "List" else rows
        numbers = PolarsColumn(arrays.reshape((-1,))).numbers()
        return in_rows_of_eight(numbers, np.asarray(fits)) if numbers else None

    def texts(self) -> Texts | None:
        if self._kind not in ("String", "Categorical", "Enum") or not len(self._series):
            return None
        series = self._series.cast(str)
        offsets = np.zeros(len(series) + 1, np.int64)
        np.cumsum(np.asarray(series.str.len_bytes().fill_null(0)), out=offsets[1:])
        return Texts(series.str.join("").item().encode(), offsets, self._nulls())

    def listed(self) -> list[Any]:
        return list(self._series.to_list())
