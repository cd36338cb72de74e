"""What a results file keeps of a sweep besides its matches, so that it can be drawn again."""

from typing import Any, Literal

from msgspec import Struct

Owner = Literal["learner", "adversary", "rules"]


class Variable(Struct, frozen=True):
    """One thing that a sweep varies: its name, whose it is, and its values."""

    parameter: str
    of: Owner
    values: list[Any]

    @property
    def is_horizon(self) -> bool:
        """True if this variable is the number of rounds."""
        return (self.of, self.parameter) == ("rules", "rounds")


class SweepLayout(Struct, frozen=True):
    """Says which match of a stored sweep belongs to which values.

    There is a division for each combination of values, and the first variable changes fastest. A
    division has one match for each of `learners`, in that order.
    """

    learners: list[str]
    adversary: str
    variables: list[Variable]
