"""The audience's leaderboards.

A game counts as far as it was played. Stopping early gains nothing: mistakes never fall, and nor
does regret if the student goes on with the label that has come more often.
"""

from dataclasses import dataclass
from functools import lru_cache

from arena.rules.arrays import exceeds
from arena.web.lecture.acts import ACTS, LectureAct
from arena.web.lecture.audience import Attendee, Audience


@dataclass(frozen=True)
class Placing:
    """A student's rank and score. Students with equal scores share a rank."""

    rank: int
    score: float


def placings(audience: Audience, act: LectureAct | None) -> dict[Attendee, Placing]:
    """Rank the students who have played in an act, best first. None ranks by the sum of
    all acts.
    """
    return _placings(audience, act, audience.revision)


@lru_cache(maxsize=len(ACTS) + 1)
def _placings(audience: Audience, act: LectureAct | None, revision: int) -> dict[Attendee, Placing]:
    """Every phone asks at the same moment, so the answer is kept until the audience changes."""
    acts = (act,) if act else ACTS
    scores: dict[Attendee, float] = {}
    for player in audience.players:
        attempts = [attempt for attempt in map(player.begun, acts) if attempt]
        if attempts:
            scores[player] = sum(attempt.score for attempt in attempts)
    placed: dict[Attendee, Placing] = {}
    above = None
    for player in sorted(scores, key=lambda player: -round(scores[player], 9)):
        score = scores[player]
        if above is None or exceeds(above.score, score):
            above = Placing(len(placed) + 1, score)
        placed[player] = above
    return placed
