from math import ceil, log

import pytest
from command import arena

from arena.window.scenes.free_play import FreePlay
from arena.window.scenes.pac import Pac
from arena.window.state.pac import Dials


def test_examples_put_hypotheses_out_and_never_the_target(window):
    screen = window(Pac(Dials(seed=1)))
    lab, lit = screen.screen.lab, []
    while lab.arrived < lab.m:
        lit.append(int(lab.alive.sum()))
        assert f"still fit every example: {lit[-1] - 1}" in screen.text
        screen.app.frame(0.5)
    assert lit[0] == 36
    assert lit == sorted(lit, reverse=True)
    assert lab.alive[lab.task.target]
    assert ("ERM fails." in screen.text) == (lab.alive.sum() > 1)


def test_the_rate_settles_under_the_bound_and_a_failure_can_be_seen(window):
    screen = window(Pac(Dials(seed=0)))
    lab = screen.screen.lab
    screen.until(lambda: lab.runs > 5_000)
    assert lab.failures / lab.runs == pytest.approx(lab.exact, abs=0.012)
    assert lab.failures / lab.runs < lab.bound
    assert f"{lab.failures / lab.runs:.1%} measured" in screen.text
    screen.click("failure")
    screen.app.frame(4.1)
    assert "ERM fails." in screen.text


@pytest.mark.parametrize("slider", ["epsilon", "delta", "size"])
@pytest.mark.parametrize("hypotheses", ["independent", "disjoint", "thresholds"])
def test_a_slider_starts_afresh_with_the_examples_that_the_bound_asks_for(
    window, slider, hypotheses
):
    screen = window(Pac())
    screen.click(f"class-{hypotheses}")
    sizes = set()
    for along in (0.01, 0.99):
        screen.click(slider, along)
        lab = screen.screen.lab
        assert (lab.task.name, lab.runs) == (hypotheses, 1)
        assert lab.m == ceil(log(lab.task.size / lab.dials.delta) / lab.dials.epsilon)
        assert lab.bound <= lab.dials.delta
        sizes.add(lab.m)
    assert len(sizes) == 2


def test_the_keys_reach_every_slider_and_pause(window):
    screen = window(Pac())
    screen.press("tab", "right", "tab", "left", "tab", "right", "tab", "left", "space")
    lab = screen.screen.lab
    assert (lab.dials.epsilon, lab.dials.delta, lab.task.size) == (0.12, 0.08, 45)
    assert lab.m < lab.enough
    screen.app.frame(1)
    assert "no longer promise" in screen.text
    assert lab.arrived == 0


def test_free_play_leads_to_it(window):
    screen = window(FreePlay())
    screen.click("pac")
    assert "One training set" in screen.text


def test_the_command_opens_it_with_its_own_settings(window, monkeypatch):
    screens = []
    monkeypatch.setattr("arena.window.launch.has_display", lambda: True)
    monkeypatch.setattr("arena.window.launch.show", lambda scene: screens.append(window(scene)))
    assert arena("pac --hypotheses all:3 --target 6 -m 9 --repeat 5 --watch").status == 0
    lab = screens[0].screen.lab
    assert (lab.task.name, lab.task.target, lab.m) == ("all:3", 6, 9)
