"""Each question gets the program's own answer, of the type that is declared for it."""

import contextlib
import io
import re
import subprocess
import typing
from pathlib import Path

import pytest
from conftest import SOURCE

import gemmlogic
from gemmlogic import results

LINEAR = {"m": 32, "n": 4096, "k": 1024, "dtype": "bf16", "convention": "torch"}
OPTIONS = "--device mi300x -m 4096 -n 32 -k 1024 --transA T -r bf16_r"
LAYERS = "examples/shapes/layers.csv"


def conforms(value, kind):
    """Returns whether a value has a type, and for a TypedDict no key that it does not declare."""
    origin, parts = typing.get_origin(kind), typing.get_args(kind)
    if hasattr(kind, "__required_keys__"):
        members = typing.get_type_hints(kind)
        assert kind.__required_keys__ <= value.keys() <= members.keys(), kind
        return all(conforms(value[key], members[key]) for key in value)
    if origin is typing.Union:
        return type(None) in parts if value is None else any(conforms(value, p) for p in parts)
    if origin is typing.Literal:
        return value in parts
    if origin in (list, dict):
        items = value.values() if isinstance(value, dict) else value
        return isinstance(value, origin) and all(conforms(item, parts[-1]) for item in items)
    return kind is typing.Any or isinstance(value, kind)


def test_select(library, program):
    answer = library.select(top=3, explain=True, **LINEAR)
    assert answer["top"] and conforms(answer, results.Selection)
    assert answer == program.document(f"select examples/logic {OPTIONS} --top 3 --explain")
    assert library.select(top=3, explain=True, **answer["problem"]) == answer
    assert library.select(all=True, **LINEAR) == program.document(
        f"select examples/logic {OPTIONS} --all"
    )
    assert "GridBased, binary search" in library.explain(**LINEAR)


def test_a_miss_is_an_answer(library):
    answer = library.select(m=1, n=1, k=1, dtype="f64")
    assert answer["top"] == [] and answer["closest"] and conforms(answer, results.Selection)
    with pytest.raises(gemmlogic.Error, match="no solution"):
        library.plan(m=1, n=1, k=1, dtype="f64")


def test_plan(library, program):
    plan = library.plan(**LINEAR)
    assert plan == program.document(f"plan examples/logic {OPTIONS}")
    assert conforms(plan, results.Plan)
    assert library.plan(solution="{file}#{position}".format(**plan["solution"]), **LINEAR) == plan


@pytest.mark.parametrize(
    "sizes, text",
    [(range(1, 4097), "1:4096"), (range(64, 0, -16), "16:64:16"), ([9, 1], "1,9"), ([5], "5:5")],
)
def test_sweep(library, program, sizes, text):
    intervals = library.sweep(device=["mi300x", "mi300a"], **{**LINEAR, "m": sizes})
    assert intervals and conforms(intervals, list[results.Interval])
    assert intervals == program.lines(
        f"sweep examples/logic {OPTIONS.replace('-n 32', '-n ' + text)} --device mi300a"
    )


def test_coverage(library, program):
    command = "coverage examples/logic --device mi300x"
    assert library.coverage() == program.document(command)
    untuned = library.untuned(LAYERS, by="calls")
    assert untuned == program.document(f"{command} --shapes {LAYERS} --untuned --by calls")
    assert conforms(untuned, results.Coverage)
    from_rows = library.untuned(gemmlogic.read_shapes(LAYERS), by="calls")
    ranked = [
        [(shape["columns"]["Layer"], shape["share"]) for shape in report["devices"][0]["untuned"]]
        for report in (untuned, from_rows)
    ]
    assert ranked[0] and ranked[0] == ranked[1]


def test_diff(program):
    report = gemmlogic.diff("examples/logic", Path("examples/retuned"))
    assert report == program.document("diff examples/logic examples/retuned")
    assert report["verdict"] == "differs" and conforms(report, results.Diff)
    devices = gemmlogic.diff(
        "examples/logic", "examples/logic", LAYERS, old_device="mi300x", new_device="mi300a"
    )
    assert devices == program.document(
        f"diff examples/logic examples/logic --shapes {LAYERS}"
        " --old-device mi300x --new-device mi300a"
    )
    assert conforms(devices, results.Diff)


def test_a_row_that_is_skipped_is_no_proof():
    rows = [{"m": 1, "n": 2, "k": 3}, {"m": "many", "n": 2, "k": 3}]
    same = ("examples/logic", "examples/logic")
    assert gemmlogic.diff(*same, rows[:1], device="mi300x")["verdict"] == "same"
    with pytest.warns(gemmlogic.Note, match="row 2 of 2: skipped: m: 'many'"):
        assert gemmlogic.diff(*same, rows, device="mi300x")["verdict"] != "same"


