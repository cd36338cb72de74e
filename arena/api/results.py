"""The objects that the Python functions return, with their tables and plots."""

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
    """The base of all results. Each key that `--json` prints is an attribute.

    >>> from arena import play_match
    >>> result = play_match("follow-the-leader", "contrarian", rounds=20)
    >>> result.regret, result.to_dict()["regret"]
    (10.0, 10.0)
    """

    format = 1

    def __init__(self, record: Any) -> None:
        self._record = record
        vars(self).update(getattr(record, "figures", {}), **asdict(record))

    def to_dict(self) -> dict[str, Any]:
        """Return what `--json` prints, as a dictionary."""
        return to_dict(self._record)

    def to_json(self) -> str:
        """Return what `--json` prints, as text."""
        return to_json(self._record)

    def to_frame(self) -> Any:
        """Return a pandas data frame of one row, with a column for each key of the JSON."""
        from arena.report.moves import data_frame, flat_row

        return data_frame([flat_row(self._record)])

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Result) and bool(self._record == other._record)

    if TYPE_CHECKING:

        def __getattr__(self, key: str) -> Any: ...


class MatchResult(Result):
    """The result of `play_match`: figures such as `regret` and `loss`, as means over the games.

    Attributes:
        curves: The scores round by round, thinned to at most 1,000 points.

    >>> from arena import play_match
    >>> result = play_match("hedge", [0, 1, 1], moves=True)
    >>> result.rounds, result.best_loss, result.moves["round"].tolist()
    (3, 1.0, [1, 2, 3])
    """

    _record: MatchRecord

    def __init__(self, played: PlayedMatch) -> None:
        super().__init__(played.record)
        self._played = played
        self.curves: Curves | None = played.curves

    def plot(self, path: File | None = None, *, paper: bool = False) -> "Figure":
        """Plot the scores over the rounds, and return the Matplotlib figure.

        Args:
            path: A file to save the plot in, whose suffix gives the format.
            paper: Draw one untitled panel, as wide as a paper's column.
        """
        from arena.report.plots.matches import plot_match

        return _saved(plot_match(self._played, paper), path)

    def plot_weights(self, path: File | None = None, *, paper: bool = False) -> "Figure":
        """Plot the learner's weights through the first game. The match needs `moves=True`.

        Args:
            path: A file to save the plot in, whose suffix gives the format.
            paper: Draw the plot untitled, as wide as a paper's column.
        """
        from arena.report.plots.weights import plot_weights

        return _saved(plot_weights(self._played, paper), path)

    @property
    def moves(self) -> dict[str, Array]:
        """The columns of `--moves`, with a row for each game and round. The match needs
        `moves=True`.
        """
        from arena.report.moves import round_columns

        return round_columns(self._played)

    @property
    def games(self) -> dict[str, Array]:
        """The figures of the separate games, as columns with a row for each game."""
        from arena.report.moves import game_columns

        return game_columns(self._played)

    def to_frame(self, rows: Literal["rounds", "games"] | None = None) -> Any:
        """Return `moves` or `games` as a pandas data frame.

        Args:
            rows: What a row stands for. The default is the rounds if they were kept, and otherwise
                the games. A match that kept neither, such as a tournament's, gives its means as one
                row.
        """
        from arena.report.moves import data_frame

        if rows not in (None, "rounds", "games"):
            raise unknown("table", str(rows), ["rounds", "games"])
        if rows is None and self._played.log is None:
            return super().to_frame()
        if rows is None and self._played.log is not None and self._played.log.rounds is not None:
            rows = "rounds"
        return data_frame(self.moves if rows == "rounds" else self.games)

    def __repr__(self) -> str:
        from arena.report.terminal import as_text, show_match

        return as_text(show_match(self._played))

    def _repr_html_(self) -> str:
        from arena.report.html import match_table

        return match_table(self._played)


