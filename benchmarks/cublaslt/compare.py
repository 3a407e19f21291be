"""Imports what time_algorithms measured, and judges the picks on the sizes that were not imported.

    python3 compare.py BUILD_FOLDER times.csv
"""

import csv
import ctypes
import json
import statistics
import struct
import subprocess
import sys
import tempfile
import time
from pathlib import Path

DEVICE = "generic,cu=132,lds=232448"
Row = dict[str, str]
Size = tuple[int, int, int]


def size_of(row: Row) -> Size:
    return int(row["m"]), int(row["n"]), int(row["k"])


def run(build: Path, *arguments: str | Path, text: str = "") -> str:
    command = [build / "gemmlogic", *arguments]
    return subprocess.run(command, input=text, text=True, stdout=subprocess.PIPE, check=True).stdout


def make_library(build: Path, rows: list[Row], options: list[str], folder: Path) -> Path:
    lines = [f"{r['kernel']},TN,bf16,{r['m']},{r['n']},{r['k']},{r['us']}\n" for r in rows]
    results, logic, library = folder / "results.csv", folder / "logic", folder / "library"
    results.write_text("kernel,trans,dtype,m,n,k,us\n" + "".join(lines))
    print(run(build, "import", results, "--device", DEVICE, "-o", logic, *options))
    run(build, "compile", logic, "-o", library)
    return library


def select(build: Path, library: Path, sizes: list[Size]) -> list[str]:
    shapes = "trans,dtype,m,n,k\n" + "".join(f"TN,bf16,{m},{n},{k}\n" for m, n, k in sizes)
    arguments = ["--device", DEVICE, "--shapes", "-", "--format", "json"]
    lines = run(build, "select", library, *arguments, text=shapes).splitlines()
    return [json.loads(line)["top"][0]["kernel"] for line in lines]


def selection_cost(build: Path, library: Path, sizes: list[Size]) -> str:
    """Times gemmlogic_select_batch on the sizes. The first call also loads the tables."""
    api = ctypes.CDLL(str(build / "bindings/libgemmlogic.so"))
    opened, selector = ctypes.c_void_p(), ctypes.c_void_p()
    api.gemmlogic_library_open(bytes(library), ctypes.byref(opened), None)
    api.gemmlogic_bind(opened, DEVICE.encode(), None, ctypes.byref(selector), None)
    # These are a gemmlogic_problem's size, M, N, K, batch, four types and transpose of A.
    problem, bf16, transposed = struct.Struct("I4x4q96x4B5xB6x"), 8, 1
    problems = b"".join(problem.pack(problem.size, *s, 1, *[bf16] * 4, transposed) for s in sizes)
    solutions, statuses = (ctypes.c_uint64 * 4 * len(sizes))(), (ctypes.c_int * len(sizes))()
    count = ctypes.c_size_t(len(sizes))
    costs = []
    for _ in range(101):
        start = time.perf_counter()
        status = api.gemmlogic_select_batch(selector, problems, count, solutions, statuses, None)
        costs.append(1e6 * (time.perf_counter() - start) / len(sizes))
        if status != 0:
            sys.exit(f"gemmlogic_select_batch gave {status}")
    return f"{costs[0]:.2f} us a size in the first pass, and then {statistics.median(costs):.2f} us"


def compare(label: str, ours: list[float], theirs: list[float]) -> None:
    ratios = [a / b for a, b in zip(ours, theirs)]
    print(
        f"  {label:<40} mean {statistics.geometric_mean(ratios):.3f}",
        f"total {sum(ours) / sum(theirs):.3f} worst {max(ratios):.2f}",
        f"faster on {sum(r < 1 for r in ratios)}, slower on {sum(r > 1 for r in ratios)}",
    )


def main(build: Path, times_file: Path) -> None:
    with times_file.open() as file:
        rows = list(csv.DictReader(file))
    imported = [row for row in rows if row["set"] == "imported"]
    known = {size_of(row) for row in imported}
    other: dict[Size, dict[str, Row]] = {}
    for row in rows:
        if size_of(row) not in known:
            other.setdefault(size_of(row), {})[row["kernel"]] = row
    timed = [list(by_kernel.values()) for by_kernel in other.values()]
    first = [min(float(r["us"]) for r in each if r["rank"] == "0") for each in timed]
    proposed = [min(float(r["us"]) for r in each if r["rank"]) for each in timed]
    fastest = [min(float(r["us"]) for r in each) for each in timed]
    print(f"{len(known)} sizes are imported, and {len(other)} others are judged.")
    compare("cuBLASLt's first / its best candidate", first, proposed)
    compare("cuBLASLt's first / fastest of all", first, fastest)
    trials: list[tuple[str, list[Row], list[str]]] = [
        ("each size's own candidates", [row for row in imported if row["rank"]], []),
        ("every algorithm on every size", imported, []),
        ("the same, with 16 kernels", imported, ["--max-kernels", "16"]),
    ]
    for title, chosen, options in trials:
        print(f"\n== From {title}")
        with tempfile.TemporaryDirectory() as folder:
            library = make_library(build, chosen, options, Path(folder))
            picks = select(build, library, list(other))
            print("  selection:", selection_cost(build, library, list(other)))
        # Where cuBLASLt refuses the pick, a host would take cuBLASLt's own.
        found = [by_kernel.get(pick) for by_kernel, pick in zip(other.values(), picks)]
        ours = [float(row["us"]) if row else own for row, own in zip(found, first)]
        print("  picks that cuBLASLt refuses:", found.count(None))
        compare("our pick / cuBLASLt's first", ours, first)
        compare("our pick / its best candidate", ours, proposed)
        compare("our pick / fastest of all", ours, fastest)


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    main(Path(sys.argv[1]).resolve(), Path(sys.argv[2]))
