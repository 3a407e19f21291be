"""The checks of a change to logic, which read its files and need no open library."""

from __future__ import annotations

import json
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Literal, cast

from . import _core, results
from ._arguments import Path, json_lines, path_bytes, reading, words
from ._shapes import Problems, workload_of


@dataclass(frozen=True)
class LintReport:
    """What `lint` found. As a condition it is true if the run passed."""

    findings: list[results.Finding]
    summary: str
    """The program's last line, which counts the files and the findings."""
    passed: bool
    """Whether no finding is an error, so that the program would exit with 0."""

    def __bool__(self) -> bool:
        return self.passed


def lint(
    *paths: Path,
    select: str | Iterable[str] = (),
    ignore: str | Iterable[str] = (),
    architecture: str | Iterable[str] = (),
    kernels: Path | None = None,
    baseline: Path | None = None,
    known_bugs: Path | None = None,
    since: str | None = None,
    config: Path | None = None,
    dialect: str | None = None,
    profile: str | None = None,
    fix: bool = False,
    jobs: int = 0,
) -> LintReport:
    """Checks logic files. The arguments are the program's options, over .gemmlogic.yaml."""
    findings, summary, passed = _core.lint(
        [path_bytes(path) for path in paths],
        words(select),
        words(ignore),
        words(architecture),
        path_bytes(kernels),
        path_bytes(baseline),
        path_bytes(known_bugs),
        since or "",
        path_bytes(config),
        dialect or "",
        str(profile or ""),
        fix,
        jobs,
    )
    return LintReport(json_lines(findings), summary, passed)


def diff(
    old: Path,
    new: Path,
    shapes: Path | Problems | None = None,
    *,
    device: str | None = None,
    old_device: str | None = None,
    new_device: str | None = None,
    profile: str | None = None,
    old_profile: str | None = None,
    new_profile: str | None = None,
    kernels: Path | None = None,
    old_kernels: Path | None = None,
    new_kernels: Path | None = None,
    behavior: Mapping[str, bool] | None = None,
    old_behavior: Mapping[str, bool] | None = None,
    new_behavior: Mapping[str, bool] | None = None,
    env: Mapping[str, int] | None = None,
    grid: Literal["binary", "kdtree"] | None = None,
    jobs: int = 0,
    **fields: object,
) -> results.Diff:
    """Returns the problems that get another kernel from `new` than from `old`, or lose theirs.

    Without `shapes`, problems are derived from the tables. The other arguments are the program's
    options of the same names.
    """
    before = reading(old_profile, old_kernels, old_behavior)
    after = reading(new_profile, new_kernels, new_behavior)
    report = _core.diff(
        _core.DiffSide(path_bytes(old), old_device or "", before),
        _core.DiffSide(path_bytes(new), new_device or "", after),
        reading(profile, kernels, behavior, env, grid, jobs),
        workload_of(shapes, device, fields),
        device or "",
    )
    return cast(results.Diff, json.loads(report))
