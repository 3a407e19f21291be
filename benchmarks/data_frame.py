"""Times a DataFrame of a million problems, beside the C++ loop over the same ones.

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

ROWS = 1_000_000
ROUNDS = 3
DEVICE = "mi300x"
# Sizes are drawn evenly on a logarithmic scale, up to 2 to this power.
LARGEST_POWER = 14


def random_problems() -> Any:
    random = numpy.random.default_rng(1)
    columns = {size: (2 ** random.uniform(0, LARGEST_POWER, ROWS)).astype(int) for size in "mnk"}
    columns["trans"] = random.choice(["NN", "NT", "TN"], ROWS)
    columns["dtype"] = random.choice(["bf16", "fp16"], ROWS)
    columns["bias"] = random.choice([False, True], ROWS)
    return pandas.DataFrame(columns)


def main(build: str, data: str, work: str) -> None:
    compiled, shapes = f"{work}/library", f"{work}/shapes.csv"
    subprocess.run(
        [f"{build}/gemmlogic", "compile", f"{data}/logic-2024", "--arch", "gfx942", "-o", compiled]
        + ["--profile", "2024", "--kernels", f"{data}/custom-kernels-2024"],
        check=True,
    )
    problems = random_problems()
    problems.to_csv(shapes, index=False)
    library = gemmlogic.open(compiled, device=DEVICE)

    times: dict[str, list[float]] = {}
    for _ in range(ROUNDS):
        start, start_on_cpu = time.perf_counter_ns(), time.process_time_ns()
        answers = library.select_many(problems)
        taken, on_cpu = time.perf_counter_ns() - start, time.process_time_ns() - start_on_cpu
        loop = [f"{build}/benchmarks/selection_loop", compiled, DEVICE, shapes]
        picking, serving, workgroups = subprocess.check_output(loop).split()
        if int(workgroups) != answers["workgroups"].sum():
            sys.exit("Python and C++ gave different answers")
        for name, nanoseconds in {
            "C++, Selector::Pick": float(picking),
            "C++, with the counts of the launch": float(serving),
            "Python, DataFrame to DataFrame": on_cpu / ROWS,
            "Python, by the clock on the wall": taken / ROWS,
        }.items():
            times.setdefault(name, []).append(nanoseconds)
    print(f"{ROWS} rows, {answers['kernel'].nunique()} kernels, median CPU time of {ROUNDS} rounds")
    for name, rounds in times.items():
        print(f"{name}: {statistics.median(rounds):.0f} ns a row")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(sys.argv[1], sys.argv[2], folder)
