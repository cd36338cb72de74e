"""The functions that play matches and tournaments, search, check, and read results back."""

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
    """Play one pairing. A player is a name, a path, a class, an instance or a `partial`.

    The adversary may also be data, and the learner a River or scikit-learn estimator. `moves=True`
    keeps every round for `to_frame` and `plot_weights`, and a path writes the rounds to that CSV
    file instead.

    The options are those of `arena match`, such as `rounds=100` or `sees="draw"`. A bad one
    raises `UsageError`; a player that fails does not raise, but sets `status` and `error`.
    """
    running, moves = take_run_options(options), options.pop("moves", False)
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
    """Play every learner against every adversary; a side left out is all the built-ins.

    `preset` is a preset's name or a TOML file, which the other arguments override. With
    `moves=True`, each `match` of the result keeps every round.
    """
    running, moves = take_run_options(options), options.pop("moves", False)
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
    """Search for the adversary that hurts a learner most. The options are `arena exploit`'s."""
    running = take_run_options(options)
    return ExploitResult(*run_exploit(learner, settings_from(options), running))


@one_blas_thread()
def check(
    plugin: Any, *, rubric: str | os.PathLike[str] | None = None, **options: Any
) -> CheckResult:
    """Grade a class or a file as `arena grade` would, and explain what is wrong with it.

    `rubric` is a file or a shipped rubric's name, and the options override it.
    """
    from arena.classroom.feedback import tutor
    from arena.classroom.grading.rubric import read_rubric

    running = take_run_options(options)
    terms = read_rubric(rubric).under(options)
    player_spec = tutor.open_plugin(plugin, terms)
    return CheckResult(tutor.check(player_spec, terms, lambda plan, keep: run(plan, running, keep)))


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
        learner: A name, a path, a class or a `partial`; an instance, if it is not what varies.
        adversary: The same, or data.
        vary: One or two names with their values. Two give a grid. `adversary.p` says whose
            parameter is meant. The command's form, `"eta=0.1,1"`, works too.
        others: More learners to compare with, which keep their own parameters.
        options: Those of `arena sweep`, such as `repeat=10`.

    >>> found = sweep("follow-the-leader", "contrarian", {"rounds": [10, 100]}, repeat=1, jobs=1)
    >>> round(found.series[0].growth_exponent, 2)
    1.0
    """
    running, settings = take_run_options(options), settings_from(options)
    variables = read_variables(vary, learner, adversary, settings)
    plan = plan_sweep([learner, *(_listed(others) or ())], adversary, variables, settings)
    return SweepResult(summarize_sweep(results := run(plan, running)), results)


def load(file: str | os.PathLike[str], run: int | None = None) -> SweepResult | TournamentResult:
    """Read a results file, which `out=` or `--out` wrote, without playing anything.

    Args:
        file: The file. A finished sweep comes back as a sweep, and all else as a tournament,
            whose `match` gives any one match.
        run: An earlier run in the file, counted from 1. The default is the latest.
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
    """One player stands for a list of one; an array, a frame or an `(X, y)` pair is one player."""
    if side is None:
        return None
    pair = isinstance(side, tuple) and len(side) == 2 and hasattr(side[0], "shape")
    single = isinstance(side, str | type) or hasattr(side, "shape") or pair or is_model(side)
    return [side] if single or not isinstance(side, Iterable) else list(side)
