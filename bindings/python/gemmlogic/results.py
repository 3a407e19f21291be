"""The types of results, which are the program's JSON. Later releases may add keys.

A class whose name ends in `Always` holds the keys that are always there.
"""

from __future__ import annotations

from typing import Any, Literal, Optional, TypedDict, Union

Problem = dict[str, Union[int, str, bool]]
"""The fields of a GEMM by hipblaslt-bench's names. Given as keywords, they mean the same again."""


class _DeviceAlways(TypedDict):
    arch: str
    cu: int


class Device(_DeviceAlways, total=False):
    """A GPU, or a partition of one."""

    xcd: int
    chip: str


class Solution(TypedDict):
    """A kernel and its place in the library."""

    file: str
    position: int
    index: int
    kernel: str
    library_type: str
    fingerprint: str
    line: int


class _ChoiceAlways(Solution):
    cu_fallback: bool
    xf32_fallback: bool
    estimate: bool
    tile: list[int]
    depth: int
    split: int
    stream_k: bool
    workgroups: int
    waves: float
    padding: float
    workspace: int


class Choice(_ChoiceAlways, total=False):
    """A solution for a problem, with the counts of its launch. They do not predict time."""

    row: dict[str, Any]
    estimate_reason: str
    cannot_launch: str
    pool_size: int
    reason: str


class _Answer(TypedDict):
    device: Device
    profile: str
    problem: Problem


class _SelectionAlways(_Answer):
    top: list[Choice]


class Selection(_SelectionAlways, total=False):
    """What `Library.select` returns. If `top` is empty, a `fallback` may run all the same."""

    fallback: Choice
    closest: str
    explain: Any
    override_line: int
    env: dict[str, int]


class Kernel(TypedDict):
    """One launch. An argument is its name, offset, size and bytes in hexadecimal."""

    name: str
    workgroup_size: list[int]
    num_workgroups: list[int]
    cluster: list[int]
    shared_mem_bytes: int
    args_size: int
    args: list[list[Any]]


class _PlanAlways(_Answer):
    solution: Solution
    required_workspace: int
    kernels: list[Kernel]


class Plan(_PlanAlways, total=False):
    """What `Library.plan` returns."""

    fallback: dict[str, Any]
    estimate: str
    env: dict[str, int]


class _IntervalAlways(_Answer):
    axis: Literal["m", "n", "k", "batch"]
    first: int
    last: int
    sizes: int
    solution: Optional[Choice]
    tuned: bool
    tuned_above: Optional[int]
    flags: dict[str, dict[str, Any]]


class Interval(_IntervalAlways, total=False):
    """Sizes of a sweep that get one kernel. A count is given as its least and its greatest."""

    workgroups: list[int]
    waves: list[float]
    padding: list[float]
    workspace: list[int]
    env: dict[str, int]


class _DeviceCoverageAlways(TypedDict):
    name: str
    device: Device
    solutions: dict[str, Any]
    matrix: list[dict[str, Any]]
    selections: dict[str, Any]


class DeviceCoverage(_DeviceCoverageAlways, total=False):
    """What one device gets."""

    untuned: list[dict[str, Any]]


class _CoverageAlways(TypedDict):
    profile: str
    devices: list[DeviceCoverage]


class Coverage(_CoverageAlways, total=False):
    """What `Library.coverage` and `Library.untuned` return."""

    untuned_by: str
    unread: list[str]
    env: dict[str, int]
    line_envs: list[dict[str, int]]


class Tally(TypedDict):
    """Problems or calls, by what a change does to them."""

    compared: int
    changed: int
    lost: int
    gained: int


class _DiffAlways(TypedDict):
    version: int
    old: dict[str, str]
    new: dict[str, str]
    problems: Literal["derived", "given"]
    verdict: str
    verdict_scope: Literal["all", "shapes"]
    unproved: list[str]
    summary: Tally
    calls: Tally
    cannot_launch: int
    devices: list[dict[str, Any]]
    changes: list[dict[str, Any]]
    solutions: list[dict[str, Any]]
    file_summaries: list[dict[str, Any]]
    missing_files: list[str]
    speeds: dict[str, Any]
    notes: list[str]


class Diff(_DiffAlways, total=False):
    """What `diff` returns."""

    files: dict[str, int]
    verdict_device: str
    env: dict[str, int]


class Finding(TypedDict):
    """One occurrence of what a rule of lint looks for."""

    rule: str
    severity: Literal["error", "warning", "note"]
    file: str
    line: int
    column: int
    message: str
    fixable: bool
