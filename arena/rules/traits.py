"""The little that reports need to know of a game. A results file keeps it, and so stands alone."""

from dataclasses import dataclass, field
from typing import Literal

Measure = Literal["regret", "mistakes", "loss"]


@dataclass(frozen=True)
class Traits:
    """Each field is described where a game declares it, in `Game`."""

    unit: str = "choices"
    randomized: bool = False
    counts_mistakes: bool = False
    loss_word: str = "loss"
    has_regret: bool = True
    ranked_by: Measure = "regret"
    figures: dict[str, str] = field(default_factory=dict)
    growth: str | None = None

    def word(self, measure: str) -> str:
        """What tables call a measure."""
        return self.loss_word if measure == "mistakes" else measure
