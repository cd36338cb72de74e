"""In Cover's game, a learner to which only counts matter gets its true worst case, and soon."""

from math import exp, log, sqrt

import pytest

from arena import Learner, exploit
from arena.games.binary import constants_tactics
from arena.games.binary.counts import stairs
from arena.search.evolution import Population
from arena.search.search import Search


class Hedge(Learner):
    lead = seen = 0

    def predict(self, x):
        return 1 / (1 + exp(-self.lead * sqrt(8 * log(2) / self.rules.rounds)))

    def update(self, x, y):
        self.lead += 2 * y - 1
        self.seen += 1


class Needle(Hedge):
    """A flaw in one narrow band of the counts, which the classic attacks do not stay in."""

    def predict(self, x):
        return 0.0 if self.seen > 700 and self.lead in (40, 41) else super().predict(x)


class FarNeedle(Hedge):
    """The same flaw, at a lead that is not among those whose odds are always read."""

    def predict(self, x):
        return 0.3 if self.lead in (201, 202) else super().predict(x)


class Slow(Hedge):
    """Its worst case ends far from a tie, where the odds are at first only interpolated."""

    def predict(self, x):
        behind = 1 / (1 + abs(self.lead) / 47) ** 2
        return (1 if self.lead >= 0 else behind) / (1 + behind)


class Forgetful(Hedge):
    """Only counts matter in a short game, but the order matters in a long one."""

    def update(self, x, y):
        super().update(x, y)
        self.lead *= self.seen != 200


def true_worst_case(cls, rounds):
    """Backward induction over the lead, written without the search's code."""
    learner = cls()
    learner.rules = type("Rules", (), {"rounds": rounds})
    value = {lead: -(rounds - abs(lead)) / 2 for lead in range(-rounds, rounds + 1, 2)}
    for seen in reversed(range(rounds)):
        later, value = value, {}
        for lead in range(-seen, seen + 1, 2):
            learner.seen, learner.lead = seen, lead
            p = learner.predict(None)
            value[lead] = max(p + later[lead - 1], 1 - p + later[lead + 1])
    return value[0]


@pytest.mark.parametrize("cls", [Hedge, Needle, FarNeedle, Slow])
def test_the_best_response_replaces_evolution_but_is_not_called_a_proof(cls, monkeypatch):
    monkeypatch.delattr(Search, "_evolve")
    found = exploit(cls, rounds=1000, repeat=1)
    assert found.regret == pytest.approx(true_worst_case(cls, 1000), abs=1e-9)
    assert not found.exact


@pytest.mark.parametrize(("cls", "lengths"), [(Slow, [250]), (FarNeedle, [250, 1000])])
def test_a_long_game_reads_every_count_only_if_the_odds_jump(cls, lengths, monkeypatch):
    read = []
    monkeypatch.setattr(constants_tactics, "stairs", lambda n: read.append(n) or stairs(n))
    exploit(cls, rounds=1000, repeat=1)
    assert read == lengths


def test_a_learner_that_shows_a_memory_only_at_full_length_gets_the_whole_search(monkeypatch):
    found = exploit(Forgetful, rounds=400, repeat=1)
    monkeypatch.setattr(Population, "settle", lambda self, games: False)
    assert found.labels == exploit(Forgetful, rounds=400, repeat=1).labels
