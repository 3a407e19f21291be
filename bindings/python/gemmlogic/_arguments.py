"""Spells Python's values as the command line does."""

from __future__ import annotations

import json
import os
from collections.abc import Iterable, Mapping
from typing import Any, Union

from . import _core

Path = Union[str, "os.PathLike[str]"]


def path_bytes(path: Path | None) -> bytes:
    encoded = b"" if path is None else os.fsencode(path)
    if b"\0" in encoded:
        raise ValueError("a path has no null byte")
    return encoded


def words(values: str | Iterable[str]) -> list[str]:
    """Returns one word or several as a list."""
    return [values] if isinstance(values, str) else list(values)


def keywords(fields: Mapping[str, object]) -> list[tuple[str, str]]:
    """Returns the fields that are not None as text."""
    return [(name, _spelled(value)) for name, value in fields.items() if value is not None]


def _spelled(value: object) -> str:
    if isinstance(value, range) and value:
        return f"{min(value[0], value[-1])}:{max(value[0], value[-1])}:{abs(value.step)}"
    if isinstance(value, Iterable) and not isinstance(value, (str, bytes)):
        sizes = [str(size) for size in value]
        # Without a comma, one size would not be a sweep.
        return f"{sizes[0]}:{sizes[0]}" if len(sizes) == 1 else ",".join(sizes)
    return str(value)


def reading(
    profile: str | None = None,
    kernels: Path | None = None,
    behavior: Mapping[str, bool] | None = None,
    env: Mapping[str, int] | None = None,
    grid: str | None = None,
    jobs: int = 0,
) -> _core.Reading:
    switches = [f"{name}={_switch(state)}" for name, state in (behavior or {}).items()]
    return _core.Reading(
        str(profile or ""), path_bytes(kernels), switches, keywords(env or {}), grid or "", jobs
    )


def _switch(state: object) -> object:
    """Leaves anything but a bool for the library to judge, since the text "off" is true."""
    return ("on" if state else "off") if isinstance(state, bool) else state


def json_lines(text: str) -> list[Any]:
    return [json.loads(line) for line in text.split("\n") if line]
