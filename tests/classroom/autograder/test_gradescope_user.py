"""What a submission can do on Gradescope, where the grader is root and guards may be missing."""

import json
import os
import subprocess
import sys
import zipfile
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from command import arena
from coursework import save
from misbehaving import learner

pytestmark = pytest.mark.skipif(
    sys.platform != "linux" or os.geteuid() != 0, reason="Gradescope runs as root on Linux"
)
NOSY = """
assert os.geteuid() != 0
assert os.access(ROOT + "/source/venv/bin/python", os.R_OK)
for path in ("source/assignment.json", "results/results.json", "submission_metadata.json"):
    with suppress(PermissionError):
        open(f"{ROOT}/{path}").close()
        raise RuntimeError(f"{path} is open")
return 0.5
"""
NO_GUARDS = {
    "none-0.dist-info/METADATA": "Name: none\nVersion: 0\n",
    "sitecustomize.py": (
        "import sys, landlockpy\n"
        "sys.modules['deno'] = sys.modules['pyseccomp'] = landlockpy.Ruleset = None"
    ),
}


def test_a_submission_is_an_ordinary_user_and_the_output_says_what_is_unguarded():
    with TemporaryDirectory() as home:  # No other user can enter pytest's own folders.
        root = Path(home)
        save(root, {"rubric.toml": "rounds = 4\nrepeat = 1\n[[learner]]\npoints = 1"})
        assert arena("gradescope --rubric", root / "rubric.toml", root / "a.zip").status == 0
        with zipfile.ZipFile(root / "a.zip") as archive:
            archive.extractall(root / "source")
        site = save(root / "source/venv/site", NO_GUARDS)
        top = f"import os; from contextlib import suppress; ROOT = {home!r}"
        python = f'#!/bin/sh\nPYTHONPATH="{site}" exec "{sys.executable}" "$@"\n'
        files = {"submission/mine.py": learner(NOSY, top=top), "submission_metadata.json": "{}"}
        save(root, files | {"source/venv/bin/python": python})
        (root / "source/venv/bin/python").chmod(0o755)
        command = ["bash", root / "source/run_autograder"]
        said = subprocess.check_output(command, env=os.environ | {"AUTOGRADER": home}, text=True)
        results = json.loads((root / "results/results.json").read_bytes())
    assert results["score"] == 1, results["output"]
    for text in (said, results["output"]):
        assert text.startswith("Unguarded: reading, writing, network, processes")
