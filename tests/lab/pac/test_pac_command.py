import pytest
from command import arena
from golden import GOLDEN

from arena.lab.pac.experiment import run_experiment
from arena.lab.pac.plan import plan_pac
from arena.lab.pac.report import plot_pac

PLUGIN = """
from arena import Learner

class Mine(Learner):
    def predict(self, x):
        return {}
"""


@pytest.fixture(autouse=True)
def in_scratch(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_the_json_sets_the_measured_rate_beside_the_theory():
    run = arena("pac --size 10 --epsilon 0.1 --delta 0.05 --repeat 5000 --json")
    found, golden = run.json, GOLDEN["pac"]["N=10,eps=0.1,delta=0.05"]
    assert (run.status, found["format"], found["m"]) == (0, 1, golden["m"])
    assert (found["bound"], found["exact"]) == pytest.approx(
        (golden["bound"], golden["independent"])
    )
    low, high = found["failure_ci95"]
    assert low < found["exact"] < high < found["bound"]


def test_a_students_file_is_converted_and_a_broken_one_is_named(tmp_path):
    (tmp_path / "quarter.py").write_text(PLUGIN.format(0.25))
    (tmp_path / "broken.py").write_text(PLUGIN.format(None))
    run = arena("pac -l broken.py -l quarter.py -m 8 --repeat 5 --json")
    broken, quarter = run.json["learners"]
    assert (run.status, broken["status"], quarter["risk"]) == (1, "illegal-move", 0.25)
    assert broken["error"].startswith("broken.py, line")


def test_the_table_has_the_memorizer_beside_erm():
    run = arena("pac --hypotheses thresholds:4 --target 2 -m 3 -l halving")
    rows = {line.split()[0]: line for line in run.out.splitlines() if line}
    assert "= 0.2109" in rows["memorizer"]
    assert "≤ 0.6667  held" in rows["halving"]
    assert "worst" in rows


def test_the_plot_has_the_bound_delta_and_every_learner(tmp_path):
    experiment = plan_pac("thresholds:9", repeat=20, learners=["halving"])
    failures, risks = plot_pac(run_experiment(experiment)).axes
    legends = [[text.get_text() for text in axes.get_legend().texts] for axes in (failures, risks)]
    assert {"bound, N·exp(−εm): 0.0499", "δ = 0.05", "m = 53"} <= {*legends[0]}
    assert {"worst ERM", "memorizer", "halving"} <= {text.partition(":")[0] for text in legends[1]}
    arena("pac --repeat 20 --plot pac.svg")
    assert "<svg" in (tmp_path / "pac.svg").read_text()


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--epsilon 5", "5% is 0.05"),
        ("--delta nan", "--delta must be"),
        ("--size 0", "--size must be"),
        ("-m 0", "--examples must be"),
        ("--target 3", "--target needs a class"),
        ("--hypotheses all:3 --target 8", "hypotheses 0 to 7"),
        ("--hypotheses all:3 --size 9", "has 8 hypotheses"),
        ("--hypotheses disjunct", "did you mean 'disjoint'"),
        ("--hypotheses advice:4", "choose from independent"),
        ("--size 5000 --watch", "at most 1,024 hypotheses"),
        ("-l ridge", "plays regression"),
        ("-l minimax", "does not support this class"),
    ],
)
def test_bad_usage_gets_one_line(options, cause):
    run = arena(f"pac {options}")
    assert (run.status, run.out, run.err.count("\n")) == (2, "", 1)
    assert cause in run.err
