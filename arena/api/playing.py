"""The functions that play matches, tournaments and sweeps, test a learner, and load results."""

import os
import warnings
from collections.abc import Iterable, Mapping
from typing import Any

from arena.api.results import (
    CheckResult,
    ExploitResult,
    MatchResult,
    SweepResult,
    TournamentResult,
)
from arena.lab.exploit import run_exploit
from arena.lab.sweep.plan import plan_sweep, stored_sweep, summarize_sweep
from arena.lab.sweep.variables import read_variables
from arena.players.models import is_model
from arena.referee.match import KeepOptions
from arena.report.files import check_writable
from arena.results.store import read_results
from arena.rules.errors import UsageError
from arena.tournament.logged import run_to_file
from arena.tournament.plan import plan_match
from arena.tournament.presets import load_tournament
from arena.tournament.run import RunOptions, run
from arena.tournament.settings import settings_from
from arena.tournament.threads import one_blas_thread


@one_blas_thread()
def play_match(learner: Any, adversary: Any, **options: Any) -> MatchResult:
    """Play one learner against one adversary, and return the scores.

    A player that fails raises nothing: it forfeits, and the result's `status` and `error` say why.

    Args:
        learner: A name such as `"hedge:eta=0.1"`, a plugin's path, a class, an instance, a
            `functools.partial`, or a River or scikit-learn estimator.
        adversary: A name, a path, a class, an instance or a `partial`. It may also be data: a file,
            a list of labels, an array, `(X, y)` or a data frame.
        options: The options of `arena match`, such as `rounds=100` or `sees="draw"`. `moves=True`
            keeps every round for `to_frame` and `plot_weights`, and `moves="rounds.csv"` writes the
            rounds to that file instead.

    Raises:
        UsageError: A name, an option or a file is wrong.

    >>> result = play_match("hedge", "contrarian", rounds=100, sees="draw")
    >>> result.status, result.mistakes
    ('ok', 100.0)
    """
    running = take_run_options(options)
    moves = options.pop("moves", False)
    plan = plan_match(learner, adversary, settings_from(options))
    if isinstance(moves, str | os.PathLike):
        files = (learner, adversary, options.get("source"), running.out)
        check_writable(moves, [file for file in files if isinstance(file, str | os.PathLike)])
        return MatchResult(
            run_to_file(plan, running, KeepOptions(detail=True, weights=True), moves)
        )
    keep = KeepOptions(detail=True, rounds=bool(moves), weights=bool(moves))
    return MatchResult(run(plan, running, keep).played[0][0])


@one_blas_thread()
def run_tournament(
    learners: Any = None,
    adversaries: Any = None,
    *,
    preset: str | os.PathLike[str] | None = None,
    **options: Any,
) -> TournamentResult:
    """Play every learner against every adversary, and rank both sides.

    Args:
        learners: A list of learners, or one, each in any form that `play_match` takes. The default
            is all the built-in learners of the game.
        adversaries: The adversaries, likewise.
        preset: A preset's name or a tournament's TOML file, which the other arguments override.
        options: The options of `arena tournament`, such as `jobs=4` or `out="results.db"`. With
            `moves=True`, each match keeps every round.

    >>> result = run_tournament(["hedge", "follow-the-leader"], "contrarian", rounds=20, jobs=1)
    >>> result.match("follow-the-leader", "contrarian").regret
    10.0
    """
    running = take_run_options(options)
    moves = options.pop("moves", False)
    sides = {"learners": _listed(learners), "adversaries": _listed(adversaries)}
    source = None if preset is None else os.fspath(preset)
    if not isinstance(moves, bool):
        raise UsageError("in a tournament, moves is True or False; play_match writes a file")
    keep = KeepOptions(rounds=moves, weights=moves)
    return TournamentResult(
        run(load_tournament(source, options | sides, running.out), running, keep)
    )


@one_blas_thread()
def exploit(learner: Any, **options: Any) -> ExploitResult:
    """Search for the adversary that gives a learner the most regret.

    Args:
        learner: A name, a path, a class, an instance or a `functools.partial`.
        options: The options of `arena exploit`, such as `rounds=100` or `effort="quick"`.

    >>> exploit("follow-the-leader", rounds=10, effort="quick", jobs=1).regret
    5.0
    """
    running = take_run_options(options)
    return ExploitResult(*run_exploit(learner, settings_from(options), running))


