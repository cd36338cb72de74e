"""The search plays thousands of games, under limits that are meant for a few."""

import pytest
from command import arena

from arena import exploit
from arena.search.adversaries import HURRIED

OPTIONS = {"game": "experts", "size": 3, "rounds": 30, "effort": "quick", "repeat": 2, "jobs": 1}
BUSY = "end = time.process_time() + 0.03\n        while time.process_time() < end: pass"
UNIFORM = """
import time
from arena import Learner

class Uniform(Learner):
    game = "experts"

    def start(self):
        {start}

    def predict(self, x):
        return [1 / 3] * 3

    def update(self, x, y):
        {update}
"""


def uniform(folder, start="pass", update="pass"):
    (file := folder / "uniform.py").write_text(UNIFORM.format(start=start, update=update))
    return file


def test_a_plain_file_in_the_sandbox_gets_the_search_that_its_built_in_gets(tmp_path):
    assert arena("new", file := tmp_path / "mine.py", "--from", "hedge").status == 0
    assert exploit(file, **OPTIONS).regret == pytest.approx(exploit("hedge", **OPTIONS).regret)


@pytest.mark.parametrize("start", [BUSY, "time.sleep(0.2)"], ids=["busy", "asleep"])
def test_a_slow_plugin_that_fits_its_match_gets_a_shorter_search_and_no_forfeit(start, tmp_path):
    found = exploit(uniform(tmp_path, start=start), time_limit=0.2, **OPTIONS)
    assert (found.status, found.regret) == ("ok", pytest.approx(20))
    assert HURRIED in found.explanation


def test_a_large_plugin_that_fits_its_match_is_played_in_narrower_batches(tmp_path):
    file = uniform(tmp_path, start="self.table = bytes(1) * 6_000_000")
    found = exploit(file, memory_limit=300, **OPTIONS)
    assert (found.status, found.regret) == ("ok", pytest.approx(20))
    assert HURRIED not in found.explanation


@pytest.mark.parametrize(
    ("update", "status"),
    [("while True: pass", "timeout"), ("assert y.sum() != 2", "crashed")],
)
def test_a_plugin_that_fails_in_the_search_forfeits_at_its_own_line(update, status, tmp_path):
    found = exploit(uniform(tmp_path, update=update), time_limit=0.3, **OPTIONS)
    assert (found.status, found.regret, found.explanation) == (status, None, None)
    assert found.error.startswith("uniform.py, line 15")
