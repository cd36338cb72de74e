"""Distributions of the user's own, and failure as a risk strictly above ε."""

from itertools import product

import numpy as np
import pytest
from command import arena

from arena.lab.pac.experiment import Experiment, run_experiment
from arena.lab.pac.tasks import Tabled
from arena.rules.hypotheses import named_class

WEIGHTS = np.array([4, 0, 1, 2, 3.0])
LINE = "pac --json --hypotheses thresholds:5 --target 3 --epsilon 0.2 -m 4 --repeat 50"


def task(name="thresholds:5", weights=WEIGHTS, strict=False, epsilon=0.2, target=3):
    return Tabled(name, named_class(name)[0], target, epsilon, strict, weights)


@pytest.mark.parametrize("strict", [False, True])
@pytest.mark.parametrize("name", ["thresholds:5", "all:5"])
def test_the_exact_chance_is_the_sum_over_every_sample(name, strict):
    own = task(name, strict=strict)
    tenths = own.wrong @ WEIGHTS
    bad = own.wrong[tenths > 2 if strict else tenths >= 2]
    chance = sum(
        np.prod(WEIGHTS[[*sample]] / 10)
        for sample in product(range(5), repeat=4)
        if not bad[:, sample].any(axis=1).all()
    )
    assert own.exact(4) == pytest.approx(chance)


@pytest.mark.parametrize(
    "own",
    [task(), task("thresholds:40", np.arange(40.0) ** 2, epsilon=0.1, target=25)],
    ids=["few points", "many points"],
)
def test_the_samples_agree_with_the_formulas(own):
    record = run_experiment(Experiment(own, 0.05, 6, 20_000)).record
    assert record.failure_rate == pytest.approx(record.exact, abs=0.012)
    assert record.memorizer.risk == pytest.approx(record.memorizer.exact_risk, abs=0.005)


def test_an_online_learner_meets_the_given_distribution(tmp_path):
    (tmp_path / "d.csv").write_text("0,0,1,0,0\n")
    found = arena(f"{LINE} -l consistent --distribution", tmp_path / "d.csv").json
    assert found["learners"][0]["risk"] == 1 / 4  # one mistake on the only point, in four rounds
    assert found["distribution"] == "d.csv"


def test_strictly_nothing_fails_where_every_risk_is_epsilon_and_the_output_says_why():
    found = arena("pac --strict --repeat 50 -m 1 --json").json
    assert (found["failure_rate"], found["exact"], found["strict"]) == (0, 0, True)
    assert "leave out --strict" in arena("pac --strict --repeat 50").out


@pytest.mark.parametrize(
    "text",
    [
        "4\n0\n1\n2\n3\n",
        "weight\n0.4\n0\n0.1\n0.2\n0.3\n\n",
        "4,0,1,2,3\n",
        "a,b,c,d,e\n4,0,1,2,3\n",
        "0,1,2,3,4\n4,0,1,2,3\n",
        "Point;Weight\n4;0,3\n0;0,4\n1;0\n2;0,1\n3;0,2\n",
        "point,weight\n1,4\n2,0\n3,1\n4,2\n5,3\n",
        "weight,point\n4,0\n0,1\n1,2\n2,3\n3,4\n",
        "point,weight\n1.0,0\n0.0,4\n2.0,1\n3.0,2\n4.0,3\n",
        ",0\n0,4\n1,0\n2,1\n3,2\n4,3\n",
    ],
)
def test_a_distribution_is_read_however_it_was_saved(tmp_path, text):
    (tmp_path / "d.csv").write_text(text)
    found = arena(f"{LINE} --distribution", tmp_path / "d.csv").json
    assert found["exact"] == pytest.approx(task().exact(4))


def test_names_are_matched_with_the_truth_tables(tmp_path):
    (tmp_path / "h.csv").write_text("name,sun,rain,snow\nnever,0,0,0\nwet,0,1,0\n")
    (tmp_path / "d.csv").write_text("point,weight\nRain,1\nsnow,2\nsun,7\n")
    files = "--hypotheses", tmp_path / "h.csv", "--distribution", tmp_path / "d.csv"
    assert arena("pac --json --target 0 -m 2", *files).json["exact"] == pytest.approx(0.9**2)


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("1\n2\n3\n", "the class has 5 points"),
        ("w\n1\n2\n-3\n4\n5\n", "line 4, column 'w': '-3' is not a weight"),
        ("w\n1\n2\nnan\n4\n5\n", "line 4"),
        ("point\n0\n1\n2\n3\n4\n", "points without weights"),
        ("0,0,0,0,0\n", "every weight is 0"),
        ("p,w\n0,1\n1,1\n1,1\n3,1\n4,1\n", "'1' comes twice"),
        ("p,w\n0,1\n1,1\n2,1\n3,1\n9,1\n", "number the points from 0 to 4"),
    ],
)
def test_a_bad_distribution_is_refused_with_its_cause(tmp_path, text, complaint):
    (tmp_path / "d.csv").write_text(text)
    finished = arena(f"{LINE} --distribution", tmp_path / "d.csv")
    assert (finished.status, complaint in finished.err) == (2, True)


def test_the_default_class_takes_no_distribution():
    assert "thresholds:7" in arena("pac --distribution d.csv").err
