"""`arena refute` breaks false bounds with short games, and leaves true ones alone."""

import csv
import runpy
from collections import defaultdict
from contextlib import suppress
from functools import partial
from math import log, sqrt
from pathlib import Path

import numpy as np
import pytest
from command import arena

from arena import Guarantee, LaneLearner, Learner, UsageError, check, exploit, play_match, refute
from arena import run_tournament as tournament
from arena.lab.refute_tables import short_table
from arena.players.registry import installed
from arena.rules.adapters import overrides
from arena.rules.registry import GAMES
from arena.search.bounds.refutation import BUDGETS, Budget

SMALL_LOSS = """
import numpy as np
from arena import Guarantee, Learner

class Tuned(Learner):
    game = "experts"

    def start(self):
        self.L, self.ln = np.zeros(self.rules.size), np.log(self.rules.size)

    def predict(self, x):
        w = np.exp(-np.sqrt(8 * self.ln / self.rules.rounds) * (self.L - self.L.min()))
        return w / w.sum()

    def update(self, x, y):
        self.L += y

    def guarantee(self):
        return Guarantee(2 * np.sqrt(self.L.min() * self.ln) + 2 * self.ln)
"""
RUBRIC = """
adversaries = ["exploiter"]

[[learner]]
points = 1
name = "Plays every match to the end"
"""


@pytest.fixture(autouse=True)
def small_budget(monkeypatch):
    monkeypatch.setitem(BUDGETS, "normal", Budget(40_000, 1e6))
    monkeypatch.setitem(BUDGETS, "deep", Budget(120_000, 1e6))
    monkeypatch.setitem(BUDGETS, "quick", Budget(8_000, 1e6))


@pytest.fixture
def small_loss(tmp_path):
    (file := tmp_path / "tuned.py").write_text(SMALL_LOSS)
    return file


class Uniform(LaneLearner):
    """Trusts all experts alike, and claims whatever `claim` makes of it."""

    game = "experts"

    def __init__(self, claim=None):
        self.claim = claim

    def start(self):
        self.costs = np.zeros((0, self.lanes, self.rules.size))

    def predict(self, x):
        return np.full((self.lanes, self.rules.size), 1 / self.rules.size)

    def update(self, x, y):
        self.costs = np.concatenate([self.costs, [y]])

    def guarantee(self):
        return self.claim(self)


def claiming(claim, base=Uniform):
    return type("Claimant", (base,), {"claim": None, "guarantee": claim})


def test_a_false_bound_is_shrunk_to_the_fewest_rounds_and_experts_and_to_whole_numbers():
    found = refute(claiming(lambda self: Guarantee(2.4)), rounds=30, size=2)
    game = found.counterexample
    assert (found.refuted, game.rounds, game.size, game.checked, game.bound) == (
        True,
        5,
        2,
        2.5,
        2.4,
    )
    assert sorted(game.moves.values()) == [[0] * 5, [1] * 5]
    assert found.tightness >= 2.5 / 2.4


def test_columns_that_are_not_needed_are_dropped():
    found = refute(claiming(lambda self: Guarantee(0.7)), rounds=1)
    assert (found.counterexample.size, found.counterexample.checked) == (4, 0.75)


def test_a_bound_that_fails_only_among_many_experts_is_refuted():
    # One round's regret is at most 1 - 1/N, which is above 0.96 from N = 26.
    found = refute(claiming(lambda self: Guarantee(0.96)), rounds=1)
    assert found.counterexample.size == 26
    assert not refute(claiming(lambda self: Guarantee(0.96)), rounds=1, size=16).refuted


def test_a_weighted_vote_is_attacked_at_its_ties():
    class Majority(Learner):
        def start(self):
            self.errors = np.zeros(self.rules.size)

        def predict(self, x):
            w = 0.5**self.errors
            return float(w @ x >= w.sum() / 2)

        def update(self, x, y):
            self.errors += x != y

        def guarantee(self):  # The true factor is 2.41.
            return Guarantee(2 * self.errors.min() + 2.41 * np.log2(self.rules.size), on="mistakes")

    assert refute(Majority, hypotheses="advice:5", rounds=50, effort="deep").refuted


def test_a_bound_that_only_fractional_costs_break_is_refuted():
    def squares(self):
        return Guarantee((self.costs**2).sum(axis=(0, 2)) + 0.1)

    game = refute(claiming(squares), rounds=6, size=2).counterexample
    assert any(0 < cost < 1 for column in game.moves.values() for cost in column)
    assert all(cost == round(cost, 1) for column in game.moves.values() for cost in column)


def test_a_true_bound_gets_its_tightest_game_and_is_never_called_true():
    found = refute(claiming(lambda self: Guarantee(self.rules.rounds)), rounds=6, size=4)
    assert (found.refuted, found.counterexample, found.tightness) == (False, None, 0.75)
    assert (found.tightest.rounds, found.tightest.size) == (1, 4)
    assert (found.tried.rounds, found.tried.sizes) == ((1, 2, 3, 6), (2, 3, 4))
    assert "reaches 75%" in repr(found)
    assert "true" not in repr(found).lower()


