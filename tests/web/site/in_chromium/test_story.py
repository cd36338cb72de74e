"""The story, from its first screen to its last."""

import pytest
from selenium.webdriver import Keys
from visitor import PHONE, PROJECTOR

from arena.play.story import CHAPTERS


def squeezed(text):
    return "".join(text.split())


@pytest.mark.parametrize(
    ("size", "scheme", "language"), [(PHONE, "light", "en"), (PROJECTOR, "dark", "zh")]
)
def test_the_whole_story_shows_the_native_figures(
    visitor, audit, compare_with_native, size, scheme, language
):
    visitor.use(size, scheme)
    visitor.arrive(f"?language={language}#story?seed=1")
    audited = set()
    for view in visitor.read():
        words = [view.headline, "".join(span.text for span in view.text)]
        scores = [actor.score for actor in (view.left, view.right) if actor and actor.score]
        shown = squeezed(visitor.text("main .words, main .score b"))
        assert shown == squeezed("".join(words + scores))
        if view.screen not in audited and any(c.enabled and c.primary for c in view.choices):
            audited.add(view.screen)
            audit()
    assert [chapter.done for chapter in view.chapters] == [True] * len(CHAPTERS)
    assert len(audited) > 20
    assert compare_with_native() > 100
    visitor.click('[data-action="puzzles"]')
    visitor.see(".map")


def test_keys_language_sound_and_progress(visitor):
    visitor.use(PROJECTOR, motion="no-preference")
    visitor.arrive("#story")
    visitor.settle()
    assert visitor.run("return document.getAnimations().length") > 0
    visitor.use(PROJECTOR, motion="reduce")
    visitor.wait(lambda: visitor.run("return document.getAnimations().length") == 0)

    visitor.type(Keys.ENTER)
    visitor.see(".moves")
    visitor.type(Keys.RIGHT)
    visitor.wait(lambda: visitor.view().account)
    visitor.settle()
    assert visitor.view().account in visitor.run(
        "return document.querySelector('main [role=status]').textContent"
    )

    while not visitor.run("return document.activeElement.closest('.moves')"):
        visitor.type(Keys.TAB)
    action = visitor.run("return document.activeElement.dataset.action")
    visitor.type(Keys.SPACE)
    visitor.wait(lambda: visitor.text(".score b") == "2")
    visitor.settle()
    assert visitor.run("return document.activeElement.dataset.action") == action

    english = visitor.text(".words")
    visitor.click("#language")
    visitor.wait(lambda: visitor.text(".words") != english)
    assert visitor.text(".score b") == "2"

    visitor.run("window.heard = 0; AudioBufferSourceNode.prototype.start = () => heard++")
    visitor.press(action)
    visitor.wait(lambda: visitor.run("return heard"))
    visitor.click("#sound")
    heard = visitor.run("return heard")
    visitor.press("chapter:regret")
    visitor.press("next")
    assert visitor.run("return heard") == heard
    [term, *_] = visitor.find("dfn")
    term.click()
    assert visitor.text(".hint") == term.get_attribute("aria-description")

    visitor.arrive("#story")
    visitor.settle()
    assert visitor.run("return document.documentElement.lang") == "zh"
    assert visitor.see("#sound").get_attribute("aria-pressed") == "false"
    assert visitor.find('[aria-current][data-action="chapter:regret"]')
