"""The hall's leaderboards.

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
    rank: int
    score: float


def placings(hall: Audience, act: LectureAct | None) -> dict[Attendee, Placing]:
    """Those who have played in an act, the best first; with None, by the sum over all acts."""
    return _placings(hall, act, hall.revision)


@lru_cache(maxsize=len(ACTS) + 1)
def _placings(hall: Audience, act: LectureAct | None, revision: int) -> dict[Attendee, Placing]:
    """Every phone asks at the same moment, so the answer is kept until the hall changes."""
    acts = (act,) if act else ACTS
    scores = {
        player: sum(attempt.score for attempt in attempts)
        for player in hall.players
        if (attempts := [attempt for each in acts if (attempt := player.begun(each))])
    }
    placed: dict[Attendee, Placing] = {}
    above = None
    for player in sorted(scores, key=lambda player: -round(scores[player], 9)):
        score = scores[player]
        if above is None or exceeds(above.score, score):
            above = Placing(len(placed) + 1, score)
        placed[player] = above
    return placed
