"""A theorem's promise, in a form that the arena can check."""

from dataclasses import dataclass, replace
from typing import Any, Literal, get_args

import numpy as np

from arena.rules.arrays import Bools, Floats
from arena.rules.errors import IllegalMove

Figure = Literal[
    "expected_regret", "sampled_regret", "pseudo_regret", "expected_loss", "loss", "mistakes"
]
LONGEST_CAUSE = 200


@dataclass(frozen=True, eq=False)
class Guarantee:
    """The figure named by `on` is at most `bound`.

    The arena checks it on every game, or, with `on_average`, on the mean over the games.
    `void` says that the theorem's precondition failed. A lane learner may give `bound` and
    `void` per lane. A bound on an expectation is void by itself once the draw is visible.
    """

    bound: float | Floats
    on: Figure = "expected_regret"
    on_average: bool = False
    void: bool | Bools = False
    needs_iid: bool = False
    """Void unless the adversary is `iid`, which no learner can tell from what it is shown."""
    void_because: str = ""
    """The precondition that failed, in words that follow "void, because"."""


def per_lane(claim: object, lanes: int) -> Guarantee | None:
    """What `guarantee` returned, checked, with `bound` and `void` as arrays `[lane]`."""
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
                }
                cause = " ".join(str(claim.void_because)[:LONGEST_CAUSE].split())
                return replace(claim, bound=bound, void=void, void_because=cause, **flags)
        except (TypeError, ValueError):
            pass
    raise IllegalMove(
        "guarantee must return None, or a Guarantee with a finite bound on one of "
        + ", ".join(get_args(Figure))
    )
