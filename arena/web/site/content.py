"""What the page can show before Python has started, worked out when the site is built."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

import msgspec
from msgspec import Struct

from arena.play import words
from arena.play.views import View
from arena.plugins.copies import copies
from arena.rules.adapters import games_of
from arena.rules.errors import Role
from arena.rules.parts import starter_of
from arena.rules.registry import GAMES
from arena.web.browser.story import SiteStory
from arena.web.browser.terms import GAME

DOORS = {
    "story": ("learner.calm", "adversary.glad"),
    "puzzles": ("hedge.upset", "star"),
    "free": ("spy.calm", "coin.glad"),
}
"""The pages that the first screen offers, each with the names of its pictures."""
ICONS = ("star", "no_star", "lock", "flag")
"""The pictures that the page adds to a map or a tape by itself, which no reply names."""


class Template(Struct, frozen=True):
    """A file that the workshop's editor can start from."""

    name: str
    role: Role
    starter: bool
    source: str


def templates() -> list[Template]:
    """Return the two starters, and the plain copies of the built-ins that play the site's game."""
    roles: tuple[Role, ...] = ("learner", "adversary")
    sources = {role: starter_of(GAMES[GAME], role) or b"" for role in roles}
    starters = [Template(role, role, True, source.decode()) for role, source in sources.items()]
    fitting = [copy for copy in copies() if GAME in games_of(copy.role, copy.game)]
    return starters + [Template(c.name, c.role, False, c.source) for c in fitting]


def openings() -> dict[str, View]:
    """The story's first screen in each language, with nothing yet to press."""
    views = {}
    for code in words.LANGUAGES:
        with _speaking(code):
            shown = msgspec.json.encode(SiteStory("", None).view())
        # Without an action, a card is no button. Every other button is disabled.
        shown = re.sub(rb'"action":"[^"]*"', b'"action":""', shown)
        shown = shown.replace(b'"enabled":true', b'"enabled":false')
        views[code] = msgspec.json.decode(shown, type=View)
    return views


def page_words() -> dict[str, dict[str, str]]:
    """Return, for each language, the lines that the page shows without asking Python."""
    prefix = "site."
    return {
        code: {
            key.removeprefix(prefix): line
            for key, line in words.lines(code).items()
            if key.startswith(prefix)
        }
        for code in words.LANGUAGES
    }


@contextmanager
def _speaking(code: str) -> Iterator[None]:
    before = words.language()
    words.speak(code)
    try:
        yield
    finally:
        words.speak(before)
