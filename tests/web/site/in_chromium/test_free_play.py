"""Free play, and a challenge sent as a link."""

from visitor import DESKTOP, PHONE

from arena import play_match
from arena.play.words import figure
from arena.web.browser.links import Link
from arena.web.browser.terms import Terms

SKIP = """
    document.querySelector('[data-action=skip]')?.click();
    return document.querySelector('[data-action=again]');
"""
HEADER_FITS = """
    const header = document.querySelector('header');
    const edges = [...header.querySelectorAll('a, button')]
        .flatMap(part => [part.getBoundingClientRect().left, part.getBoundingClientRect().right]);
    return [0, ...edges, 320].every((edge, at, all) => !at || edge >= all[at - 1] - 0.5);
"""
LABELS = [0, 0, 1, 0, 1, 1, 1, 0, 1, 1]


def choose(visitor, label):
    [chip] = (chip for chip in visitor.find(".lobby button") if chip.text.split("\n")[0] == label)
    visitor.run("arguments[0].scrollIntoView({block: 'center'})", chip)
    chip.click()
    visitor.wait(lambda: label in visitor.text('.lobby [aria-pressed="true"]').split("\n"))


def test_a_game_becomes_a_link_that_replays_it(visitor, audit):
    visitor.use(PHONE)
    visitor.arrive("#free")
    visitor.settle()
    choose(visitor, "10")
    choose(visitor, "Anytime Hedge")
    audit()
    visitor.click(".rival a")
    visitor.see(".moves")
    audit()
    visitor.type(*map(str, LABELS))
    link = visitor.see("#challenge").get_property("value")
    regret = figure(play_match("anytime-hedge", LABELS, repeat=1).regret)
    assert visitor.text(".right .score b") == regret
    visitor.wait(lambda: "par" in visitor.text(".bars .label"))
    audit()

    visitor.use(DESKTOP, "dark")
    visitor.arrive(link.removeprefix(visitor.host.url) + ".")  # The link ended a sentence.
    visitor.see('[data-action="again"]')
    assert f"They scored {regret}" in visitor.text()
    audit()
    visitor.press("again")
    visitor.type(*"0101011111")
    visitor.wait(lambda: "You beat the challenge" in visitor.text())

    for damaged in (link[link.index("#") : -3], "#game?opponent=<img src=x onerror=alert(1)>"):
        visitor.go(damaged)
        visitor.settle()
        assert "This link is damaged" in visitor.text()
    audit()


def test_a_learners_regret_is_on_their_own_card_on_the_narrowest_phone(visitor, audit):
    visitor.use((320, 568))
    visitor.arrive(f"#game?{Link(Terms('contrarian', 'learner', 'draw', 10))}")
    visitor.press("move:1")
    assert visitor.text(".left :is(.name, .score)").split() == ["You", "1", "regret"]
    assert visitor.text(".right .score").split() == ["1", "mistake", "forced"]
    for _language in range(2):
        for page in ("#story", "#free", "#workshop"):
            visitor.go(page)
            visitor.see("main :is(.lobby, .cm-line, .scene)")
            assert visitor.run(HEADER_FITS), page
            audit()
        visitor.click("#language")


def test_random_opponents_play_as_they_do_natively(visitor, audit, compare_with_native):
    visitor.use(PHONE, "dark")
    visitor.arrive("#free")
    learners = [Terms(name, sees="draw", rounds=10) for name in Terms().opponents()]
    adversaries = Terms(seat="learner", hypotheses="thresholds:7").opponents()
    links = [Link(terms, 2**40, "0010111011") for terms in learners] + [
        Link(Terms(name, "learner", rounds=10, hypotheses="thresholds:7"), 2**40, "h01hh10h1h")
        for name in adversaries
    ]
    for link in links:
        visitor.go(f"#game?{link}")
        visitor.wait(lambda: visitor.run(SKIP))
    audit()
    assert compare_with_native() > 2 * len(links)
