"""Takes problems from files, lists and data frames, and gives answers back in the same form."""

from __future__ import annotations

import os
import sys
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Optional, Protocol, Union

from . import _core
from ._arguments import Path, json_lines, keywords, path_bytes


class Frame(Protocol):
    """A data frame, such as that of pandas or Polars."""

    @property
    def columns(self) -> Any: ...
    def __getitem__(self, column: Any, /) -> Any: ...


class PandasFrame(Frame, Protocol):
    """A data frame of pandas."""

    @property
    def iloc(self) -> Any: ...


Row = Union[Mapping[str, object], Sequence[int]]
Problems = Union[Frame, Mapping[str, Iterable[object]], Iterable[Row]]
Answers = dict[str, tuple[memoryview, Optional[list[str]]]]


def read_shapes(
    path: Path,
    *,
    tokens: int | Iterable[int] = (),
    tensor_parallel: int | None = None,
    device: str | None = None,
    **fields: object,
) -> list[dict[str, Any]]:
    """Reads any file that `--shapes` takes, and returns a dictionary for each problem.

    `tokens` and `tensor_parallel` are for a model's config.json, and `fields` are the options that
    may stand beside `--shapes`. The result suits `pandas.DataFrame` and `Library.select_many`.
    """
    steps = list(tokens) if isinstance(tokens, Iterable) else [tokens]
    workload = _core.read_workload(
        path_bytes(path), keywords(fields), device or "", steps, tensor_parallel
    )
    return json_lines(workload.rows())


def workload_of(
    shapes: Path | Problems | None, device: str | None, fields: Mapping[str, object]
) -> _core.Workload:
    """Returns the shapes of a file or a table. Without either, `fields` may give one."""
    if isinstance(shapes, (str, os.PathLike)):
        return _core.read_workload(path_bytes(shapes), keywords(fields), device or "", [], None)
    if shapes is None and not fields:
        return _core.Workload()
    rows: Problems = [{}] if shapes is None else shapes
    return _core.Workload(table_of(rows, device, fields, whole=True))


def table_of(
    problems: Problems, device: str | None, common: Mapping[str, object], *, whole: bool
) -> _core.Table:
    """Copies the problems. Unless `whole` is set, the cells that change no answer are left out."""
    rows, columns = _columns(problems)
    copied = []
    for name, column in columns:
        if not whole and not _core.bears_on_selection(name):
            copied.append((name, list[Any]()))
            continue
        values = _values(column)
        if len(values) != rows:
            raise ValueError(f"the column {name!r} has {len(values)} values, and not {rows}")
        copied.append((name, values))
    return _core.Table(rows, copied, keywords(common), device or "")


def is_pandas(problems: object) -> bool:
    pandas = sys.modules.get("pandas")
    return pandas is not None and isinstance(problems, pandas.DataFrame)


def _columns(problems: Any) -> tuple[int, list[tuple[str, Any]]]:
    """Returns the number of rows, and each column with its name."""
    if isinstance(problems, (str, bytes, os.PathLike)):
        raise TypeError("expected problems and got a path; read_shapes() reads a file")
    if is_pandas(problems):
        return len(problems), [(str(name), column) for name, column in problems.items()]
    if isinstance(problems, Mapping):
        columns = [(str(name), _values(column)) for name, column in problems.items()]
        return len(columns[0][1]) if columns else 0, columns
    if hasattr(problems, "columns"):
        return len(problems), [(str(name), problems[name]) for name in problems.columns]
    rows = [row if isinstance(row, dict) else _named(row) for row in problems]
    names = dict.fromkeys(name for row in rows for name in row)
    return len(rows), [(str(name), [row.get(name) for row in rows]) for name in names]


def _named(row: Any) -> Mapping[str, object]:
    if isinstance(row, Mapping):
        return row
    if hasattr(row, "_fields"):  # A named tuple's order need not be m, n, k.
        return dict(zip(row._fields, row))
    if isinstance(row, (str, bytes)) or len(row) != 3:
        raise ValueError(f"{row!r} is neither a mapping of fields nor (m, n, k)")
    return {"m": row[0], "n": row[1], "k": row[2]}


def _values(column: Any) -> list[Any]:
    """Returns a column as Python's own values, with None or NaN for those that are missing."""
    if isinstance(column, list):
        return column
    if isinstance(column, (str, bytes)) or not isinstance(column, Iterable):
        raise TypeError(f"{column!r} is no column; give what all rows share as a keyword")
    if getattr(column, "hasnans", False):  # pandas has further ways to spell a missing value.
        frame_column: Any = column
        column = frame_column.astype(object).where(frame_column.notna(), None)
    for method in ("to_list", "tolist"):
        if hasattr(column, method):
            values: list[Any] = getattr(column, method)()
            return values
    return list(column)


def answers_as_lists(unanswered: memoryview, answers: Answers) -> dict[str, list[Any]]:
    missing = [row for row, flag in enumerate(unanswered) if flag]
    lists = {}
    for name, (view, texts) in answers.items():
        values: list[Any] = view.tolist()
        if texts is not None:
            values = list(map([*texts, None].__getitem__, values))  # The index -1 gives None.
        elif view.format != "?":
            for row in missing:
                values[row] = None
        lists[name] = values
    return lists


def answers_as_frame(unanswered: memoryview, answers: Answers, index: object) -> Any:
    """Returns a pandas.DataFrame. The caller has given one, so pandas and NumPy are loaded."""
    numpy, pandas = sys.modules["numpy"], sys.modules["pandas"]
    missing = numpy.asarray(unanswered)
    columns = {}
    for name, (view, texts) in answers.items():
        values = numpy.asarray(view)
        if texts is not None:
            values = pandas.Categorical.from_codes(values, texts)
        elif view.format == "q":
            values = pandas.arrays.IntegerArray(values, missing.copy())
        elif view.format == "d":
            values[missing] = numpy.nan
        columns[name] = values
    return pandas.DataFrame(columns, index=index, copy=False)
