"""The arena from Python: the commands' names and options, and classes and arrays as well."""

import os
from collections.abc import Iterable
from html import escape
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

from msgspec.structs import asdict

from arena.entrants.models import is_model
from arena.lab.exploit import run_exploit, save_script
from arena.referee.curves import Curves
from arena.referee.match import Keep
from arena.report.files import check_writable
from arena.results.exploit import ExploitRecord
from arena.results.records import MatchRecord, Played, Results, TournamentRecord, to_dict, to_json
from arena.rules.arrays import Array
from arena.rules.errors import UsageError, unknown
from arena.tournament.logged import run_to_file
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

    def plot_weights(self, path: str | os.PathLike[str] | None = None) -> "Figure":
        """The learner's weights through the first game; it needs `moves=True`."""
        from arena.report.weights import plot_weights

        return _saved(plot_weights(self._played), path)

    @property
    def moves(self) -> dict[str, Array]:
        """The columns of `--moves`, with a row for each game and round; it needs `moves=True`."""
        from arena.report.moves import round_columns

        return round_columns(self._played)

    @property
    def games(self) -> dict[str, Array]:
        """Each game's own figures, as columns."""
        from arena.report.moves import game_columns

        return game_columns(self._played)

    def to_frame(self, rows: Literal["rounds", "games"] | None = None) -> Any:
        """`moves` or `games` as a pandas data frame: by default, the rounds if they were kept."""
        from arena.report.moves import data_frame

        if rows not in (None, "rounds", "games"):
            raise unknown("table", str(rows), ["rounds", "games"])
        kept = self._played.log is not None and self._played.log.rounds is not None
        return data_frame(self.moves if rows == "rounds" or (kept and not rows) else self.games)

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

    def to_frame(self) -> Any:
        """A pandas data frame with a row for each match, and a column for each key of its JSON."""
        from arena.report.moves import data_frame, match_rows

        return data_frame(match_rows(self._results))

    def __repr__(self) -> str:
        from arena.report.leaderboards import show_results
        from arena.report.terminal import as_text

        return as_text(show_results(self._results))

    def _repr_html_(self) -> str:
        from arena.report.html import leaderboard_tables

        return leaderboard_tables(self._results)


class ExploitResult(_Result):
    """The worst case that was found; the curves and the plot are those of its replay."""

    _record: ExploitRecord

    def __init__(self, record: ExploitRecord, replay: Played | None) -> None:
        super().__init__(record)
        self._replay = MatchResult(replay) if replay else None
        self.curves = replay.curves if replay else None
        self.script = replay.script if replay else None

    def plot(self, path: str | os.PathLike[str] | None = None) -> "Figure":
        if self._replay is None:
            raise UsageError(f"there is nothing to plot: {self.error}")
        return self._replay.plot(path)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the adversary as a TOML script, which can be named as an adversary."""
        if self._replay is None:
            raise UsageError(f"there is nothing to save: {self.error}")
        save_script(self._replay._played, path)

    def __repr__(self) -> str:
        from arena.lab.exploit_report import show_exploit
        from arena.report.terminal import as_text

        return as_text(show_exploit(self._record))

    def _repr_html_(self) -> str:
        table = self._replay._repr_html_() if self._replay else ""
        return f"<pre>{escape(repr(self))}</pre>{table}"


class CheckResult(_Result):
    """What `arena check` finds: `points`, `status`, `findings`, `witnesses` and the rest."""

    def __repr__(self) -> str:
        from arena.classroom.views import show_check
        from arena.report.terminal import as_text

        return as_text(show_check(self._record))

    def _repr_html_(self) -> str:
        from arena.classroom.views import check_html

        return check_html(self._record)


def play_match(learner: Any, adversary: Any, **options: Any) -> MatchResult:
    """Play one pairing. A player is a name, a path or a class; the adversary may be data.

    The learner may also be a River or scikit-learn estimator. `moves=True` keeps every round for
    `to_frame` and `plot_weights`, and a path writes the rounds to that CSV file instead.

    The options are those of `arena match`, such as `rounds=100` or `sees="draw"`. A bad one
    raises `UsageError`; a player that fails does not raise, but sets `status` and `error`.
    """
    running, moves = _running(options), options.pop("moves", False)
    plan = plan_match(learner, adversary, settings_from(options))
    if isinstance(moves, str | os.PathLike):
        files = (learner, adversary, options.get("source"), running.out)
        check_writable(moves, [file for file in files if isinstance(file, str | os.PathLike)])
        return MatchResult(run_to_file(plan, running, Keep(detail=True, weights=True), moves))
    keep = Keep(detail=True, rounds=bool(moves), weights=bool(moves))
    return MatchResult(run(plan, running, keep).played[0][0])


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
    running, moves = _running(options), options.pop("moves", False)
    sides = {"learners": _listed(learners), "adversaries": _listed(adversaries)}
    source = None if preset is None else os.fspath(preset)
    if not isinstance(moves, bool):
        raise UsageError("in a tournament, moves is True or False; play_match writes a file")
    keep = Keep(rounds=moves, weights=moves)
    return TournamentResult(run(load_tournament(source, options | sides), running, keep))


def exploit(learner: Any, **options: Any) -> ExploitResult:
    """Search for the adversary that hurts a learner most. The options are `arena exploit`'s."""
    running = _running(options)
    return ExploitResult(*run_exploit(learner, settings_from(options), running))


def check(
    plugin: Any, *, rubric: str | os.PathLike[str] | None = None, **options: Any
) -> CheckResult:
    """Grade a class or a file as `arena grade` would, and explain what is wrong with it.

    `rubric` is a file or a shipped rubric's name, and the options override it.
    """
    from arena.classroom import tutor
    from arena.classroom.rubric import read_rubric

    running = _running(options)
    terms = read_rubric(rubric).under(options)
    entrant = tutor.open_plugin(plugin, terms)
    return CheckResult(tutor.check(entrant, terms, lambda plan, keep: run(plan, running, keep)))


def _running(options: dict[str, Any]) -> Running:
    return Running(*(options.pop(name, None) for name in ("jobs", "out", "scheduler")))


def _listed(side: Any) -> list[Any] | None:
    """One player stands for a list of one; an array, a frame or an `(X, y)` pair is one player."""
    if side is None:
        return None
    pair = isinstance(side, tuple) and len(side) == 2 and hasattr(side[0], "shape")
    single = isinstance(side, str | type) or hasattr(side, "shape") or pair or is_model(side)
    return [side] if single or not isinstance(side, Iterable) else list(side)


def _saved(figure: "Figure", path: str | os.PathLike[str] | None) -> "Figure":
    from arena.report.plots import save_plot

    if path is not None:
        save_plot(figure, Path(path))
    return figure
