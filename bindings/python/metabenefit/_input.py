"""Hands files and frames to the core, which alone interprets them."""

import importlib
import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any, Protocol

import numpy as np
import pandas as pd

from . import _core
from ._durations import in_days, is_duration


class ArrowStream(Protocol):
    """A polars frame, an Arrow table, or any other that follows Arrow's protocol."""

    def __arrow_c_stream__(self, requested_schema: Any = None) -> object: ...


Table = pd.DataFrame | ArrowStream | Mapping[str, Any] | str | os.PathLike[str]
_LARGEST_EXACT_INTEGER = 1e15


def as_frame(table: Any) -> Any:
    """Any kind of table in memory as a pandas frame, and anything else as it is."""
    if isinstance(table, pd.DataFrame):
        return table
    if isinstance(table, Mapping):
        return pd.DataFrame(dict(table))
    # Its own way to pandas needs pyarrow, which its users may lack.
    if type(table).__module__.startswith("polars."):
        columns = table.lazy().collect().get_columns()
        return pd.DataFrame({column.name: _from_polars(column) for column in columns}, copy=False)
    if hasattr(table, "__arrow_c_stream__"):
        return importlib.import_module("pyarrow").table(table).to_pandas(integer_object_nulls=True)
    return table


def _from_polars(column: Any) -> "pd.Series[Any]":
    # As floats, which missing values would make them, long codes lose digits.
    if column.dtype.is_integer() and column.has_nulls():
        return pd.Series(column.to_list(), dtype="Int64")
    values = column.to_numpy()
    return pd.Series(values, dtype=values.dtype if values.dtype == object else None, copy=False)


def _index_columns(frame: pd.DataFrame) -> list[tuple[str, object]]:
    """Its named levels, unless they are columns too. If it has no name and holds text, the core
    gets it with none, and decides whether it labels the rows."""
    index = frame.index
    if not any(index.names):
        values = index.categories if isinstance(index, pd.CategoricalIndex) else index
        return [("", _values(pd.Series(index)))] if values.inferred_type == "string" else []
    return [
        (str(name or "study"), _values(pd.Series(index.get_level_values(level))))
        for level, name in enumerate(index.names)
        if str(name or "study") not in map(str, frame.columns)
    ]


def read_table(analysis: _core.Analysis, table: Table, name: str, is_prior: bool = False) -> None:
    if isinstance(table, str | os.PathLike):
        path = Path(table).expanduser().resolve(strict=True)
        analysis.read_path(os.fsencode(path), Path(table).name, is_prior)
        return
    frame = as_frame(table)
    if not isinstance(frame, pd.DataFrame):
        raise ValueError(f"`{name}` must be a data frame, a dict of columns or a path")
    columns = _index_columns(frame)
    has_row_names = bool(columns) and columns[0][0] == ""
    columns += [(str(label), _values(column)) for label, column in frame.items()]
    analysis.read_frame(columns, len(frame), _as_text, name, is_prior, has_row_names)


def _values(column: "pd.Series[Any]") -> object:
    """An array of numbers, or a list."""
    if is_duration(column):
        column = in_days(column)
    if column.dtype.kind in "iuf":
        numbers = np.ascontiguousarray(column.to_numpy(np.float64, na_value=np.nan))
        if column.dtype.kind == "f" or not (np.abs(numbers) >= _LARGEST_EXACT_INTEGER).any():
            return numbers
    if column.dtype == object or getattr(column.dtype, "storage", None) == "python":
        return np.asarray(column.array).tolist()
    # Each distinct value becomes text once. A missing one has the code -1.
    codes, distinct = column.factorize()
    return np.array([*distinct.astype(str), ""], dtype=object)[codes].tolist()


def _as_text(value: Any) -> str:
    return "" if pd.isna(value) is True else str(value)
