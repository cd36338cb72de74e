"""A plugin's instance or label may hold more numbers than the game has arms."""

import pytest

from arena import play_match

SOURCE = """
import numpy as np
from arena import Adversary

class Mine(Adversary):
    game = "contextual"

    def reveal(self, x, shown):
        if self.rules.options["context"] == "linear":
            return np.eye(3) / 2
        return shown
"""


@pytest.mark.parametrize("options", [{"context": "linear"}, {"policies": 2_000}], ids=str)
def test_it_plays_in_the_sandbox_as_it_does_in_process(tmp_path, options):
    (file := tmp_path / "mine.py").write_text(SOURCE)
    terms = {"size": 3, "rounds": 5, "repeat": 100, "jobs": 1, **options}
    confined = play_match("exp4", file, **terms)
    assert confined.status == "ok"
    assert confined.regret == play_match("exp4", file, in_process=True, **terms).regret
