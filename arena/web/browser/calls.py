"""Answers the calls that a page makes to Python. `assets/web/site/engine.d.ts` mirrors them."""

import random
import re
from datetime import date
from typing import Any

import msgspec
import numpy as np
from msgspec import Struct

from arena.play import pictures, words
from arena.play.views import Playable, View
from arena.players.registry import installed
from arena.web.browser.game import Damaged, LinkedGame, par_of
from arena.web.browser.links import DamagedLink
from arena.web.browser.lobby import Lobby, chosen_terms, lobby
from arena.web.browser.puzzles import SitePuzzles
from arena.web.browser.story import SiteStory
from arena.web.browser.workshop import Fault, Progress, Task, Trial


class Call(Struct, frozen=True, tag_field="call"):
    """A request from the page. `saved`, in any call, is what an earlier reply gave it to store."""

    language: str


class OpenStory(Call, frozen=True, tag="open_story"):
    """Opens the story. `seed` is the text of the address's `seed=`, if any."""

    saved: str
    seed: str


class OpenPuzzles(Call, frozen=True, tag="open_puzzles"):
    """Opens the puzzle that `link` names, or the map. `SitePuzzles` explains the other fields."""

    link: str
    saved: str
    place: str
    today: date
    address: str


class OpenLobby(Call, frozen=True, tag="open_lobby"):
    """Opens free play's lobby, with `changes` applied to the saved terms."""

    saved: str
    changes: dict[str, Any]


class OpenGame(Call, frozen=True, tag="open_game"):
    """Opens the game that a link describes, and resumes it from `place` if that belongs to it."""

    link: str
    saved: str
    place: str = ""


class FindPar(Call, frozen=True, tag="find_par"):
    """Searches for a game's par. The search is slow, so the page asks a second worker."""

    link: str


class TellPar(Call, frozen=True, tag="tell_par"):
    """Gives the open game the par that the second worker found."""

    par: float | None


class TryCode(Call, frozen=True, tag="try_code"):
    """Runs one of the workshop's tasks on the editor's text, as a file called `name`."""

    task: Task
    name: str
    source: str


class Act(Call, frozen=True, tag="act"):
    """Takes an action on the screen that was opened last. An empty action only draws it again."""

    action: str
    screen: str | None = None
    """The screen that the visitor saw. If another has replaced it, the action is dropped."""
    saved: str = ""
    """The bests or the stars as they are stored now, since another tab may have added to them."""


Calls = OpenStory | OpenPuzzles | OpenLobby | OpenGame | FindPar | TellPar | TryCode | Act


class Reply(Struct):
    """The answer to any call. Each kind of screen fills in only some of the fields."""

    view: View | None = None
    lobby: Lobby | None = None
    pictures: dict[str, str] = {}
    """The SVG of each picture in this reply that the page has not been sent before."""
    saved: str = ""
    """A text that the page stores, and hands back when it next opens this kind of screen."""
    place: str = ""
    """How far a puzzle or a game of free play has got, which each tab stores for itself."""
    challenge: str = ""
    """What to send to a friend: the link of a finished game, or a puzzle's result."""
    par: float | None = None
    fault: Fault | None = None


class Engine:
    """Holds the screen that is open in one worker. `progress` reports on the workshop's tasks."""

    def __init__(self, progress: Progress = lambda share: None) -> None:
        self._progress = progress
        self._story: SiteStory | None = None
        self._puzzles: SitePuzzles | None = None
        self._screen: Playable = Damaged()
        self._shown = ""
        self._sent: set[str] = set()
        # A snapshot holds these generators, and must not give each visit the same coins.
        random.seed()
        np.random.seed()

    def answer(self, request: str) -> str:
        """Take a call as JSON, and return its reply as JSON."""
        call: Calls = msgspec.json.decode(request, type=Calls)
        words.speak(call.language)
        reply = self._reply(call)
        reply.pictures = {name: pictures.svg(name) for name in pictures_in(reply) - self._sent}
        self._sent.update(reply.pictures)
        return msgspec.json.encode(reply).decode()

    def _reply(self, call: Calls) -> Reply:
        match call:
            case OpenLobby():
                terms = chosen_terms(call.saved, call.changes)
                return Reply(lobby=lobby(terms), saved=msgspec.json.encode(terms).decode())
            case FindPar():
                return Reply(par=par_of(call.link))
            case Act():
                if isinstance(self._screen, LinkedGame):
                    self._screen.keeper.read(call.saved)
                if isinstance(self._screen, SitePuzzles):
                    self._screen.merge(call.saved)
                if call.action and call.screen in (None, self._shown):
                    return self._showing(self._screen.act(call.action))
            case OpenStory():
                self._screen = self._story = self._open_story(call)
            case OpenPuzzles():
                self._screen = self._puzzles = self._open_puzzles(call)
            case OpenGame():
                try:
                    self._screen = LinkedGame(call.link, call.saved, call.place)
                except DamagedLink:
                    self._screen = Damaged()
            case TellPar() if isinstance(self._screen, LinkedGame):
                self._screen.keeper.par = call.par
            case TryCode():
                self._screen = Trial(call.task, call.name, call.source, self._progress)
        return self._showing(self._screen.view())

    def _open_story(self, call: OpenStory) -> SiteStory:
        """Open the story. A seed in the address, less any punctuation after it, lasts the visit."""
        story = self._story
        given = re.match(r"[0-9]{1,15}(?![0-9A-Za-z])", call.seed)
        seed = story.seed if story else None
        if given:
            seed = int(given[0])
        if story and (story.saved, story.seed) == (call.saved, seed):
            return story
        return SiteStory(call.saved, seed)

    def _open_puzzles(self, call: OpenPuzzles) -> SitePuzzles:
        """Open the map or a puzzle. Unfinished tapes are kept for as long as the date holds."""
        puzzles = self._puzzles
        if puzzles is None or puzzles.today != call.today:
            puzzles = SitePuzzles(call.address, call.today)
        puzzles.merge(call.saved)
        puzzles.follow(call.link, call.place)
        return puzzles

    def _showing(self, view: View) -> Reply:
        self._shown = view.screen
        match screen := self._screen:
            case SiteStory():
                return Reply(view, saved=screen.saved)
            case SitePuzzles():
                return Reply(view, saved=screen.saved, place=screen.draft, challenge=screen.result)
            case LinkedGame():
                return Reply(
                    view, saved=screen.keeper.saved, place=screen.place, challenge=screen.challenge
                )
            case Trial():
                return Reply(view, fault=screen.fault)
        return Reply(view)


def warm_up() -> None:
    """Import and read what every visit needs, so that a snapshot of Python's memory holds it."""
    installed()
    for code in words.LANGUAGES:
        words.lines(code)
    SiteStory("", None).act("next")
    SitePuzzles("", date.today()).view()


def pictures_in(value: object) -> set[str]:
    """Return the names of all the pictures in a value that can be encoded as JSON.

    JSON escapes the quotes inside a text, so only a real field can match.

    >>> pictures_in([{"picture": "spy.glad", "text": '"picture":"no"'}])
    {'spy.glad'}
    """
    return set(re.findall(r'"picture":"([^"]+)"', msgspec.json.encode(value).decode()))
