"""The types of the extension module. An empty text leaves an option open, and paths are bytes."""

from typing import Any, Optional

_Keywords = list[tuple[str, str]]

VERSION: str

class Error(Exception): ...
class Note(UserWarning): ...

class Table:
    def __init__(
        self, rows: int, columns: list[tuple[str, list[Any]]], common: _Keywords, device: str, /
    ) -> None: ...

def bears_on_selection(column: str, /) -> bool: ...

class Workload:
    def __init__(self, table: Table = ..., /) -> None: ...
    def rows(self) -> str: ...

def read_workload(
    path: bytes, fields: _Keywords, device: str, tokens: list[int], gpus: Optional[int], /
) -> Workload: ...

class Reading:
    def __init__(
        self,
        profile: str,
        kernels: bytes,
        switches: list[str],
        variables: _Keywords,
        grid: str,
        jobs: int,
        /,
    ) -> None: ...

class Library:
    def __init__(self, name: bytes, device: str, reading: Reading, /) -> None: ...
    def select(
        self, fields: _Keywords, top: int, all: bool, explain: bool, override: bytes, /
    ) -> tuple[str, str]: ...
    def select_many(
        self, table: Table, /
    ) -> tuple[memoryview, dict[str, tuple[memoryview, Optional[list[str]]]]]: ...
    def plan(self, fields: _Keywords, solution: str, /) -> str: ...
    def sweep(self, fields: _Keywords, devices: list[str], /) -> str: ...
    def coverage(self, workload: Workload, device: str, by: str, /) -> str: ...

class DiffSide:
    def __init__(self, name: bytes, device: str, reading: Reading, /) -> None: ...

def diff(
    old: DiffSide, new: DiffSide, shared: Reading, workload: Workload, device: str, /
) -> str: ...
def lint(
    paths: list[bytes],
    select: list[str],
    ignore: list[str],
    architectures: list[str],
    kernels: bytes,
    baseline: bytes,
    known_bugs: bytes,
    since: str,
    config: bytes,
    dialect: str,
    profile: str,
    fix: bool,
    jobs: int,
    /,
) -> tuple[str, str, bool]: ...
