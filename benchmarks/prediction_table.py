#!/usr/bin/python3
"""Times a Prediction table of 500 solutions beside a real hipBLASLt, and compares the answers.

No such table can be had, so this makes one. It takes the TN table of relabelled-7.2/prediction, and
adds its tiles at other depths that fit the LDS, so that no two solutions look alike to the model.
Each problem is asked once. ARGUMENTS are those of `./dev conform`, which has to have been built.

Usage: prediction_table.py DATA_FOLDER [ARGUMENT...]
"""

import copy
import json
import random
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

import msgpack

SOLUTIONS = 500
MORE_DEPTHS = (16, 96, 128, 256)
LDS_BYTES = 65536
PROBLEMS = 2000
# Sizes are drawn evenly on a logarithmic scale, up to 2 to this power.
LARGEST_POWER = 14


def enlarge(shard: Any, draw: random.Random) -> None:
    solutions = shard["solutions"]
    variants = {}
    for solution in solutions:
        sizes = solution["sizeMapping"]
        m, n, _ = sizes["macroTile"]
        for depth in MORE_DEPTHS:
            if 2 * (m + n) * depth <= LDS_BYTES:
                variants[m, n, depth, sizes["matrixInstruction"][0]] = solution, depth
    index = max(solution["index"] for solution in solutions)
    for model, depth in draw.sample(list(variants.values()), SOLUTIONS - len(solutions)):
        index += 1
        solutions.append(copy.deepcopy(model) | {"index": index})
        solutions[-1]["sizeMapping"]["depthU"] = depth
        shard["library"]["rows"][0]["library"]["table"].append(index)


def random_problem(draw: random.Random) -> dict[str, object]:
    """Half of the sizes are multiples of 16, and a quarter of the problems are batches."""
    problem: dict[str, object] = {"transA": "T"}
    for name in "mnk":
        step = draw.choice([1, 16])
        problem[name] = -(-int(2 ** draw.uniform(0, LARGEST_POWER)) // step) * step
    problem["batch_count"] = int(2 ** draw.uniform(1, 8)) if draw.random() < 0.25 else 1
    return problem


def write_workload(data: Path, folder: Path) -> list[str]:
    """Writes the library and the problems, and returns the options that name them."""
    draw = random.Random(1)
    library, shapes = folder / "library", folder / "shapes.jsonl"
    shutil.copytree(data / "relabelled-7.2/prediction", library)
    (path,) = library.glob("*_Alik_Bljk_*.dat")
    shard = msgpack.unpackb(path.read_bytes())
    enlarge(shard, draw)
    path.write_bytes(msgpack.packb(shard))
    lines = [json.dumps({"problem": random_problem(draw)}) + "\n" for _ in range(PROBLEMS)]
    shapes.write_text("".join(lines))
    return [f"--library={library}", f"--shapes={shapes}", "--device=mi300x", f"--timed={PROBLEMS}"]


if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    with tempfile.TemporaryDirectory() as work:
        options = write_workload(Path(sys.argv[1]), Path(work))
        conform = Path(__file__).parents[1] / "tests/conform/run"
        sys.exit(subprocess.run([conform, *sys.argv[2:], *options]).returncode)
