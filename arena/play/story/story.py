"""Leads the reader through the chapters, keeps their progress, and adds the menus to
each screen.
"""

import secrets
from collections.abc import Callable, Iterator

from msgspec.structs import replace

from arena.play import words
from arena.play.progress import Progress
from arena.play.story import bet, coin, ending, lean, number, rain, regret, secret
from arena.play.story.matches import Encounter
from arena.play.story.screen import Screen
from arena.play.views import FREE_PLAY, PUZZLES, TICK, Choice, View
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
"""Each chapter takes a seed for the reader's own games. Stored progress refers to these names."""


class Story:
    """The story, opened at the very screen and round where `saved` left it.

    With a `seed`, each chapter has the same coins however the reader came to it. Without one,
    a chapter gets new coins whenever it begins. The language is that of `words`, which a front
    end sets from `progress` when it starts.

    >>> story = Story(seed=7)
    >>> _ = story.act("next"), story.act("play:1")
    >>> Story(story.saved).view() == story.view()
    True
    """

    def __init__(self, saved: str | Progress = "", seed: int | None = None) -> None:
        self.progress = progress = saved if isinstance(saved, Progress) else Progress.read(saved)
        self.seed = seed
        self.screens_seen = 0
        if progress.coin_first is None:  # Earlier releases did not store the choice.
            met = progress.done | {progress.chapter}
            progress.coin_first = met >= {"rain", "coin"} and "rule" not in progress.done
        if progress.chapter not in CHAPTERS:
            self._begin(next(iter(CHAPTERS)))
        elif seed is not None and progress.seed != self._seed_of(progress.chapter):
            self._begin(progress.chapter)
        else:
            actions = progress.actions
            self._begin(progress.chapter, progress.seed)
            self._replay(actions)

    @property
    def saved(self) -> str:
        """The reader's progress as text, from which a later `Story` carries on."""
        return self.progress.text()

    def view(self) -> View:
        """Return what the screen shows now."""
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
        """Carry out an action, and return the next view. An action that is not on offer
        is ignored.
        """
        sound = self._carry_out(action) if action in self.view().actions() else ""
        return replace(self.view(), sound="" if self.progress.muted else sound)

    def _carry_out(self, action: str) -> str:
        verb, _, value = action.partition(":")
        if verb == TICK and (encounter := self._awaited()):
            encounter.play()
            return ""
        if verb == "first":
            self.progress.coin_first = True
            self._advance()
        elif verb == "chapter":
            self._jump_to(value)
        elif verb == "language":
            words.speak(value)
            self.progress.language = value
        elif verb == "mute":
            self.progress.muted = not self.progress.muted
        elif verb not in (FREE_PLAY, PUZZLES):
            return self._play(action)
        return "click"

    def _play(self, action: str) -> str:
        """Carry out one of the screen's own actions, and note it for the next visit."""
        self.progress.actions.append(action)
        verb, _, value = action.partition(":")
        if verb != "next":
            return self.screen.act(verb, value)
        self.screen.answer = value
        self._advance()
        return "click"

    def _replay(self, actions: list[str]) -> None:
        """Take stored actions again, but stop at one that is not on offer, as after an upgrade."""
        for action in actions:
            while action not in self.screen.view().actions():
                if not (encounter := self._awaited()):
                    return
                encounter.play()
            self._play(action)

    def _jump_to(self, chapter: str) -> None:
        if chapter == "rain" or (chapter == "rule" and "coin" not in self.progress.done):
            self.progress.coin_first = False
        self._begin(chapter)

    def _seed_of(self, chapter: str) -> int:
        if self.seed is None:
            return secrets.randbits(48)
        return self.seed + 1_000 * list(CHAPTERS).index(chapter)

    def _begin(self, chapter: str, seed: int | None = None) -> None:
        progress = self.progress
        progress.chapter, progress.actions = chapter, []
        progress.seed = self._seed_of(chapter) if seed is None else seed
        self.screens = CHAPTERS[chapter](progress.seed)
        self._advance()
        if chapter == "end":  # To reach the end is to finish it.
            progress.done.add(chapter)

    def _advance(self) -> None:
        if screen := next(self.screens, None):
            self.screen = screen
            self.screens_seen += 1
            return
        progress, order = self.progress, list(CHAPTERS)
        if progress.coin_first:
            order[1:3] = "coin", "rule"
        progress.done.add(progress.chapter)
        if progress.chapter == "rule":
            progress.coin_first = False
        self._begin(order[order.index(progress.chapter) + 1])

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
