"""The tests run from a scratch folder that has the examples, with the program on PATH."""

import json
import shutil
import subprocess
import warnings
from pathlib import Path

import pytest

import gemmlogic

SOURCE = Path(__file__).parents[2]


@pytest.fixture(autouse=True)
def scratch(tmp_path, monkeypatch):
    shutil.copytree(SOURCE / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    with warnings.catch_warnings():
        warnings.simplefilter("error", gemmlogic.Note)
        yield


@pytest.fixture
def library():
    return gemmlogic.open("examples/logic", device="mi300x")


class Program:
    def run(self, command):
        arguments = ["gemmlogic", *command.split(), "--format", "json"]
        return subprocess.run(arguments, capture_output=True, text=True)

    def lines(self, command):
        return [json.loads(line) for line in self.run(command).stdout.splitlines()]

    def document(self, command):
        return json.loads(self.run(command).stdout)


@pytest.fixture
def program():
    return Program()
