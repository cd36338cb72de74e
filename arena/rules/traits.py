"""The facts about a game that reports need. A results file keeps them, so it opens without it."""

from dataclasses import dataclass, field
from typing import Literal

Measure = Literal["regret", "mistakes", "loss"]


@dataclass(frozen=True)
class Traits:
    """A copy of what a game declares about itself. `Game` describes each field."""

    unit: str = "choices"
    randomized: bool = False
    counts_mistakes: bool = False
    loss_word: str = "loss"
    has_regret: bool = True
    ranked_by: Measure = "regret"
    figures: dict[str, str] = field(default_factory=dict)
    growth: str | None = None

    def word(self, measure: str) -> str:
        """Return the word that tables use for a measure."""
        return self.loss_word if measure == "mistakes" else measure
