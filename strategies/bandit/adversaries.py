"""The adversaries of the experts game, whose costs the learner now barely sees."""

from ..experts import adversaries as experts


class Contrarian(experts.Contrarian):
    """Charge 1 to the arm most likely to be pulled, and 0 to the rest.

    A learner that tosses no coin pays in every round, for regret of at least T (1 - 1/K).

    >>> play_match("ucb1", "contrarian", size=2, rounds=100).regret
    50.0
    """

    game = "bandit"


class Bernoulli(experts.Bernoulli):
    """Independent costs of 0 or 1, with one arm a little better than the rest.

    Each arm costs 1 with probability `p`, but the last with `p - gap`; or give any chances, as in
    `means=0.3,0.4,0.9`. `shuffle=true` deals them out afresh in every game. This is the stochastic
    bandit of Lai and Robbins (1985), the one that UCB1's theorem is about.

    >>> play_match("ucb1", "bernoulli", rounds=100).verdict
    'held'
    """

    game = "bandit"


class Switching(experts.Switching):
    """Independent costs of 0 or 1, with a best arm that changes halfway.

    Most arms cost 1/2 on average, and the last but one 1/2 - gap. The last costs 1/2 + gap in the
    first half, and 1/2 - 2 gap in the second, when a learner may have stopped trying it.

    >>> [play_match(name, "switching", rounds=100).verdict for name in ("exp3", "ucb1")]
    ['held', 'void']
    """

    game = "bandit"