def test_a_void_game_refutes_nothing():
    def while_cheap(self):
        dear = self.costs.sum(axis=(0, 2)) > 1
        return Guarantee(0.5, void=dear, void_because="the costs add up to more than 1")

    found = refute(claiming(while_cheap), rounds=3, size=2)
    assert (found.refuted, found.tightness) == (False, pytest.approx(1))
    assert 0 < found.tried.void < found.tried.games
    always = refute(claiming(lambda self: Guarantee(0, void=True)), rounds=2, effort="quick")
    assert (always.refuted, always.tightness) == (False, None)
    assert "void in every game" in repr(always)


@pytest.mark.parametrize(("share", "refuted"), [(0.5, False), (0.3, True)])
def test_an_average_is_refuted_only_if_its_whole_interval_is_above_the_bound(share, refuted):
    def on_average(self):
        worst = self.costs.sum(axis=(0, 2))
        return Guarantee(share * worst, on="loss", on_average=True)

    assert refute(claiming(on_average), rounds=12, size=2).refuted is refuted


def test_a_bound_that_breaks_only_by_bad_luck_is_refuted():
    found = refute(claiming(lambda self: Guarantee(2, on="sampled_regret")), rounds=3, size=2)
    assert (found.counterexample.rounds, found.counterexample.checked > 2) == (3, True)


def test_an_anytime_bound_is_refuted_before_the_last_round():
    def at_the_end(self):
        last = len(self.costs) == self.rules.rounds
        return Guarantee(100 if last else 0.9, anytime=True)

    game = refute(claiming(at_the_end), rounds=12, size=2).counterexample
    assert (game.rounds, game.checked_after, game.checked) == (3, 2, 1)


def test_a_bound_for_iid_arms_meets_iid_arms(tmp_path):
    class Blind(Uniform):
        game = "bandit"

        def update(self, x, y):
            pass

        def guarantee(self):
            return Guarantee(1, on="pseudo_regret", on_average=True, needs_iid=True)

    found = refute(Blind, rounds=12, size=2)
    assert found.counterexample.rounds == 3
    assert "at random" in found.counterexample.explanation
    found.save(script := tmp_path / "arms.toml")
    assert play_match(Blind, script).verdict == "violated"


def test_the_search_goes_on_where_the_learner_fails_or_claims_nothing():
    def fussy(self):
        assert self.rules.rounds != 1, "too short"
        return Guarantee(1.2) if self.rules.size == 2 else None

    found = refute(claiming(fussy), rounds=6, size=3)
    assert (found.counterexample.rounds, found.status) == (3, "crashed")
    assert "too short" in found.error


def test_a_learner_without_a_bound_and_a_game_too_large_are_refused():
    with pytest.raises(UsageError, match="claims no bound"):
        refute(claiming(lambda self: None))
    with pytest.raises(UsageError, match="lower --rounds or --size"):
        refute("hedge", game="experts", rounds=10**6)
    assert "end the name in .toml" in arena("refute hedge --save found.txt").err


def boastful(game):
    """A built-in of this game that claims never to lose anything."""
    name = GAMES[game].references["learner"]
    entries = (e for e in installed() if e.name == name and e.role == "learner")
    base = next(entry.strategy for entry in entries if game in entry.games)
    on = "loss" if game == "classification" else "expected_regret"
    return claiming(lambda self: Guarantee(1.1, on=on), base)


@pytest.mark.parametrize(
    "options",
    [
        *({"game": game} for game in GAMES if GAMES.is_built_in(game) and game != "portfolio"),
        {"game": "portfolio", "size": 2},  # With more assets, the learner samples its portfolios.
        {"game": "binary", "hypotheses": "thresholds:7", "realizable": True},
        {"game": "binary", "hypotheses": "advice:4"},
        {"game": "contextual", "context": "linear"},
        {"game": "convex", "domain": "simplex", "loss": "quadratic"},
    ],
    ids=lambda options: "-".join(map(str, options.values())),
)
def test_in_every_game_the_saved_script_replays_the_counterexample(options, tmp_path):
    learner = boastful(options["game"])
    if options.get("context") == "linear":
        learner = type("Blind", (Uniform,), {"game": "contextual", "update": lambda *_: None})
        learner = claiming(lambda self: Guarantee(1.1), learner)
    found = refute(learner, rounds=50, **options)
    found.save(script := tmp_path / "found.toml")
    replay = play_match(learner, script, jobs=1)
    assert (replay.verdict, replay.rounds) == ("violated", found.counterexample.rounds)
    if options["game"] not in ("bandit", "contextual"):
        assert replay.checked == pytest.approx(found.counterexample.checked)
    # The tables of these games lose some of the game.
    if options["game"] not in ("bandit", "contextual", "ranking"):
        found.save(table := tmp_path / "found.csv")
        own = {name: value for name, value in options.items() if name != "hypotheses"}
        from_table = play_match(learner, table, jobs=1, **own)
        assert from_table.checked == pytest.approx(found.counterexample.checked)