def test_lint(program):
    report = gemmlogic.lint("examples/logic")
    assert report and report.summary.startswith("Checked ")
    assert report.findings == program.lines("lint examples/logic") != []
    assert conforms(report.findings, list[results.Finding])
    assert gemmlogic.lint("examples/logic", ignore="locked-out").findings != report.findings
    next(Path("examples/logic").rglob("*.yaml")).write_text("[")
    assert not gemmlogic.lint("examples/logic")


def test_the_configuration_holds_as_it_does_for_the_program():
    Path(".gemmlogic.yaml").write_text("paths: [examples/logic]\nprofile: '6.4'\n")
    assert gemmlogic.open("examples/logic", device="mi300x").select(**LINEAR)["profile"] == "6.4"
    assert gemmlogic.lint().summary == gemmlogic.lint("examples/logic").summary


def test_options_reach_the_library(program):
    opened = gemmlogic.open(
        "examples/logic",
        profile="7.2",
        behavior={"mi300a-xcc": False},
        env={"TENSILE_STREAMK_MAX_CUS": 100},
        grid="kdtree",
    )
    assert opened.select(device="mi300x", **LINEAR) == program.document(
        f"select examples/logic {OPTIONS} --profile 7.2 --behavior mi300a-xcc=off"
        " --env TENSILE_STREAMK_MAX_CUS=100 --grid kdtree"
    )


def test_compiled_libraries_and_git_revisions_open(library):
    subprocess.run("gemmlogic compile examples/logic -o compiled".split(), check=True)
    identity = "-c user.name=test -c user.email=test@example.invalid"
    for command in ("init -q", "add examples", f"{identity} commit -qm logic"):
        subprocess.run(["git", *command.split()], check=True)
    for name in ("compiled", "HEAD:examples/logic"):
        assert gemmlogic.open(name, device="mi300x").select(**LINEAR) == library.select(**LINEAR)


def test_a_model_gives_its_layers():
    rows = gemmlogic.read_shapes("examples/shapes/config.json", tokens=[1, 32], tensor_parallel=8)
    assert len(rows) == 10
    assert [rows[5][key] for key in ("layer", "m", "n", "k", "calls")] == [
        *("qkv_proj", 1280, 32, 8192, 80)
    ]


@pytest.mark.parametrize(
    "ask, command",
    [
        (lambda: gemmlogic.open("nowhere"), "select nowhere --device mi300x"),
        (lambda: gemmlogic.lint("examples/logic", select="x"), "lint examples/logic --select x"),
        (lambda: gemmlogic.lint(), "lint"),
        (
            lambda: gemmlogic.read_shapes("examples/shapes/config.json"),
            "select examples/logic --shapes examples/shapes/config.json",
        ),
    ],
)
def test_errors_have_the_programs_words(program, ask, command):
    with pytest.raises(gemmlogic.Error) as error:
        ask()
    assert program.run(command).stderr == f"gemmlogic: error: {error.value}\n"


@pytest.mark.parametrize(
    "fields, message",
    [
        ({"colour": "red"}, "'colour' is no field"),
        ({"k": None}, "k is missing"),
        ({"m": 1.5}, "whole number"),
        ({"m": -1}, "-1"),
        ({"sizem": 2}, "more than once"),
        ({"cu": 80}, "needs a device"),
        ({"device": "mi355x"}, "opened for gfx942"),
        ({"top": 0}, "top is 0"),
    ],
)
def test_mistakes_are_named(library, fields, message):
    with pytest.raises(gemmlogic.Error, match=message):
        library.select(**{**LINEAR, **fields})


def test_no_question_is_put_to_logic_that_was_not_read(library):
    other = [{**LINEAR, "device": "mi355x"}]
    for ask in (
        lambda: library.select_many(other),
        lambda: library.coverage(other),
        lambda: library.coverage(device="mi355x"),
        lambda: library.sweep(m=range(1, 9), n=1, k=1, device="mi355x"),
    ):
        with pytest.raises(gemmlogic.Error, match="opened for gfx942"):
            ask()


def test_a_name_that_is_not_utf8_is_an_error_like_any_other():
    with pytest.raises(gemmlogic.Error, match="no"):
        gemmlogic.open("no\udcff")


@pytest.mark.parametrize("page", ["README.md", "docs/python.md"])
def test_the_manual_shows_what_python_prints(page):
    """A block's "# " lines must be in its output. "..." stands for text that is left out."""
    blocks = re.findall(r"```python\n(.*?)```", (SOURCE / page).read_text(), re.DOTALL)
    assert blocks
    names = {}
    for block in blocks:
        if "import pandas" in block:
            pytest.importorskip("pandas")
        with contextlib.redirect_stdout(io.StringIO()) as output:
            exec(block, names)
        for line in re.findall(r"^# (.*)", block, re.MULTILINE):
            for part in line.split("..."):
                assert part.strip() in output.getvalue()
