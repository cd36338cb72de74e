"""Saves a lecture's games to a results file, as one run with a division for each act."""

import asyncio

from msgspec.structs import replace

from arena.play.record import played_of
from arena.results.lecture import REMOVED, TITLE
from arena.results.records import Heading, PlayedMatch
from arena.results.schedule import Schedule, ScheduledMatch
from arena.results.store import Store
from arena.web.lecture.acts import ACTS, Attempt
from arena.web.lecture.audience import Attendee, Audience


class LectureArchive:
    """Keeps a results file up to date with the audience's games.

    Attributes:
        saved: The number of rounds that the file holds of each game, by the game's key.
    """

    def __init__(self, audience: Audience, store: Store) -> None:
        self.audience, self.store = audience, store
        self.saved = store.resume_games(audience.facts.key)
        self._revision = -1

    async def save(self) -> None:
        """Write what has changed, without holding up the phones. Calls must not overlap."""
        revision = self.audience.revision
        if revision == self._revision:
            return
        divisions = self._divisions()
        changed: dict[str, PlayedMatch] = {}
        for heading, games in divisions:
            for slot, attempt in games:
                if self.saved.get(slot.key) != attempt.played:
                    # Only the schedule stores names, so a removed name leaves no trace.
                    duel, record = attempt.duel, replace(slot, adversary="").blank(heading)
                    assert duel.totals
                    changed[slot.key] = played_of(record, duel.history.replay(), duel.totals)
                    await asyncio.sleep(0)
        if divisions:
            slots = [(heading, [slot for slot, _ in games]) for heading, games in divisions]
            await asyncio.to_thread(self.store.save_games, Schedule(slots, TITLE), changed)
        self.saved |= {key: int(played.record.rounds) for key, played in changed.items()}
        self._revision = revision

    def _divisions(self) -> list[tuple[Heading, list[tuple[ScheduledMatch, Attempt]]]]:
        """Group the games by act. Nameless ones stand apart, so that ranks match the
        projector's.
        """
        divisions = []
        for act in ACTS:
            begun = [
                (one, attempt) for one in self.audience.attendees if (attempt := one.begun(act))
            ]
            for named, name in ((True, act.key), (False, act.key + REMOVED)):
                games = [(self._slot(a, game), game) for a, game in begun if bool(a.name) == named]
                if games:
                    divisions.append((replace(act.heading, name=name), games))
        return divisions

    def _slot(self, attendee: Attendee, attempt: Attempt) -> ScheduledMatch:
        key, pairing = (
            f"{self.audience.facts.key}-{attempt.act.key}-{attendee.number}",
            attempt.pairing,
        )
        name = attendee.name or f"phone {attendee.number}"
        return ScheduledMatch(key, pairing.learner_name, name, attempt.act.rounds, 1, pairing.seed)
