import csv

import pytest
from command import arena

from arena import play_match
from arena.lab.sweep.growth import growth_exponent

SMALL = "--repeat 3 --jobs 1"
BIASED = """
from arena import Learner

class Biased(Learner):
    def __init__(self, p: float = 0.5):
        self.p = p

    def predict(self, x):
        return self.p
"""


def regrets(finished, series=0):
    return [match["regret"] for match in finished.json["series"][series]["matches"]]


def test_the_exponent_of_a_power_law_is_its_power():
    assert growth_exponent([4, 100, 900], [6, 30, 90]) == pytest.approx(0.5)
    assert growth_exponent([1, 2, 10, 100], [0, None, 10, 100]) == pytest.approx(1)
    assert growth_exponent([10, 100], [-1, 5]) is None


def test_hedge_grows_as_the_square_root_and_the_leader_linearly():
    line = f"sweep hedge contrarian -l follow-the-leader --vary rounds=20,1e2,400 {SMALL}"
    exponents = [series["growth_exponent"] for series in arena(line, "--json").json["series"]]
    assert exponents == pytest.approx([0.5, 1], abs=0.01)
    assert "Growth exponent 1.00" in arena(line).out


@pytest.mark.parametrize(
    ("vary", "learner", "adversary", "options"),
    [
        ("eta=0.1,2", "fixed-share:alpha=0.1,eta=2", "bernoulli", {}),
        ("p=0.1,0.7", "fixed-share:alpha=0.1", "bernoulli:p=0.7", {}),
        ("adversary.p=0.1;0.7", "fixed-share:alpha=0.1", "bernoulli:p=0.7", {}),
        ("size=2,3", "fixed-share:alpha=0.1", "bernoulli", {"size": 3}),
    ],
)
def test_a_point_of_a_sweep_is_the_match_of_that_name(vary, learner, adversary, options):
    line = f"sweep fixed-share:alpha=0.1 bernoulli --game experts --rounds 30 {SMALL} --json"
    match = play_match(learner, adversary, game="experts", rounds=30, repeat=3, **options)
    [series] = arena(line, "--vary", vary).json["series"]
    assert {"format": 1, **series["matches"][1]} == match.to_dict()
    assert series["growth_exponent"] is None


def test_a_plugin_is_swept_over_a_data_file_and_a_forfeit_costs_one_point(tmp_path):
    (tmp_path / "biased.py").write_text(BIASED)
    (tmp_path / "ones.txt").write_text("1111")
    players = [tmp_path / "biased.py", tmp_path / "ones.txt"]
    finished = arena(
        "sweep --vary p=0,7,0.75 --jobs 1 --json", *players, "--plot", tmp_path / "a.svg"
    )
    assert (finished.status, regrets(finished)) == (0, [4, None, 1])
    assert (tmp_path / "a.svg").exists()


def test_the_csv_and_the_results_file_agree_with_the_json(tmp_path):
    line = f"sweep follow-the-leader alternating -l coin --vary ties=first,split --rounds 8 {SMALL}"
    files = [
        "--csv",
        tmp_path / "a.csv",
        "--out",
        tmp_path / "a.arena",
        "--plot",
        tmp_path / "a.png",
    ]
    finished = arena(line, "--json", *files)
    with (tmp_path / "a.csv").open(encoding="utf-8-sig") as file:
        rows = [(row["ties"], float(row["regret"])) for row in csv.DictReader(file)]
    assert rows == [("first", 4), ("split", 2), ("first", 0), ("split", 0)]
    assert regrets(finished) + regrets(finished, 1) == [regret for _, regret in rows]
    stored = arena("report --json", tmp_path / "a.arena").json["divisions"]
    assert [division["name"] for division in stored] == ["ties=first", "ties=split"]


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("hedge bernoulli --vary eta", "write a name and its values"),
        ("hedge bernoulli --vary etta=1,2", "did you mean 'eta'"),
        ("hedge bernoulli --vary eta=0,1,0,5", "a comma starts the next"),
        ("hedge bernoulli --vary rounds=100,1,000", "a comma starts the next"),
        ("hedge bernoulli --vary rounds=10,2.5", "whole number"),
        ("hedge bernoulli --vary rounds=1,2 --rounds 3", "leave that out"),
        ("hedge bernoulli --vary eta=1,nan", "not a finite number"),
        ("hedge bernoulli --vary eta=1,-1", "hedge:eta=-1"),
        ("hedge:eta=1 bernoulli --vary eta=1,2", "fixes eta"),
        ("hedge bernoulli --vary eta=1,2 --vary p=0,1 --vary rounds=1,2", "one thing or two"),
        ("hedge bernoulli --vary eta=1,2 --vary learner.eta=3", "given twice"),
        ("hedge bernoulli --vary eta=1,2 --paper", "without --plot"),
        ("hedge bernoulli --vary eta=1,2 --latex labels.csv", "ends in .tex"),
        ("hedge labels.csv --vary rounds=1,2", "sets the rounds"),
        ("hedge labels.csv --vary eta=1,2 --csv labels.csv", "uses that file already"),
        ("hedge bernoulli --vary eta=1,2 --csv no/a.csv", "no folder"),
    ],
)
def test_a_bad_sweep_is_refused_in_one_line(tmp_path, monkeypatch, words, message):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "labels.csv").write_text("y\n0\n1\n")
    finished = arena(f"sweep {words}")
    assert (finished.status, finished.out, finished.err.count("\n")) == (2, "", 1)
    assert message in finished.err
