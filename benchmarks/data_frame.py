"""Times a DataFrame of a million problems, beside the C++ loop over the same ones.

Figures are CPU time, and the median of a few rounds.

Usage: data_frame.py BUILD_FOLDER DATA_FOLDER
"""

import statistics
import subprocess
import sys
import tempfile
import time
from typing import Any

import numpy
import pandas

import gemmlogic

# Each has a library, a device and a number of rows. The first is a whole installed library. The
# second lacks its large tables, so that most problems take the scan for a fallback.
WORKLOADS = [("installed-7.2", "gfx1201", 1_000_000), ("installed-6.4", "mi300x", 50_000)]
ROUNDS = 3
# Sizes are drawn evenly on a logarithmic scale, up to 2 to this power.
LARGEST_POWER = 14


def random_problems(rows: int) -> Any:
    random = numpy.random.default_rng(1)
    columns = {size: (2 ** random.uniform(0, LARGEST_POWER, rows)).astype(int) for size in "mnk"}
    columns["trans"] = random.choice(["NN", "NT", "TN"], rows)
    columns["dtype"] = random.choice(["bf16", "fp16"], rows)
    columns["bias"] = random.choice([False, True], rows)
    return pandas.DataFrame(columns)


def measure(build: str, path: str, device: str, rows: int, shapes: str) -> None:
    problems = random_problems(rows)
    problems.to_csv(shapes, index=False)
    library = gemmlogic.open(path, device=device)

    times: dict[str, list[float]] = {}
    for _ in range(ROUNDS):
        start, start_on_cpu = time.perf_counter_ns(), time.process_time_ns()
        answers = library.select_many(problems)
        taken, on_cpu = time.perf_counter_ns() - start, time.process_time_ns() - start_on_cpu
        loop = [f"{build}/benchmarks/selection_loop", path, device, shapes]
        picking, serving, workgroups = subprocess.check_output(loop).split()
        if int(workgroups) != answers["workgroups"].sum():
            sys.exit("Python and C++ gave different answers")
        for name, nanoseconds in {
            "C++, Selector::Pick": float(picking),
            "C++, with the counts of the launch": float(serving),
            "Python, DataFrame to DataFrame": on_cpu / rows,
            "Python, by the clock on the wall": taken / rows,
        }.items():
            times.setdefault(name, []).append(nanoseconds)
    kernels, fallbacks = answers["kernel"].nunique(), answers["fallback"].mean()
    print(f"== {path} on {device}: {rows} rows, {kernels} kernels, {fallbacks:.0%} fallbacks")
    for name, rounds in times.items():
        print(f"{name}: {statistics.median(rounds):.0f} ns a row")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        for name, device, rows in WORKLOADS:
            measure(sys.argv[1], f"{sys.argv[2]}/{name}", device, rows, f"{folder}/shapes.csv")
