"""Scripts: their files, their sentences, and what is refused."""

import re
from random import Random

import numpy as np
import pytest
from command import arena

from arena import UsageError, play_match
from arena.search.files import ScriptFile, script_text
from arena.search.generic_tactics import tactics_of
from arena.search.mutation import Mutator
from arena.search.player import fitted
from arena.search.trials import Trials
from arena.search.words import explain
from arena.tournament.plan import plan_match
from arena.tournament.settings import settings_from

SETTINGS = [
    ("adahedge", {"game": "binary"}),
    ("hedge", {"hypotheses": "advice:3"}),
    ("hedge", {"hypotheses": "advice:3", "realizable": True}),
    ("hedge", {"hypotheses": "singletons:4"}),
    ("halving", {"hypotheses": "thresholds:7", "realizable": True}),
    ("hedge", {"game": "experts", "size": 3}),
    ("fixed-share", {"game": "experts", "size": 2, "switches": 2}),
    ("exp3", {"size": 3}),
    ("ridge", {"size": 2}),
    ("aggregating", {"comparator": "column", "size": 3}),
    ("perceptron", {"size": 4, "margin": 0.5}),
    ("move-to-front", {"size": 4}),
    ("move-to-front", {"documents": "2,4"}),
    ("adagrad", {"domain": "cube", "loss": "quadratic", "size": 2}),
    ("mirror-descent", {"domain": "simplex", "size": 3}),
    ("soft-bayes", {"size": 3}),
    ("exp4", {"size": 2}),
    ("linucb", {"context": "linear", "size": 2}),
    ("linucb", {"context": "features", "size": 2}),
]
BETRAYAL = """\
game = "experts"
size = 2

[[phase]]
until = 0.25
tactic = "fixed"
costs = [1, 0]

[[phase]]
tactic = "fixed"
costs = [0, 1]
"""


@pytest.mark.parametrize(("learner", "options"), SETTINGS, ids=str)
def test_any_script_is_legal_has_sentences_and_survives_its_file(learner, options):
    [pairing] = plan_match(learner, "exploiter", settings_from(options | {"rounds": 12})).pairings
    rules = pairing.rules
    tactics = tactics_of(rules, {})
    mutator = Mutator(tactics, Random(0))
    scripts = [*tactics.openings(), *(mutator.fresh() for _ in range(20))]
    scripts += [mutator.child(script, scripts) for script in scripts[-20:]]
    with Trials(pairing.learner, rules, 1, 0, pairing.limits) as trials:
        assert np.isfinite(trials.figures(tactics, scripts)).sum() == len(scripts)
    for script in scripts:
        read, _ = ScriptFile.parse(script_text(script, tactics), "found.toml").under(rules)
        assert fitted(read, 12) == fitted(script, 12)
        assert not re.search(r"[\[\]{}_]|\bnan\b|np\.", explain(script, tactics))


@pytest.mark.parametrize(("learner", "options"), SETTINGS, ids=str)
def test_a_saved_script_forces_again_what_was_reported(learner, options, tmp_path):
    words = [f"--{key}" if value is True else f"--{key}={value}" for key, value in options.items()]
    file, terms = tmp_path / "found.toml", "--rounds 20 --repeat 3 --jobs 1 --json"
    found = arena(f"exploit {learner} {terms} --effort quick", *words, "--save", file).json
    again = arena(f"match {learner} {terms}", file).json
    assert (again["regret"], again["mistakes"]) == (found["regret"], found["mistakes"])
    assert found["explanation"].endswith(".")
    assert not again["exact"]


@pytest.mark.parametrize("rounds", [8, 80])
def test_a_written_script_keeps_its_shares_at_any_length_and_is_explained(rounds, tmp_path):
    (file := tmp_path / "betrayal.toml").write_text(BETRAYAL)
    # The leader's follower errs in round 1, and then until the totals have drawn level.
    assert play_match("follow-the-leader", file, rounds=rounds).loss == 1 + rounds // 4
    printed = " ".join(arena(f"match hedge --rounds {rounds}", file).out.split())
    assert (
        f"For {rounds // 4} rounds, only expert 0 pays. "
        f"For the last {rounds * 3 // 4} rounds, only expert 1 pays."
    ) in printed


@pytest.mark.parametrize(
    ("old", "new", "line", "cause"),
    [
        ('game = "experts"', "", 1, "naming its game"),
        ('"experts"', '"expert"', 1, "experts"),
        ("size = 2", "size = 0", 2, "size"),
        ("size = 2", "size = 2\ncolour = 1", 3, "colour"),
        ("until = 0.25", "", 4, "needs `until`"),
        ("0.25", "25", 5, "from 0 to 1, not 25"),
        ("0.25", "0,25", 5, "decimal point"),
        ("0.25", "nan", 5, "from 0 to 1"),
        ('"fixed"\ncosts = [1', '"fixd"\ncosts = [1', 6, "fixed"),
        ('"fixed"\ncosts = [1', "fixed\ncosts = [1", 6, "quotes"),
        ("costs = [1, 0]", "", 6, "needs `costs`"),
        ("[1, 0]", "[1, 0, 0]", 7, "a list of 2 numbers"),
        ("[1, 0]", "[1, 0]\nperiod = 3", 8, "period"),
        ("[1, 0]", '[1, 0]\nshow = "random"', 8, "takes no `show`"),
        ("[0, 1]", "[0, 2]", 11, "from 0 to 1, not 2"),
        ("[0, 1]", "[0, true]", 11, "from 0 to 1"),
        ("[0, 1]", "[0, 1]\nuntil = 0.5", 12, "the last phase lasts to the end"),
        ("[[phase]]", "[[stage]]", 1, r"needs a \[\[phase\]\]"),
    ],
)
def test_a_bad_script_is_refused_with_its_line_and_cause(old, new, line, cause, tmp_path):
    (file := tmp_path / "bad.toml").write_text(BETRAYAL.replace(old, new))
    with pytest.raises(UsageError, match=f"bad.toml, line {line}: .*{cause}"):
        play_match("hedge", file, rounds=8)


@pytest.mark.parametrize(
    ("game", "words"), [("experts", "only expert 0 pays."), ("convex", "y is (1, -1).")]
)
def test_coins_that_are_certain_are_told_as_what_they_give(game, words, tmp_path):
    phase = '[[phase]]\ntactic = "coins"\nchances = [1, 0]\nseed = 0'
    (file := tmp_path / "sure.toml").write_text(f'game = "{game}"\nsize = 2\n{phase}')
    assert f"In every round, {words}" in arena("match follow-the-leader --rounds 4", file).out


def test_a_script_for_other_rules_is_refused(tmp_path):
    (file := tmp_path / "betrayal.toml").write_text(BETRAYAL)
    with pytest.raises(UsageError, match="script for experts, and this game is bandit"):
        play_match("exp3", file, game="bandit", rounds=8)
    with pytest.raises(UsageError, match=r"line 7: .*; it was written for size = 2"):
        play_match("hedge", file, size=3, rounds=8)
