"""A library that is open, and what it can be asked."""

from __future__ import annotations

import json
from collections.abc import Iterable, Mapping
from typing import Any, Literal, TypeVar, cast, overload

from . import _core, _shapes, results
from ._arguments import Path, json_lines, keywords, path_bytes, reading, words
from ._shapes import PandasFrame, Problems

_PandasFrame = TypeVar("_PandasFrame", bound=PandasFrame)


def open(
    name: Path,
    *,
    device: str | None = None,
    profile: str | None = None,
    kernels: Path | None = None,
    behavior: Mapping[str, bool] | None = None,
    env: Mapping[str, int] | None = None,
    grid: Literal["binary", "kdtree"] | None = None,
    jobs: int = 0,
) -> Library:
    """Opens a logic file or folder, REV:PATH in git, a compiled library or an installed ROCm.

    With `device`, only the logic of its architecture is read, and it is the device of each problem
    that names none. The other arguments are the program's options of the same names.
    """
    options = reading(profile, kernels, behavior, env, grid, jobs)
    return Library(_core.Library(path_bytes(name), device or "", options))


class Library:
    """A library that `open` has read. Any number of threads may ask it at once.

    A problem is given by `fields`, which are named and understood as the columns of a CSV file
    are: m, n, k, batch, trans, dtype, bias, convention, device and so on.
    """

    def __init__(self, core: _core.Library) -> None:
        self._core = core

    def select(
        self,
        *,
        top: int = 1,
        all: bool = False,
        explain: bool = False,
        override: Path | None = None,
        **fields: object,
    ) -> results.Selection:
        """Returns the kernels that hipBLASLt would pick. To find none is no error."""
        answer, _ = self._core.select(keywords(fields), top, all, explain, path_bytes(override))
        return cast(results.Selection, json.loads(answer))

    def explain(self, *, top: int = 1, **fields: object) -> str:
        """Returns the search in words, with each solution that was turned down and why."""
        return self._core.select(keywords(fields), top, False, True, b"")[1]

    @overload
    def select_many(  # type: ignore[misc]
        self, problems: _PandasFrame, *, device: str | None = None, **fields: object
    ) -> _PandasFrame: ...

    @overload
    def select_many(
        self, problems: Problems, *, device: str | None = None, **fields: object
    ) -> dict[str, list[Any]]: ...

    def select_many(self, problems: Any, *, device: str | None = None, **fields: object) -> Any:
        """Returns what runs for each of many problems, as columns with a row for each.

        `problems` is a data frame, a mapping of columns, or rows that are mappings or (m, n, k).
        `fields` hold where a row does not say otherwise, and `device` holds for every row. A
        pandas.DataFrame gets one with the same index, and anything else a dictionary of lists.
        """
        table = _shapes.table_of(problems, device, fields, whole=False)
        unanswered, answers = self._core.select_many(table)
        if _shapes.is_pandas(problems):
            return _shapes.answers_as_frame(unanswered, answers, problems.index)
        return _shapes.answers_as_lists(unanswered, answers)

    def plan(self, *, solution: str | None = None, **fields: object) -> results.Plan:
        """Returns the kernels, grids and argument bytes of a launch, or raises why there is none.

        `solution` is a FILE#POSITION to launch in place of the selected one.
        """
        return cast(results.Plan, json.loads(self._core.plan(keywords(fields), solution or "")))

    def sweep(
        self, *, device: str | Iterable[str] | None = None, **fields: object
    ) -> list[results.Interval]:
        """Returns each interval that has one kernel, for one device after another.

        One or two of m, n, k and batch are a `range` or a list of sizes.
        """
        return json_lines(self._core.sweep(keywords(fields), words(device or "")))

    def coverage(
        self, shapes: Path | Problems | None = None, *, device: str | None = None, **fields: object
    ) -> results.Coverage:
        """Returns what each device gets, for the shapes of a file or a table if there are any."""
        workload = _shapes.workload_of(shapes, device, fields)
        return cast(results.Coverage, json.loads(self._core.coverage(workload, device or "", "")))

    def untuned(
        self,
        shapes: Path | Problems,
        *,
        by: Literal["flops", "calls"] = "flops",
        device: str | None = None,
        **fields: object,
    ) -> results.Coverage:
        """Returns `coverage`, with each device's shapes that no Equality or Range row answers."""
        if shapes is None:
            raise TypeError("untuned() needs shapes")
        workload = _shapes.workload_of(shapes, device, fields)
        return cast(results.Coverage, json.loads(self._core.coverage(workload, device or "", by)))
