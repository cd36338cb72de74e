import pytest

from arena.web.lecture.audience import Audience


@pytest.fixture
def audience():
    return Audience()


@pytest.fixture
def seat(audience):
    def seat(name):
        attendee = audience.admit(audience.code)
        audience.name(attendee, name)
        return attendee

    return seat


@pytest.fixture
def play(audience):
    """Play the open act with a rule from the round that the student sees to a label."""

    def play(attendee, rule, rounds=None):
        attempt = audience.attempt(attendee)
        for _ in range(rounds or attempt.act.rounds):
            now = attempt.duel.state.pending
            audience.press(attendee, attempt.act.key, now.number, int(rule(now)))
        return attempt

    return play
