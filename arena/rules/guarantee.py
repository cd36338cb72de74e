"""The bound that a learner's theorem promises, in a form that the arena can check."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal, get_args

import numpy as np

from arena.rules.arrays import Bools, Floats
from arena.rules.errors import IllegalMove

Figure = Literal[
    "expected_regret", "sampled_regret", "pseudo_regret", "expected_loss", "loss", "mistakes"
]
LONGEST_CAUSE = 200
DRAW_VISIBLE = "the adversary sees the draw, and the bound is on an expectation"


@dataclass(frozen=True, eq=False)
class Guarantee:
    """A learner's claim that the figure named by `on` is at most `bound`.

    Args:
        bound: The bound for the rounds played so far. A lane learner may give one for each lane.
        on: The figure that is bounded. A bound on an expectation is void once the adversary
            sees the draw.
        on_average: Check the mean over the games, and not each game.
        void: The theorem's precondition failed. A lane learner may give a flag for each lane.
        needs_iid: The claim is void unless the adversary is `iid`, which no learner can tell
            from what it is shown.
        void_because: The precondition that failed, in words that follow "void, because".
        anytime: Check the bound after every round, and not only after the last.

    >>> Guarantee(3, on="mistakes", anytime=True).bound
    3
    """

    bound: float | Floats
    on: Figure = "expected_regret"
    on_average: bool = False
    void: bool | Bools = False
    needs_iid: bool = False
    void_because: str = ""
    anytime: bool = False


def is_on_expectation(claim: Guarantee) -> bool:
    """Return whether a bound is on an expectation, and so is void if the adversary sees
    the draw.
    """
    return claim.on_average or claim.on in ("expected_regret", "expected_loss", "pseudo_regret")


def breaks(checked: Any, bound: Any, rounding: Any) -> Any:
    """Return whether a figure is above its bound by more than rounding error, element by element.

    `rounding` is the error that the game's totals may carry. No tolerance here is absolute, so the
    answer does not depend on the units of the data.
    """
    return checked - bound > rounding + 1e-9 * np.abs(bound)


def joined(claims: Sequence[Guarantee | None]) -> Guarantee | None:
    """Join the claims of some lanes into one, or return None unless all the lanes make one."""
    made = [claim for claim in claims if claim is not None]
    if len(made) < len(claims):
        return None
    if len({(claim.on, claim.on_average) for claim in made}) > 1:
        raise IllegalMove("guarantee must limit the same figure in every game")
    return replace(
        made[0],
        bound=np.concatenate([claim.bound for claim in made]),
        void=np.concatenate([claim.void for claim in made]),
        void_because=next((claim.void_because for claim in made if np.any(claim.void)), ""),
        anytime=all(claim.anytime for claim in made),
    )


def per_lane(claim: object, lanes: int) -> Guarantee | None:
    """Check what `guarantee` returned, and return it with `bound` and `void` as arrays `[lane]`."""
    if claim is None:
        return None
    if isinstance(claim, Guarantee) and claim.on in get_args(Figure):
        try:
            bound = np.full(lanes, claim.bound, dtype=float)
            void = np.full(lanes, claim.void, dtype=bool)
            if (np.abs(bound) < 1e300).all():
                flags: dict[str, Any] = {
                    "on_average": bool(claim.on_average),
                    "needs_iid": bool(claim.needs_iid),
                    "anytime": bool(claim.anytime),
                }
                cause = " ".join(str(claim.void_because)[:LONGEST_CAUSE].split())
                return replace(claim, bound=bound, void=void, void_because=cause, **flags)
        except (TypeError, ValueError):
            pass
    raise IllegalMove(
        "guarantee must return None, or a Guarantee with a finite bound on one of "
        + ", ".join(get_args(Figure))
    )
