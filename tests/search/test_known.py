"""The default tournament plays stored worst cases in place of searching for them again."""

from dataclasses import replace

import pytest

from arena.referee.match import KeepOptions
from arena.search.adversaries import Exploiter
from arena.search.known import known_worst_case
from arena.tournament.play import play_pairing
from arena.tournament.presets import load_tournament

SEARCHES = {
    f"{division.heading.name}-{pairing.learner_name}": pairing
    for division in load_tournament("cover", {}).divisions
    for pairing in division.pairings
    if isinstance(pairing.adversary, Exploiter)
}
REMAKE = "run python benchmarks/known_worst_cases.py"


def known(pairing, **changes):
    match = {"rules": pairing.rules, "repeat": pairing.repeat, "seed": pairing.seed}
    return known_worst_case(
        pairing.learner, **match | {"effort": pairing.adversary.effort} | changes
    )


@pytest.mark.parametrize("name", SEARCHES)
def test_a_fresh_search_does_not_beat_the_stored_script(name):
    pairing = SEARCHES[name]
    match = pairing.rules, pairing.repeat, pairing.seed, pairing.limits
    found = pairing.adversary.search(pairing.learner, *match)
    assert (known(pairing) is None) == found.exact, REMAKE
    if not found.exact:
        fresh = replace(pairing, adversary=replace(pairing.adversary, found=found))
        stored, searched = (play_pairing(each, KeepOptions()).record for each in (pairing, fresh))
        assert stored.regret >= searched.regret - 1e-9, REMAKE


def test_any_other_match_is_searched():
    pairing = SEARCHES["realizable-halving"]
    assert known(pairing)
    assert not known(pairing, rules=replace(pairing.rules, rounds=65))
    assert not known(pairing, seed=1)
    assert not known(pairing, seed=2**127)
    assert not known(pairing, effort="deep")


def test_a_plugin_with_a_built_ins_name_is_searched(tmp_path):
    file = tmp_path / "halving.py"
    file.write_text("from arena import Learner\nclass H(Learner):\n    predict = lambda s, x: 1\n")
    plan = load_tournament("cover", {"learners": [file], "adversaries": ["exploiter"]})
    assert [pairing.learner.name for pairing in plan.pairings] == ["halving"] * 3
    assert not any(map(known, plan.pairings))
