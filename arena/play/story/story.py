"""The order of the chapters, the reader's progress, and the menus around each screen."""

import secrets
from collections.abc import Callable, Iterator

from msgspec.structs import replace

from arena.play import words
from arena.play.progress import Progress
from arena.play.story import bet, coin, ending, lean, number, rain, regret, secret
from arena.play.story.matches import Encounter
from arena.play.story.screen import Screen
from arena.play.views import FREE_PLAY, TICK, Choice, View
from arena.play.words import LANGUAGES, say

CHAPTERS: dict[str, Callable[[int], Iterator[Screen]]] = {
    "rain": rain.rain_or_shine,
    "rule": rain.a_cleverer_rule,
    "coin": coin.the_coin,
    "regret": regret.regret,
    "lean": lean.lean,
    "bet": bet.the_bet,
    "secret": secret.keep_it_secret,
    "number": number.guess_my_number,
    "end": ending.the_end,
}
"""Each is given a seed for the reader's own games. Stored progress refers to these names."""


class Story:
    """The same seed and the same actions give the same figures.

    The language is that of `words`, which a front end sets from `progress` when it starts.
    """

    def __init__(self, saved: str | Progress = "", seed: int | None = None) -> None:
        self.progress = saved if isinstance(saved, Progress) else Progress.read(saved)
        self.seed = secrets.randbits(48) if seed is None else seed
        self.screens_seen = 0
        chapter = self.progress.chapter
        self._open(chapter if chapter in CHAPTERS else next(iter(CHAPTERS)))

    @property
    def saved(self) -> str:
        return self.progress.text()

    def view(self) -> View:
        waiting = self._awaited() is not None
        view = self.screen.view() if self.screen.fills_in or not waiting else View()
        return replace(
            view,
            screen=f"{self.progress.chapter}-{self.screens_seen}",
            title=say(f"story.{self.progress.chapter}.title"),
            chapters=self._chapters(),
            tools=self._tools(),
            tick=0.0 if waiting else view.tick,
        )

    def act(self, action: str) -> View:
        sound = self._carry_out(action) if action in self.view().actions() else ""
        return replace(self.view(), sound="" if self.progress.muted else sound)

    def _carry_out(self, action: str) -> str:
        verb, _, value = action.partition(":")
        if verb == TICK and (encounter := self._awaited()):
            encounter.play()
            return ""
        if verb == "next":
            self.screen.answer = value
            self._advance()
        elif verb == "first":  # the reader has chosen which way out to try first
            self.ahead.sort(key=lambda chapter: chapter != value)
            self._advance()
        elif verb == "chapter":
            self._open(value)
        elif verb == "language":
            words.speak(value)
            self.progress.language = value
        elif verb == "mute":
            self.progress.muted = not self.progress.muted
        elif verb != FREE_PLAY:
            return self.screen.act(verb, value)
        return "click"

    def _open(self, chapter: str) -> None:
        names = list(CHAPTERS)
        self.ahead = names[names.index(chapter) + 1 :]
        self._begin(chapter)

    def _begin(self, chapter: str) -> None:
        self.progress.chapter = chapter
        self.screens = CHAPTERS[chapter](self.seed + 1_000 * self.screens_seen)
        self._advance()
        if not self.ahead:  # to reach the end is to finish it
            self.progress.done.add(chapter)

    def _advance(self) -> None:
        if screen := next(self.screens, None):
            self.screen = screen
            self.screens_seen += 1
        else:
            self.progress.done.add(self.progress.chapter)
            self._begin(self.ahead.pop(0))

    def _awaited(self) -> Encounter | None:
        return next((encounter for encounter in self.screen.needs() if not encounter.known), None)

    def _chapters(self) -> tuple[Choice, ...]:
        return tuple(
            Choice(
                f"chapter:{name}",
                str(place),
                chosen=name == self.progress.chapter,
                done=name in self.progress.done,
                hint=say(f"story.{name}.title"),
            )
            for place, name in enumerate(CHAPTERS, start=1)
        )

    def _tools(self) -> tuple[Choice, ...]:
        others = (code for code in LANGUAGES if code != words.language())
        return (
            *(Choice(f"language:{code}", LANGUAGES[code]) for code in others),
            Choice(
                "mute", say("story.unmute" if self.progress.muted else "story.mute"), keys=("m",)
            ),
            Choice(FREE_PLAY, say("story.free"), keys=("f",)),
        )
