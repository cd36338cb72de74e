"""The hall's games in a results file: one run, with a division for each act."""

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
    def __init__(self, hall: Audience, store: Store) -> None:
        self.hall, self.store = hall, store
        self.saved = store.resume_games(hall.facts.key)
        """How many rounds of each game the file holds."""
        self._revision = -1

    async def save(self) -> None:
        """Write what has changed, while the phones go on being answered. One call at a time."""
        revision = self.hall.revision
        if revision == self._revision:
            return
        divisions = self._divisions()
        changed: dict[str, PlayedMatch] = {}
        for heading, games in divisions:
            for slot, attempt in games:
                if self.saved.get(slot.key) != attempt.played:
                    # A name stands in the schedule alone, so a removed one leaves no trace.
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
        """Games whose name was removed stand apart, so that the ranks are those of the hall."""
        divisions = []
        for act in ACTS:
            begun = [(one, attempt) for one in self.hall.attendees if (attempt := one.begun(act))]
            for named, name in ((True, act.key), (False, act.key + REMOVED)):
                games = [(self._slot(a, game), game) for a, game in begun if bool(a.name) == named]
                if games:
                    divisions.append((replace(act.heading, name=name), games))
        return divisions

    def _slot(self, attendee: Attendee, attempt: Attempt) -> ScheduledMatch:
        key, pairing = f"{self.hall.facts.key}-{attempt.act.key}-{attendee.number}", attempt.pairing
        name = attendee.name or f"phone {attendee.number}"
        return ScheduledMatch(key, pairing.learner_name, name, attempt.act.rounds, 1, pairing.seed)