def test_the_command_prints_and_saves_a_plugins_counterexample(small_loss, tmp_path):
    files = [tmp_path / f"found.{suffix}" for suffix in ("toml", "csv", "tex")]
    saves = [word for file in files for word in ("--save", file)]
    finished = arena("refute --rounds 25 --size 2 --json", small_loss, *saves)
    game = finished.json["counterexample"]
    assert (finished.status, finished.json["refuted"], game["size"]) == (1, True, 2)
    assert game["checked"] > game["bound"]
    for file in files[:2]:
        replay = arena("match --json --repeat 1", small_loss, file).json
        assert (replay["verdict"], replay["rounds"]) == ("violated", game["rounds"])
        assert replay["checked"] == pytest.approx(game["checked"])
    assert len(list(csv.reader(files[1].read_text().splitlines()))) == 1 + game["rounds"]
    assert r"\bottomrule" in files[2].read_text()


def test_the_seed_decides_the_result_and_the_frame_holds_the_rounds():
    pytest.importorskip("pandas")
    learner = partial(Uniform, lambda self: Guarantee(1.2))
    first, second = (refute(learner, rounds=6, size=2) for _ in range(2))
    assert first == second
    assert first.to_frame().to_dict("list") == {"round": [1, 2, 3], **first.counterexample.moves}


def test_a_table_writes_a_rhythm_once():
    header, rows = short_table({"x1": [0, 1] * 10 + [5] * 4, "y": [1] * 24})
    assert header == ["round", "x1", "y"]
    assert [row[0] for row in rows] == ["1, 3, …, 19", "2, 4, …, 20", "21–24"]


def built_ins():
    """Each built-in that claims a bound, with the settings that it plays."""
    benchmark = runpy.run_path(str(Path(__file__).parents[2] / "benchmarks" / "refute.py"))
    settings = defaultdict(list)
    for _, learner, options, _ in benchmark["built_ins"]():
        settings[f"{options['game']}-{learner.name}"].append((learner, options))
    return settings


BUILT_INS = built_ins()


def test_every_built_in_with_a_guarantee_is_among_those_attacked():
    ours = [e for e in installed() if e.strategy.__module__.startswith("arena_strategies")]
    claimants = [e for e in ours if e.role == "learner" and overrides(e.strategy, "guarantee")]
    assert {f"{entry.strategy.game}-{entry.name}" for entry in claimants} == {*BUILT_INS}


@pytest.mark.parametrize("name", BUILT_INS)
def test_no_built_in_is_refuted(name):
    for learner, options in BUILT_INS[name]:
        with suppress(UsageError):  # The learner claims no bound in this setting.
            found = refute(learner, rounds=12, effort="quick", **options)
            break
    assert (found.status, found.refuted) == ("ok", False), found


def test_exploit_check_and_a_tournament_attack_a_plugins_bound(small_loss):
    options = {"game": "experts", "rounds": 60, "effort": "quick", "repeat": 2, "jobs": 1}
    found = exploit(small_loss, **options)
    assert (found.verdict, found.checked > found.bound) == ("violated", True)
    assert found.regret == pytest.approx(exploit("hedge", **options).regret)
    assert found.regret > 0.8 * sqrt(60 * log(5) / 2)
    assert "arena refute" in found.explanation
    [division] = tournament(small_loss, "exploiter", **options).divisions
    assert division.matches[0].verdict == "violated"
    (rubric := small_loss.with_name("rubric.toml")).write_text(RUBRIC)
    findings = check(small_loss, rubric=rubric, **options).findings
    assert "violated" in [finding.kind for finding in findings]


@pytest.mark.parametrize("anytime", [False, True])
def test_an_exact_result_checks_the_bound_on_every_sequence(anytime, monkeypatch):
    monkeypatch.setattr("arena.search.adversaries.attack_match", lambda trials, games: None)
    needle = [1, 0, 0, 1, 1, 0, 1] if anytime else [1, 0, 0, 1, 1, 0, 1, 0, 0]

    class Needle(Learner):
        def start(self):
            self.labels = []

        def predict(self, x):
            return 0.5

        def update(self, x, y):
            self.labels.append(y)

        def guarantee(self):
            return Guarantee(0 if self.labels == needle else 5, anytime=anytime)

    found = exploit(Needle, rounds=9, jobs=1)
    assert (found.exact, found.regret, found.verdict) == (True, 4.5, "violated")
    assert (found.checked, found.bound, found.checked_after) == (0.5, 0, 7 if anytime else None)
