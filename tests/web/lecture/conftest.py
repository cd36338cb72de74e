import pytest

from arena.web.lecture.audience import Audience


@pytest.fixture
def hall():
    return Audience()


@pytest.fixture
def seat(hall):
    def seat(name):
        attendee = hall.admit(hall.code)
        hall.name(attendee, name)
        return attendee

    return seat


@pytest.fixture
def play(hall):
    """Play the open act with a rule from the round that the student sees to a label."""

    def play(attendee, rule, rounds=None):
        attempt = hall.attempt(attendee)
        for _ in range(rounds or attempt.act.rounds):
            now = attempt.duel.state.pending
            hall.press(attendee, attempt.act.key, now.number, int(rule(now)))
        return attempt

    return play
