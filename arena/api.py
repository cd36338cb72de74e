"""The arena from Python: the commands' names and options, and classes and arrays as well."""

import os
from collections.abc import Iterable
from dataclasses import replace
from html import escape
from pathlib import Path
from typing import TYPE_CHECKING, Any

from msgspec.structs import asdict

from arena.referee.curves import Curves
from arena.referee.match import Keep
from arena.results.records import MatchRecord, Played, Results, TournamentRecord, to_dict, to_json
from arena.rules.errors import UsageError
from arena.search.exploit import Exploiter, ExploitRecord, find_exploit
from arena.tournament.plan import plan_match
from arena.tournament.presets import load_tournament
from arena.tournament.run import Running, run
from arena.tournament.settings import settings_from

if TYPE_CHECKING:
    from matplotlib.figure import Figure


class _Result:
    """The JSON's keys as attributes."""

    format = 1

    def __init__(self, record: Any) -> None:
        self._record = record
        vars(self).update(getattr(record, "figures", {}), **asdict(record))

    def to_dict(self) -> dict[str, Any]:
        """What `--json` prints."""
        return to_dict(self._record)

    def to_json(self) -> str:
        return to_json(self._record)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Result) and bool(self._record == other._record)

    if TYPE_CHECKING:

        def __getattr__(self, key: str) -> Any: ...


class MatchResult(_Result):
    """One pairing. `curves` has its scores round by round, thinned to at most 1,000 points."""

    _record: MatchRecord

    def __init__(self, played: Played) -> None:
        super().__init__(played.record)
        self._played = played
        self.curves: Curves | None = played.curves

    def plot(self, path: str | os.PathLike[str] | None = None) -> "Figure":
        from arena.report.plots import plot_match

        return _saved(plot_match(self._played), path)

    def __repr__(self) -> str:
        from arena.report.terminal import as_text, show_match

        return as_text(show_match(self._played))

    def _repr_html_(self) -> str:
        from arena.report.html import match_table

        return match_table(self._played)


class TournamentResult(_Result):
    """`divisions`, each with its `matches` and its two leaderboards."""

    _record: TournamentRecord

    def __init__(self, results: Results) -> None:
        super().__init__(results.record)
        self._results = results

    def match(self, learner: str, adversary: str, division: str | None = None) -> MatchResult:
        """One of the matches, with its curves."""
        for table, matches in zip(self._results.divisions, self._results.played, strict=True):
            for played in matches if division in (None, table.name) else ():
                if (played.record.learner, played.record.adversary) == (learner, adversary):
                    return MatchResult(played)
        raise KeyError(f"{learner} did not meet {adversary}")

    def plot(self, path: str | os.PathLike[str] | None = None) -> "Figure":
        from arena.report.plots import plot_tournament

        return _saved(plot_tournament(self._results), path)

    def __repr__(self) -> str:
        from arena.report.leaderboards import show_results
        from arena.report.terminal import as_text

        return as_text(show_results(self._results))

    def _repr_html_(self) -> str:
        from arena.report.html import leaderboard_tables

        return leaderboard_tables(self._results)


class ExploitResult(_Result):
    """The worst labels that were found; the curves and the plot are those of their replay."""

    _record: ExploitRecord

    def __init__(self, record: ExploitRecord, replay: Played | None) -> None:
        super().__init__(record)
        self._replay = MatchResult(replay) if replay else None
        self.curves = replay.curves if replay else None

    def plot(self, path: str | os.PathLike[str] | None = None) -> "Figure":
        if self._replay is None:
            raise UsageError(f"there is nothing to plot: {self.error}")
        return self._replay.plot(path)

    def __repr__(self) -> str:
        from arena.report.terminal import as_text, show_exploit

        return as_text(show_exploit(self._record))

    def _repr_html_(self) -> str:
        table = self._replay._repr_html_() if self._replay else ""
        return f"<pre>{escape(repr(self))}</pre>{table}"


def play_match(learner: Any, adversary: Any, **options: Any) -> MatchResult:
    """Play one pairing. A player is a name, a path or a class; the adversary may be data.

    The options are those of `arena match`, such as `rounds=100` or `sees="draw"`. A bad one
    raises `UsageError`; a player that fails does not raise, but sets `status` and `error`.
    """
    running = _running(options)
    results = run(
        plan_match(learner, adversary, settings_from(options)), running, Keep(detail=True)
    )
    return MatchResult(results.played[0][0])


def run_tournament(
    learners: Any = None,
    adversaries: Any = None,
    *,
    preset: str | os.PathLike[str] | None = None,
    **options: Any,
) -> TournamentResult:
    """Play every learner against every adversary; a side left out is all the built-ins.

    `preset` is a preset's name or a TOML file, which the other arguments override.
    """
    running = _running(options)
    sides = {"learners": _listed(learners), "adversaries": _listed(adversaries)}
    source = None if preset is None else os.fspath(preset)
    return TournamentResult(run(load_tournament(source, options | sides), running))


def exploit(learner: Any, **options: Any) -> ExploitResult:
    """Find the binary labels that force the most regret out of a learner."""
    running = _running(options)
    plan = plan_match(learner, Exploiter(), settings_from(options))
    [first] = plan.pairings
    record = find_exploit(first.learner, first.rules, first.seed, first.limits, first.repeat)
    if record.finding is None:
        return ExploitResult(record, None)
    plan.divisions[0].pairings[0] = replace(first, adversary=Exploiter(found=record.finding))
    return ExploitResult(record, run(plan, running, Keep(detail=True)).played[0][0])


def _running(options: dict[str, Any]) -> Running:
    return Running(*(options.pop(name, None) for name in ("jobs", "out", "scheduler")))


def _listed(side: Any) -> list[Any] | None:
    """One player stands for a list of one; an array, a frame or an `(X, y)` pair is one player."""
    if side is None:
        return None
    pair = isinstance(side, tuple) and len(side) == 2 and hasattr(side[0], "shape")
    single = isinstance(side, str | type) or hasattr(side, "shape") or pair
    return [side] if single or not isinstance(side, Iterable) else list(side)


def _saved(figure: "Figure", path: str | os.PathLike[str] | None) -> "Figure":
    from arena.report.plots import save_plot

    if path is not None:
        save_plot(figure, Path(path))
    return figure
