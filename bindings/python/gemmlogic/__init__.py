"""Asks hipBLASLt's library logic which GEMM kernel runs, with no GPU.

    library = gemmlogic.open("/opt/rocm", device="mi300x")
    library.select(m=4096, n=32, k=1024, trans="TN", dtype="bf16")["top"][0]["kernel"]

Results are the program's JSON as dictionaries. Its errors are raised as `Error`, and its notes are
warnings of the class `Note`.
"""

from . import results
from ._core import VERSION, Error, Note
from ._gates import LintReport, diff, lint
from ._library import Library, open
from ._shapes import read_shapes

__all__ = [
    "Error",
    "Library",
    "LintReport",
    "Note",
    "diff",
    "lint",
    "open",
    "read_shapes",
    "results",
]
__version__ = VERSION
