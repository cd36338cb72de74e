"""Made-up results, to give the reports awkward names and large sizes without playing."""

import numpy as np

from arena.referee.curves import Curves
from arena.results.leaderboard import rank_division
from arena.results.records import Heading, MatchRecord, PlayedMatch, Results

RULES = {"game": "binary", "sees": "odds", "rounds": 100}
AWKWARD = ["<img src=x onerror=alert(1)>", "_$\\frac{$", "学生", "=1+1", "</script>&amp;"]
TRAITS = Heading(name="", realizable=False, size=2, **RULES).traits
SECRET = "what a plugin printed"


def finished(learner, adversary, regret, **fields):
    t = np.arange(2.0, 101, 2)
    curves = Curves(np.array([t, t / 100, t, t, regret * t / 100, t]), compared=True)
    figures = {"regret": regret, "expected_regret": regret, "mistakes": 50.0} | fields
    record = MatchRecord(learner=learner, adversary=adversary, repeat=9, seed=0, **RULES, **figures)
    return PlayedMatch(record, curves, learner_output=SECRET, traits=TRAITS)


def crashed(learner, adversary):
    fault = {"status": "crashed", "at_fault": "learner", "error": "ada.py, line 3: <b>oops</b>"}
    record = MatchRecord(learner=learner, adversary=adversary, repeat=9, seed=0, **RULES, **fault)
    return PlayedMatch(record, trace=SECRET, learner_output=SECRET, traits=TRAITS)


def results_of(played):
    heading = Heading(name="odds", realizable=False, size=2, **RULES)
    division = rank_division(heading, [match.record for match in played])
    return Results([division], [played], "Week <3>", "arena tournament -l 'a b.py' > x")


def awkward_class():
    regrets = [9.5, 10.5, 100.0, -2.0, 30.0]
    played = [finished(name, "spite", r) for name, r in zip(AWKWARD, regrets, strict=True)]
    return results_of([*played, crashed("ada", "spite")])


def round_robin(size):
    """Learner i suffers i + j / 1000 against adversary j."""
    pairs = ((i, j) for i in range(size) for j in range(size))
    return results_of([finished(f"l{i}", f"a{j}", i + j / 1000) for i, j in pairs])
