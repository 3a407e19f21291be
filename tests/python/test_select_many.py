"""Many problems at once get the answers that they get one at a time, in whatever container."""

import collections
import random
import subprocess
import sys
import threading

import pytest

import gemmlogic


@pytest.fixture
def pandas():
    return pytest.importorskip("pandas")


def random_rows(count):
    draw = random.Random(1)
    sizes = [0, 1, 16, 128, 1024, 4096]
    return [
        {
            **{size: draw.choice([*sizes, draw.randrange(9000)]) for size in "mnk"},
            "batch": draw.choice([1, 1, 3, None]),
            "dtype": draw.choice(["bf16", "fp16", "fp16", "f64"]),
            "device": draw.choice([None, "mi300a", "mi300x-cpx"]),
            "ldc": draw.choice([None, None, 512]),
            **draw.choice([{"convention": "torch"}, {"trans": "TN"}, {"bias": True}, {}]),
        }
        for _ in range(count)
    ]


def test_every_row_gets_what_select_gives(library):
    rows = random_rows(1500)
    answers = library.select_many(rows)
    assert None in answers["kernel"] and len(set(answers["kernel"])) > 5 and any(answers["tuned"])
    for place, row in enumerate(rows):
        got = {name: column[place] for name, column in answers.items()}
        answer = library.select(**row)
        choice = answer["top"][0] if answer["top"] else answer.get("fallback")
        assert (got.pop("reason") is None) == bool(answer["top"] and "cannot_launch" not in choice)
        if choice is None:
            assert all(value is None or value is False for value in got.values())
            continue
        choice["tile_m"], choice["tile_n"] = choice["tile"]
        choice["workspace_bytes"] = choice["workspace"]
        choice["tuned"] = bool(answer["top"]) and choice["library_type"] in ("Equality", "Range")
        choice["fallback"] = not answer["top"]
        choice["cannot_launch"] = "cannot_launch" in choice
        assert got == {name: choice[name] for name in got}


def test_a_data_frame_gets_a_data_frame(library, pandas):
    rows = random_rows(300)
    frame = pandas.DataFrame(rows, index=range(900, 600, -1))
    expected = library.select_many(rows)
    for problems in (frame, frame.convert_dtypes(), frame.astype("category")):
        answers = library.select_many(problems)
        assert answers.index.equals(frame.index)
        assert answers.astype(object).where(answers.notna(), None).to_dict("list") == expected
    assert len(frame.join(answers)) == len(rows)
    assert library.select_many(frame[:0]).shape == (0, len(expected))


def test_containers_mean_the_same(library):
    expected = library.select_many([{"m": 4096, "n": 16, "k": 1024, "trans": "TN", "dtype": "bf16"}])
    assert expected["kernel"] != [None]
    for problems in (
        [(4096, 16, 1024)],
        iter([[4096.0, "16", " 1024 "]]),
        [collections.namedtuple("Row", "k n m")(1024, 16, 4096)],
        {"M": [4096], "N (tokens)": range(16, 17), "K": (1024,), "layer": [object()]},
    ):
        assert library.select_many(problems, trans="TN", dtype="bf16") == expected
    assert library.select_many({"m": [16]}, m=1, n=4096, k=1024, convention="torch", r="bf16") == (
        expected
    )


def test_aiters_frame_is_read_as_its_file_is(library, pandas):
    frame = pandas.DataFrame([{"M": 16, "N": 4096, "K": 1024, "dtype": "torch.bfloat16"}] * 2)
    linear = library.select_many(frame, convention="torch")
    assert library.select_many(frame.assign(scaleAB=False, splitK=6)).equals(linear)
    with pytest.raises(gemmlogic.Error, match="aiter's table of quantised"):
        library.select_many(frame.assign(q_dtype_w="torch.int8"))


@pytest.mark.parametrize("size", [-1, 1.5, 2**41, 2**70, True, None, float("nan"), "x"])
def test_a_bad_row_keeps_its_place(library, size):
    with pytest.warns(gemmlogic.Note, match="row 2 of 3: skipped") as notes:
        answers = library.select_many({"m": [64, size, 64]}, n=64, k=64)
    assert notes[0].filename == __file__
    assert answers["kernel"][0] == answers["kernel"][2] is not None
    assert answers["kernel"][1] is None and answers["reason"][1] in str(notes[0].message)


def test_a_bad_table_is_refused(library):
    for problems, error, message in (
        ({"m": [1], "n": [1]}, gemmlogic.Error, "no column gives k"),
        ({"m": [1], "M": [1], "n": [1], "k": [1]}, gemmlogic.Error, "two columns give m"),
        ({"m": [1], "n": [1, 2], "k": [1]}, ValueError, "2 values, and not 1"),
        ({"m": 1, "n": 2, "k": 3}, TypeError, "no column"),
        ([(1, 2, 3, 4)], ValueError, "neither"),
        ("shapes.csv", TypeError, "read_shapes"),
    ):
        with pytest.raises(error, match=message):
            library.select_many(problems)
    with pytest.warns(gemmlogic.Note, match="'trnsA' is not known"):
        library.select_many([{"m": 1, "n": 1, "k": 1, "trnsA": "T"}])


def test_other_threads_run_meanwhile(library):
    """With so long a turn, another thread runs only if this one lets go of the GIL."""
    from gemmlogic import _shapes

    table = _shapes.table_of({"m": range(1, 200_000)}, None, {"n": 64, "k": 64}, whole=False)
    go, ran = threading.Event(), []
    thread = threading.Thread(target=lambda: (go.wait(), ran.append(True)))
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1000)
    try:
        thread.start()
        go.set()
        for _ in range(50):
            if not ran:
                library._core.select_many(table)
        assert ran
    finally:
        sys.setswitchinterval(interval)
        thread.join()


def test_pandas_is_not_needed():
    script = (
        "import gemmlogic, sys; gemmlogic.open('examples/logic').select_many([(1, 2, 3)], "
        "device='mi300x'); assert not {'pandas', 'numpy'} & sys.modules.keys()"
    )
    subprocess.run([sys.executable, "-B", "-c", script], check=True)