@one_blas_thread()
def check(
    plugin: Any, *, rubric: str | os.PathLike[str] | None = None, **options: Any
) -> CheckResult:
    """Grade a plugin as `arena grade` would, and explain what is wrong with it.

    Args:
        plugin: A class, or the path of a file, a notebook, a folder or a ZIP.
        rubric: A rubric's file, or the name of one that comes with the arena, such as `"hedge"`.
            The default is a rubric out of 10 for any game.
        options: The options of `arena check`, which override the rubric's.

    >>> from arena import Learner
    >>> class Overconfident(Learner):
    ...     def predict(self, x):
    ...         return 2.0
    >>> result = check(Overconfident, rounds=4, repeat=1, effort="quick", jobs=1)
    >>> result.status, result.points
    ('illegal-move', 0.0)
    """
    from arena.classroom.feedback import tutor
    from arena.classroom.grading.rubric import read_rubric

    running = take_run_options(options)
    terms = read_rubric(rubric).under(options)
    found = tutor.check_plugin(plugin, terms, lambda plan, keep: run(plan, running, keep))
    return CheckResult(found)


@one_blas_thread()
def sweep(
    learner: Any,
    adversary: Any,
    vary: Mapping[str, Iterable[Any]] | str | Iterable[str],
    *,
    others: Any = (),
    **options: Any,
) -> SweepResult:
    """Play one pairing for each value of a parameter, of `rounds` or of `size`.

    Args:
        learner: A name, a path, a class or a `partial`. It may be an instance if none of its own
            parameters varies.
        adversary: An adversary in the same forms, or data.
        vary: One or two names, each with its values. Two names give a grid. A prefix, as in
            `adversary.p`, says whose parameter is meant. The command's form, `"eta=0.1,1"`, works
            too.
        others: More learners to compare with, which keep their own parameters.
        options: The options of `arena sweep`, such as `repeat=10`.

    >>> found = sweep("follow-the-leader", "contrarian", {"rounds": [10, 100]}, repeat=1, jobs=1)
    >>> round(found.series[0].growth_exponent, 2)
    1.0
    """
    running, settings = take_run_options(options), settings_from(options)
    variables = read_variables(vary, learner, adversary, settings)
    plan = plan_sweep([learner, *(_listed(others) or ())], adversary, variables, settings)
    results = run(plan, running)
    return SweepResult(summarize_sweep(results), results)


def load(file: str | os.PathLike[str], run: int | None = None) -> SweepResult | TournamentResult:
    """Read a results file, which `out=` or `--out` wrote, without playing anything.

    A finished sweep comes back as a `SweepResult`. Anything else comes back as a
    `TournamentResult`,
    whose `match` method returns any one match.

    Args:
        file: The path of the results file.
        run: The number of an earlier run in the file, counted from 1. The default is the latest.

    >>> from tempfile import TemporaryDirectory
    >>> with TemporaryDirectory() as folder:
    ...     _ = play_match("follow-the-leader", "contrarian", rounds=20, out=f"{folder}/results.db")
    ...     stored = load(f"{folder}/results.db")
    >>> stored.match("follow-the-leader", "contrarian").regret
    10.0
    """
    results = read_results(file, run)
    if results.unplayed:
        message = f"{results.unplayed:,} matches are unplayed; the same command resumes them"
        warnings.warn(f"{file}: {message}", stacklevel=2)
    found = stored_sweep(results)
    return SweepResult(found, results) if found else TournamentResult(results)


def take_run_options(options: dict[str, Any]) -> RunOptions:
    """Remove the options that say how to run, leaving those that say what to play."""
    return RunOptions(*(options.pop(name, None) for name in ("jobs", "out", "scheduler")))


def _listed(side: Any) -> list[Any] | None:
    """Return one side's players as a list. An array, a frame or `(X, y)` is one player."""
    if side is None:
        return None
    pair = isinstance(side, tuple) and len(side) == 2 and hasattr(side[0], "shape")
    single = isinstance(side, str | type) or hasattr(side, "shape") or pair or is_model(side)
    return [side] if single or not isinstance(side, Iterable) else list(side)
