"""What the Python functions return: a record's keys as attributes, with tables and plots."""

import os
from collections.abc import Sequence
from html import escape
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

from msgspec.structs import asdict

from arena.lab.exploit import save_script
from arena.lab.sweep.plan import SweepRecord
from arena.referee.curves import Curves
from arena.report.latex import LatexTable, latex, write_latex
from arena.results.exploit import ExploitRecord
from arena.results.records import (
    MatchRecord,
    PlayedMatch,
    Results,
    TournamentRecord,
    to_dict,
    to_json,
)
from arena.rules.arrays import Array
from arena.rules.errors import UsageError, unknown

if TYPE_CHECKING:
    from matplotlib.figure import Figure

File = str | os.PathLike[str]


class Result:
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

    def to_frame(self) -> Any:
        """A pandas data frame of one row, with a column for each key of the JSON."""
        from arena.report.moves import data_frame, flat_row

        return data_frame([flat_row(self._record)])

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Result) and bool(self._record == other._record)

    if TYPE_CHECKING:

        def __getattr__(self, key: str) -> Any: ...


class MatchResult(Result):
    """One pairing. `curves` has its scores round by round, thinned to at most 1,000 points."""

    _record: MatchRecord

    def __init__(self, played: PlayedMatch) -> None:
        super().__init__(played.record)
        self._played = played
        self.curves: Curves | None = played.curves

    def plot(self, path: File | None = None, *, paper: bool = False) -> "Figure":
        """The match over time. `paper=True` draws one panel, a column wide and untitled."""
        from arena.report.plots.matches import plot_match

        return _saved(plot_match(self._played, paper), path)

    def plot_weights(self, path: File | None = None, *, paper: bool = False) -> "Figure":
        """The learner's weights through the first game; it needs `moves=True`."""
        from arena.report.plots.weights import plot_weights

        return _saved(plot_weights(self._played, paper), path)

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
        """`moves` or `games` as a pandas data frame: by default, the rounds if they were kept.

        A match that kept neither, such as a tournament's, gives its means as a single row.
        """
        from arena.report.moves import data_frame

        if rows not in (None, "rounds", "games"):
            raise unknown("table", str(rows), ["rounds", "games"])
        if rows is None and self._played.log is None:
            return super().to_frame()
        kept = self._played.log is not None and self._played.log.rounds is not None
        return data_frame(self.moves if rows == "rounds" or (kept and not rows) else self.games)

    def __repr__(self) -> str:
        from arena.report.terminal import as_text, show_match

        return as_text(show_match(self._played))

    def _repr_html_(self) -> str:
        from arena.report.html import match_table

        return match_table(self._played)


class TournamentResult(Result):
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

    def plot(self, path: File | None = None, *, paper: bool = False) -> "Figure":
        """Each learner's worst match. `paper=True` draws it a column wide and untitled."""
        from arena.report.plots.matches import plot_tournament

        return _saved(plot_tournament(self._results, paper), path)

    def to_latex(self, path: File | None = None) -> str:
        """The leaderboards as booktabs tables, which also go to the file if one is named."""
        from arena.report.paper import leaderboards_for_latex

        return _typeset(leaderboards_for_latex(self._results), path)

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


class SweepResult(Result):
    """`series`, each with a learner's `matches` for the `values`, and its `growth_exponent`."""

    _record: SweepRecord

    def __init__(self, record: SweepRecord, results: Results) -> None:
        super().__init__(record)
        self._results = results

    def plot(self, path: File | None = None, *, paper: bool = False) -> "Figure":
        """A line for each series. `paper=True` draws it a column wide and untitled."""
        from arena.lab.sweep.plot import plot_sweep

        return _saved(plot_sweep(self._record, self._results.divisions[0].traits, paper), path)

    def to_latex(self, path: File | None = None) -> str:
        """The sweep as a booktabs table, which also goes to the file if one is named."""
        from arena.lab.sweep.report import sweep_for_latex

        return _typeset([sweep_for_latex(self._record, self._results)], path)

    def to_frame(self) -> Any:
        """A pandas data frame with a row for each match: the varied values, then its JSON."""
        from arena.lab.sweep.report import varied_columns
        from arena.report.moves import data_frame, flat_row

        return data_frame([own | flat_row(match) for own, match in varied_columns(self._record)])

    def __repr__(self) -> str:
        from arena.lab.sweep.report import show_sweep
        from arena.report.terminal import as_text

        return as_text(show_sweep(self._record, self._results.divisions[0].traits))

    def _repr_html_(self) -> str:
        return f"<pre>{escape(repr(self))}</pre>"


class ExploitResult(Result):
    """The worst case that was found; the curves and the plot are those of its replay."""

    _record: ExploitRecord

    def __init__(self, record: ExploitRecord, replay: PlayedMatch | None) -> None:
        super().__init__(record)
        self._replay = MatchResult(replay) if replay else None
        self.curves = replay.curves if replay else None
        self.script = replay.script if replay else None

    def plot(self, path: File | None = None, *, paper: bool = False) -> "Figure":
        if self._replay is None:
            raise UsageError(f"there is nothing to plot: {self.error}")
        return self._replay.plot(path, paper=paper)

    def save(self, path: File) -> None:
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


class CheckResult(Result):
    """What `arena check` finds: `points`, `status`, `findings`, `witnesses` and the rest."""

    def to_frame(self) -> Any:
        """A pandas data frame with a row for each match that was played."""
        from arena.report.moves import data_frame, flat_row

        return data_frame([flat_row(match) for match in self.matches])

    def __repr__(self) -> str:
        from arena.classroom.feedback.views import show_check
        from arena.report.terminal import as_text

        return as_text(show_check(self._record))

    def _repr_html_(self) -> str:
        from arena.classroom.feedback.views import check_html

        return check_html(self._record)


def _typeset(tables: Sequence[LatexTable], path: File | None) -> str:
    if path is not None:
        write_latex(tables, path)
    return latex(tables)


def _saved(figure: "Figure", path: File | None) -> "Figure":
    from arena.report.plots.matches import save_plot

    if path is not None:
        save_plot(figure, Path(path))
    return figure
