"""What the strategies of the portfolio game share."""

import numpy as np

from arena import Floats, Rules


def floor_of(rules: Rules) -> float:
    """r: in every round, the least price relative is at least r times the largest."""
    return float(rules.options["floor"])


def gains(w: Floats, y: Floats) -> Floats:
    """g = y / (w·y): how each asset did beside the portfolio. It is minus the loss's gradient."""
    return np.asarray(y / np.vecdot(w, y)[:, None])