class TournamentResult(Result):
    """The result of `run_tournament`.

    Attributes:
        divisions: The tournament's divisions, each with its `matches` and a leaderboard for each
            side.

    >>> from arena import run_tournament
    >>> result = run_tournament(["hedge", "follow-the-leader"], "contrarian", rounds=20, jobs=1)
    >>> len(result.divisions[0].matches)
    2
    """

    _record: TournamentRecord

    def __init__(self, results: Results) -> None:
        super().__init__(results.record)
        self._results = results

    def match(self, learner: str, adversary: str, division: str | None = None) -> MatchResult:
        """Return one of the matches with its curves, or raise `KeyError`.

        Args:
            learner: The learner's name, as the leaderboard shows it.
            adversary: The adversary's name.
            division: The division's name. The default is the first in which the two met.
        """
        for table, matches in zip(self._results.divisions, self._results.played, strict=True):
            if division not in (None, table.name):
                continue
            for played in matches:
                if (played.record.learner, played.record.adversary) == (learner, adversary):
                    return MatchResult(played)
        raise KeyError(f"{learner} did not meet {adversary}")

    def plot(self, path: File | None = None, *, paper: bool = False) -> "Figure":
        """Plot each learner's worst match, and return the Matplotlib figure.

        Args:
            path: A file to save the plot in, whose suffix gives the format.
            paper: Draw the plot untitled, as wide as a paper's column.
        """
        from arena.report.plots.matches import plot_tournament

        return _saved(plot_tournament(self._results, paper), path)

    def to_latex(self, path: File | None = None) -> str:
        """Return the leaderboards as booktabs tables, and write them to `path` if it is given."""
        from arena.report.paper import leaderboards_for_latex

        return _typeset(leaderboards_for_latex(self._results), path)

    def to_frame(self) -> Any:
        """Return a pandas data frame with a row for each match, and a column for each JSON key."""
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
    """The result of `sweep`.

    Attributes:
        series: The lines of the sweep. Each has a learner's `matches` for the varied `values`, and
            its `growth_exponent`.

    >>> from arena import sweep
    >>> result = sweep("follow-the-leader", "contrarian", "rounds=10,20", repeat=1, jobs=1)
    >>> [match.regret for match in result.series[0].matches]
    [5.0, 10.0]
    """

    _record: SweepRecord

    def __init__(self, record: SweepRecord, results: Results) -> None:
        super().__init__(record)
        self._results = results

    def plot(self, path: File | None = None, *, paper: bool = False) -> "Figure":
        """Plot a line for each series, and return the Matplotlib figure.

        Args:
            path: A file to save the plot in, whose suffix gives the format.
            paper: Draw the plot untitled, as wide as a paper's column.
        """
        from arena.lab.sweep.plot import plot_sweep

        return _saved(plot_sweep(self._record, self._results.divisions[0].traits, paper), path)

    def to_latex(self, path: File | None = None) -> str:
        """Return the sweep as a booktabs table, and write it to `path` if it is given."""
        from arena.lab.sweep.report import sweep_for_latex

        return _typeset([sweep_for_latex(self._record, self._results)], path)

    def to_frame(self) -> Any:
        """Return a pandas data frame with a row for each match: the varied values, then
        its JSON.
        """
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
    """The result of `exploit`: the worst case that was found.

    Attributes:
        script: The adversary that was found.
        curves: The scores of a match against that adversary, round by round.
    """

    _record: ExploitRecord

    def __init__(self, record: ExploitRecord, replay: PlayedMatch | None) -> None:
        super().__init__(record)
        self._replay = MatchResult(replay) if replay else None
        self.curves = replay.curves if replay else None
        self.script = replay.script if replay else None

    def plot(self, path: File | None = None, *, paper: bool = False) -> "Figure":
        """Plot the match against the adversary that was found, as `MatchResult.plot` does."""
        if self._replay is None:
            raise UsageError(f"there is nothing to plot: {self.error}")
        return self._replay.plot(path, paper=paper)

    def save(self, path: File) -> None:
        """Write the adversary to `path` as a TOML script, which any match takes as an adversary."""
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
    """The result of `check`, with attributes such as `points`, `status`, `findings` and
    `witnesses`.
    """

    def to_frame(self) -> Any:
        """Return a pandas data frame with a row for each match that was played."""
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
