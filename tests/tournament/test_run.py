"""However a tournament is run, interrupted or resumed, its results are the same."""

import random
import time

import psutil
import pytest
from command import arena
from processes import kill, press_ctrl_c, start_python, survivors

from arena import Learner, UsageError, run_tournament
from arena.results.store import read_results
from arena.tournament import run as running
from arena.tournament.presets import load_tournament
from arena.tournament.run import RunOptions, run

LINE = "tournament --rounds 60 --repeat 20 --json"
PLUGIN = """
from arena import Learner

class Mine(Learner):
    def predict(self, x):
        {}
"""


@pytest.fixture(scope="module")
def unbroken():
    return arena(f"{LINE} --jobs 1").json


@pytest.fixture
def played(monkeypatch):
    """The pairings that get played in this process."""
    pairings, play = [], running.play_pairing

    def spy(pairing, keep):
        pairings.append((pairing.learner_name, pairing.adversary_name))
        return play(pairing, keep)

    monkeypatch.setattr(running, "play_pairing", spy)
    return pairings


def saved(path):
    try:
        return len(read_results(path).played[0])
    except UsageError:
        return 0


def start(path, until):
    """A real run on two workers, once it has saved so many matches."""
    process = start_python("-m", "arena", *LINE.split(), "--jobs", "2", "--out", path)
    while saved(path) < until and process.poll() is None:
        time.sleep(0.01)
    return process


def test_a_run_that_is_killed_again_and_again_ends_as_an_unbroken_one(tmp_path, unbroken):
    path, rng = tmp_path / "run.arena", random.Random(5)
    for stop in (kill, press_ctrl_c, kill):
        before = saved(path)
        process = start(path, before + rng.randint(1, 8))
        children = process.children(recursive=True)
        time.sleep(rng.uniform(0, 0.02))
        stop(process)
        _, errors = process.communicate(timeout=60)  # ends once every child has let go of the pipes
        assert (process.returncode == 130) == (stop is press_ctrl_c)
        assert "Traceback" not in errors
        assert survivors(children) == []
        assert before < saved(path) < len(unbroken["divisions"][0]["matches"])
    assert arena(f"{LINE} --jobs 2 --out", path).json == unbroken


def test_a_dead_worker_changes_nothing(tmp_path, unbroken):
    process = start(path := tmp_path / "run.arena", 5)
    family = process.children(recursive=True)
    next(child for child in family if "popen_loky" in str(child.cmdline())).kill()
    process.communicate(timeout=120)
    assert process.returncode == 0
    assert arena("report --json", path).json == unbroken


def test_a_cluster_gives_the_same_results_though_a_worker_is_killed(tmp_path):
    distributed = pytest.importorskip("distributed")
    (plugin := tmp_path / "mine.py").write_text(PLUGIN.format("return self.rng.random()"))
    (labels := tmp_path / "labels.txt").write_text("0110100\n")
    options = {
        "learners": ["built-ins", plugin],
        "adversaries": ["contrarian", "bernoulli", labels],
        "repeat": 5,
    }
    plan = load_tournament(None, options)
    here = run(plan, RunOptions(jobs=1))
    plugin.unlink()  # plugins and data travel with the work
    labels.unlink()
    cluster = distributed.LocalCluster(
        n_workers=2,
        threads_per_worker=1,
        host="127.0.0.1",
        dashboard_address=None,
        scheduler_kwargs={"dashboard_address": "127.0.0.1:0"},
        silence_logs=50,
    )
    with cluster:
        victims = [psutil.Process(cluster.workers[0].pid)]

        def kill_one(pairing, played):
            while victims:
                victims.pop().kill()

        there = run(plan, RunOptions(scheduler=cluster.scheduler_address), progress=kill_one)
    assert there.divisions == here.divisions
    assert all(match.guards for match in there.divisions[0].matches if match.learner == "mine")


def test_adding_a_player_changes_no_other_match():
    def matches(learners, adversaries):
        return run_tournament(learners, adversaries, rounds=30, jobs=1).divisions[0].matches

    few = matches(["shannon"], ["bernoulli"])
    assert few[0] in matches(["coin", "shannon"], ["switching", "bernoulli"])


def test_a_class_from_anywhere_reaches_the_workers():
    class Local(Learner):
        def predict(self, x):
            return self.rng.random()

    one, two = (run_tournament([Local], rounds=5, repeat=3, jobs=jobs) for jobs in (1, 2))
    assert one == two
    assert one.divisions[0].learners[0].status == "ok"


def test_after_a_plugin_is_edited_only_its_matches_are_played_again(tmp_path, played):
    line = "tournament -l hedge -a contrarian -a bernoulli --rounds 9 --jobs 1 --json -l"
    plugin, out = tmp_path / "mine.py", tmp_path / "run.arena"
    for odds, expected in ((0.5, 4), (0.5, 0), (0.9, 2)):
        plugin.write_text(PLUGIN.format(f"return {odds}"))
        played.clear()
        resumed = arena(line, plugin, "--out", out).json
        assert len(played) == expected
    assert {learner for learner, _ in played} == {"mine"}
    assert resumed == arena(line, plugin).json


@pytest.mark.parametrize("change", ["--seed 1", "--rounds 10", "--repeat 7", "--sees draw"])
def test_a_changed_setting_is_never_served_a_stored_match(tmp_path, change):
    line = "match hedge bernoulli --rounds 9 --json"
    arena(f"{line} --out", tmp_path / "run.arena")
    assert (
        arena(f"{line} {change} --out", tmp_path / "run.arena").json
        == arena(f"{line} {change}").json
    )


def test_a_player_that_times_out_forfeits_its_remaining_matches_at_once(tmp_path, played):
    (plugin := tmp_path / "stuck.py").write_text(PLUGIN.format("while True: pass"))
    result = run_tournament([plugin, "coin"], rounds=5, repeat=2, time_limit=1, jobs=1)
    [division] = result.divisions
    assert [pairing for pairing in played if pairing[0] == "stuck"] == [("stuck", "contrarian")]
    assert {m.status for m in division.matches if m.learner == "stuck"} == {"timeout"}
    assert [(row.name, row.status) for row in division.learners] == [
        ("coin", "ok"),
        ("stuck", "timeout"),
    ]
