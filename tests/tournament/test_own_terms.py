"""A plugin plays the game that it names, and a script the length that it was found for."""

import numpy as np
import pytest

from arena import Adversary, Learner, UsageError, exploit, play_match, run_tournament


class Even(Learner):
    game = "experts"

    def predict(self, x):
        return np.full(self.rules.size, 1 / self.rules.size)


class Ones(Adversary):
    def reveal(self, x, shown):
        return 1


@pytest.mark.parametrize(
    ("adversary", "options", "game"),
    [
        ("contrarian", {}, "experts"),
        ("contrarian", {"game": "binary"}, "binary"),
        ("contrarian", {"hypotheses": "thresholds:3"}, "binary"),
        (Ones, {}, "binary"),
        (np.eye(3), {}, "experts"),
        (np.eye(3), {"label": "last"}, "binary"),
        ((np.eye(3), np.ones(3)), {}, "binary"),
        ([0, 1, 1], {}, "binary"),
    ],
)
def test_a_class_plays_its_game_unless_something_says_otherwise(adversary, options, game):
    assert play_match(Even, adversary, repeat=1, **options).game == game


def test_a_tournament_follows_the_plugin_and_built_ins_keep_their_default():
    short = {"rounds": 4, "repeat": 1, "jobs": 1}
    assert run_tournament([Even, "hedge"], "contrarian", **short).divisions[0].game == "experts"
    assert run_tournament("hedge", "contrarian", **short).divisions[0].game == "binary"


def test_a_saved_script_replays_at_its_own_length(tmp_path):
    found = exploit("follow-the-leader", rounds=12, repeat=1, effort="quick")
    found.save(script := tmp_path / "worst.toml")
    again = play_match("follow-the-leader", script, repeat=1)
    assert (again.rounds, again.regret) == (12, found.regret)
    assert play_match("follow-the-leader", script, rounds=30, repeat=1).rounds == 30

    text = script.read_text()
    (longer := tmp_path / "longer.toml").write_text(text.replace("rounds = 12", "rounds = 20"))
    result = run_tournament("hedge", [script, longer, "contrarian"], repeat=1, jobs=1)
    assert [match.rounds for match in result.divisions[0].matches] == [12, 20, 12]

    script.write_text(text.replace("rounds = 12\n", "").replace(".toml", ".toml --rounds 14", 1))
    assert play_match("hedge", script, repeat=1).rounds == 14
    script.write_text(text.replace("rounds = 12", "rounds = 0"))
    with pytest.raises(UsageError, match=r"worst\.toml, line \d+: .*rounds must be a whole"):
        play_match("hedge", script)
