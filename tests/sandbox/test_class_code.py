"""A class's code runs with every guard or not at all, and under a seed that it cannot guess."""

import sys
import zipfile
from pathlib import Path
from types import SimpleNamespace

import pytest
from command import arena
from coursework import save
from misbehaving import learner
from plugin_matches import forfeit_of, made

from arena import UsageError, run_tournament
from arena.sandbox import guards, spawned, supervision
from arena.tournament import versions
from arena.tournament.presets import load_tournament
from arena.tournament.run import RunOptions, run
from arena.tournament.workers import workers

QUICK = "-a alternating --rounds 4 --repeat 1 --jobs 1"
RUBRIC = 'rounds = 4\nrepeat = 1\nadversaries = ["alternating"]\n[[learner]]\npoints = 1\n'


@pytest.fixture(scope="module")
def trusted_classes():
    """These tests are about the refusal, so they replace the fixture that would prevent it."""


@pytest.fixture
def spy(tmp_path, monkeypatch):
    """A class whose one plugin leaves a file behind if it ever runs unconfined."""
    monkeypatch.chdir(tmp_path)
    trace = tmp_path / "trace"
    top = f"import contextlib\nwith contextlib.suppress(OSError): open({str(trace)!r}, 'w')"
    save(tmp_path, {"class/ada.py": learner(top=top), "rubric.toml": RUBRIC})
    Path("league.toml").write_text('learners = ["class"]')
    with zipfile.ZipFile("class.zip", "w") as archive:
        archive.write("class/ada.py")
    return trace


@pytest.fixture
def unguarded(monkeypatch):
    """A machine like a Mac without the extra `wasm`."""
    monkeypatch.setattr(supervision, "CAN_FORK", False)
    monkeypatch.setitem(sys.modules, "deno", None)


@pytest.mark.parametrize(
    "line",
    [
        "grade class --into graded --rubric rubric.toml --jobs 1",
        f"tournament -l class {QUICK}",
        f"tournament -l class.zip {QUICK}",
        f"tournament league.toml {QUICK}",
    ],
)
def test_without_every_guard_a_class_runs_only_if_it_is_trusted(spy, unguarded, line):
    refused = arena(line)
    assert (refused.status, spy.exists(), Path("graded").exists()) == (2, False, False)
    assert all(way in refused.err for way in (".[wasm]", "Linux", "--trust-class"))
    trusted = arena(f"{line} --trust-class")
    assert (trusted.status, spy.exists(), "Unguarded" in trusted.err) == (0, True, True)


def test_in_process_is_no_way_round_and_ones_own_file_needs_no_trust(spy, unguarded):
    assert (arena(f"tournament -l class --in-process {QUICK}").status, spy.exists()) == (2, False)
    assert arena(f"tournament -l class/ada.py {QUICK}").status == 0


def test_a_missing_deno_is_not_the_students_fault(spy, unguarded):
    refused = arena("grade class --into graded --sandbox wasm")
    assert (refused.status, ".[wasm]" in refused.err) == (2, True)


def test_a_rubric_cannot_trust_the_class(spy):
    Path("rubric.toml").write_text(f"trust_class = true\n{RUBRIC}")
    assert "trust_class" in arena("grade class --into graded --rubric rubric.toml").err


def seed_of(line):
    done = arena(f"tournament {line} {QUICK} --trust-class --json")
    return done.json["divisions"][0]["matches"][0]["seed"], done.err


def test_a_tournament_over_a_class_draws_a_secret_seed_and_resumes_with_it(spy):
    assert seed_of("-l class/ada.py --out all.arena")[0] == 0
    seed, said = seed_of("-l class --out all.arena")
    assert seed > 2**64
    assert f"--seed {seed}" in said
    assert seed_of("-l class --out all.arena")[0] == seed
    assert 2**64 < seed_of("league.toml")[0] != seed
    assert seed_of("-l class --seed 0")[0] == 0
    options = {"rounds": 4, "repeat": 1, "trust_class": True, "out": "all.arena"}
    assert run_tournament("class", "alternating", **options).divisions[0].matches[0].seed == seed


@pytest.fixture
def scheduler():
    distributed = pytest.importorskip("distributed")
    loopback = {"host": "127.0.0.1", "protocol": "tcp://", "dashboard_address": "127.0.0.1:0"}
    with distributed.LocalCluster(1, 1, processes=False, silence_logs=50, **loopback) as cluster:
        yield cluster.scheduler_address


def test_a_worker_is_checked_whenever_it_takes_a_match(spy, scheduler, monkeypatch):
    if guards.missing_guards():
        pytest.skip("the class could not be loaded here")
    plan = load_tournament(None, {"learners": ["class"], "adversaries": ["alternating"]})
    with workers(None, scheduler, 1) as (cluster, _):
        assert cluster.submit(int).result() == 0
        with monkeypatch.context() as later:
            answers = iter(["1.1.0 (client)", "1.0.0 (worker)"])
            later.setattr(versions, "arena_version", lambda: next(answers))
            with pytest.raises(UsageError, match=r"another arena: 1\.0\.0 .* 1\.1\.0"):
                cluster.submit(int).result()
    monkeypatch.setattr(supervision, "CAN_FORK", False)
    monkeypatch.setitem(sys.modules, "deno", None)
    with pytest.raises(UsageError, match=r"the worker on .* would not be confined"):
        run(plan, RunOptions(scheduler=scheduler))
    assert not spy.exists()


@pytest.mark.parametrize(
    "start",
    [
        "threading.Thread(target=time.sleep, args=[60]).start()",
        "_thread.start_new_thread(time.sleep, (60,))",
    ],
)
def test_a_plugins_threads_are_capped(start):
    top = "import _thread, threading, time; threading.stack_size(1 << 16)"
    source = learner(f"for _ in range(80): {start}\ntime.sleep(60)", top=top)
    limits = guards.Limits(megabytes=16_000, sandbox="native")
    assert "32 threads" in forfeit_of(made(source, limits), limits=limits).cause


@pytest.mark.skipif(sys.platform != "linux", reason="Landlock is Linux's")
@pytest.mark.parametrize(
    ("release", "error", "advice"),
    [("6.8.0-1", 95, "lsm="), ("6.8.0-1", 38, "not enabled"), ("5.4.0", 38, "needs Linux 5.13")],
)
def test_the_advice_on_landlock_fits_the_kernel(monkeypatch, release, error, advice):
    monkeypatch.setattr(guards, "platform_release", lambda: release)
    monkeypatch.setattr(guards, "LANDLOCK_ASK_VERSION", 1 << 30)  # The kernel refuses this flag.
    monkeypatch.setattr(guards.ctypes, "get_errno", lambda: error)
    said = guards.describe_gaps(["reading"])
    assert advice in said
    assert ("5.13" in said) == (release == "5.4.0")


def test_cpu_time_that_psutil_counts_in_ticks_is_corrected(monkeypatch):
    scale = spawned._cpu_scale.__wrapped__
    assert scale() == 1
    ticks = SimpleNamespace(cpu_times=lambda: (spawned.time.process_time() * 3 / 125, 0))
    monkeypatch.setattr(spawned.psutil, "Process", lambda: ticks)
    assert scale() == pytest.approx(41.67, abs=0.01)
