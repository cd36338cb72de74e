"""The function `arena.refute`, which looks for a game that breaks a learner's bound."""

from html import escape
from typing import Any

from arena.api.results import File, Result
from arena.lab.refute import RefuteOutcome, run_refute, script_of
from arena.lab.refute_report import save_game, show_refutation
from arena.report.moves import data_frame
from arena.report.terminal import as_text
from arena.results.refute import RefuteRecord
from arena.tournament.settings import settings_from
from arena.tournament.threads import one_blas_thread


class RefuteResult(Result):
    """The result of `refute`.

    Attributes:
        refuted: True if some game broke the bound.
        counterexample: The game that broke the bound, if there is one.
        tightness: The largest ratio of the learner's figure to its bound that was found.
        tightest: The game with that ratio, if the bound was not refuted.
        tried: What the search tried.
        script: The adversary of the counterexample, or else of the tightest game. `save` and
            `to_frame` give that game too.
    """

    _record: RefuteRecord

    def __init__(self, outcome: RefuteOutcome) -> None:
        super().__init__(outcome.record)
        self._outcome = outcome
        self.script = script_of(outcome.candidate) if outcome.candidate else None

    def save(self, path: File) -> None:
        """Write the game to `path`, as a script (`.toml`), its moves (`.csv`) or a
        table (`.tex`).
        """
        save_game(self._outcome, path)

    def to_frame(self) -> Any:
        """Return a pandas data frame with a row for each round of the game."""
        found = self._record.counterexample or self._record.tightest
        rounds = list(range(1, found.rounds + 1)) if found else []
        return data_frame({"round": rounds, **(found.moves if found else {})})

    def __repr__(self) -> str:
        return as_text(show_refutation(self._record))

    def _repr_html_(self) -> str:
        return f"<pre>{escape(repr(self))}</pre>"


@one_blas_thread()
def refute(learner: Any, **options: Any) -> RefuteResult:
    """Search for a short game that breaks the bound that a learner's `guarantee` returns.

    Args:
        learner: A name, a path, a class, an instance or a `functools.partial`.
        options: The options of `arena refute`. Here `rounds` (by default 1,000) and `size` (64) are
            the largest values that are tried.

    >>> found = refute("halving", realizable=True, rounds=2, effort="quick")
    >>> found.refuted, found.tightness
    (False, 1.0)
    """
    options.pop("jobs", None)  # Every other function takes it, but this search has one process.
    return RefuteResult(run_refute(learner, settings_from(options)))
