"""The map and the puzzle that is open, with the saved stars and the menus around them."""

import re
from contextlib import suppress
from datetime import date

from msgspec.structs import replace

from arena.play import words
from arena.play.progress import Progress
from arena.play.puzzles.campaign import FINALE, LEVELS, level_after, level_named, map_view
from arena.play.puzzles.endless import endless_level
from arena.play.puzzles.finale import FinaleScreen
from arena.play.puzzles.level import Level
from arena.play.puzzles.level_screen import LevelScreen
from arena.play.puzzles.screen import PuzzleScreen
from arena.play.puzzles.wording import line, star_signs
from arena.play.views import FREE_PLAY, Choice, View
from arena.play.words import LANGUAGES, message, say
from arena.rules.errors import Forfeit, UsageError, unknown

TODAY = "today"
MOST_DIGITS = 18


def find_level(name: str, today: date) -> Level:
    """Find a level by its name, its number, its date, or the word `today`.

    >>> find_level("Today", date(2027, 1, 2)).name, find_level("007", date.today()).name
    ('2027-01-02', '7')
    """
    name = name.strip().lower()
    if name in LEVELS:
        return level_named(name)
    if name == TODAY:
        return endless_level(today.isoformat())
    if name.isdecimal():
        if len(name) > MOST_DIGITS:
            raise UsageError(f"a puzzle's number has at most {MOST_DIGITS} digits")
        return endless_level(str(int(name)))
    if re.fullmatch(r"\d+-\d+-\d+", name):
        try:
            day = date.fromisoformat(name)
        except ValueError:
            raise UsageError(f"{name} is no date; write one like {today.isoformat()}") from None
        return endless_level(day.isoformat())
    raise unknown("puzzle", name, [*LEVELS, FINALE, TODAY])


class Puzzles:
    """The puzzles as one `Playable`, which starts on the map.

    Args:
        saved: The progress, which the story shares. It is changed in place as stars are won, and
            a front end stores `saved` after every action.
        today: The player's own date, which gives today's puzzle.

    >>> puzzles = Puzzles()
    >>> _ = puzzles.open("slow-learner", tape="0000000"), puzzles.act("play:0")
    >>> Puzzles(puzzles.saved).progress.puzzles["slow-learner"].stars
    3
    """

    def __init__(self, saved: str | Progress = "", today: date | None = None) -> None:
        self.progress = saved if isinstance(saved, Progress) else Progress.read(saved)
        self._today = today
        self.screen: PuzzleScreen | None = None
        """The puzzle that is open, or None on the map."""
        self.failure = ""
        """What went wrong, if a level's plugin has failed."""
        self._drafts: dict[str, str] = {}
        self._copied = False

    @property
    def today(self) -> date:
        """The date whose puzzle the map offers."""
        return self._today or date.today()

    @property
    def saved(self) -> str:
        """The progress, as text to store."""
        return self.progress.text()

    @property
    def place(self) -> tuple[str, str]:
        """The open puzzle's name and tape, which `open` takes. On the map both are empty."""
        return (self.screen.name, self.screen.solved().tape) if self.screen else ("", "")

    def open(self, puzzle: str | Level, tape: str = "", rival: str = "") -> View:
        """Open any puzzle, even one that the map has not reached, or raise a `UsageError`.

        Args:
            puzzle: A level, or anything that `find_level` takes, or the finale's name.
            tape: The tape to start from. Whatever is not legal in it is left out.
            rival: A friend's tape, whose score is shown as a flag to beat.
        """
        screen: PuzzleScreen
        if isinstance(puzzle, str) and puzzle.strip().lower() == FINALE:
            screen = FinaleScreen(self.progress.puzzles)
        else:
            level = find_level(puzzle, self.today) if isinstance(puzzle, str) else puzzle
            screen = LevelScreen(level, tape or self._drafts.get(level.key, ""), rival)
        self.close()
        self.screen = screen
        return self.view()

    def close(self) -> None:
        """Go back to the map, and end any plugin's process."""
        if screen := self.screen:
            self._drafts[screen.key] = screen.solved().tape
            screen.close()
        self.screen, self.failure = None, ""

    def view(self) -> View:
        screen, saved = self.screen, self.progress.puzzles
        if self.failure:
            back = Choice("map", line("map.button"), keys=("return",), primary=True)
            view = View(headline=say("view.failed"), text=message(self.failure), choices=(back,))
            return replace(view, screen="failure", title=line("title"), tools=self._tools())
        if screen is None:
            view = map_view(saved, self.today)
            return replace(view, screen="map", title=line("title"), tools=self._tools())
        best = saved.get(screen.key)
        view = screen.view(best)
        return replace(
            view,
            screen=f"{'why' if screen.explaining else 'puzzle'}-{screen.key}",
            title=f"{screen.title}  {star_signs(best.stars)}" if best else screen.title,
            choices=tuple(map(self._ticked, view.choices)),
            tools=self._tools(),
        )

    def act(self, action: str) -> View:
        if action not in self.view().actions():
            return self.view()
        self._copied = action == "copy"
        try:
            sound = self._carry_out(action)
            view = self.view()
        except (Forfeit, UsageError, OSError) as error:
            with suppress(UsageError, OSError):
                self.close()
            self.screen, self.failure = None, str(error)
            return self.view()
        copy = self.screen.result() if self.screen and self._copied else ""
        return replace(view, sound="" if self.progress.muted else sound, copy=copy)

    def _carry_out(self, action: str) -> str:
        verb, _, value = action.partition(":")
        screen, progress = self.screen, self.progress
        if verb == "open":
            self.open(value)
        elif verb == "map":
            self.close()
        elif verb == "language":
            words.speak(value)
            progress.language = value
        elif verb == "mute":
            progress.muted = not progress.muted
        elif screen and verb == "next":
            following = level_after(screen.name, progress.puzzles)
            self.close()
            if following:
                self.open(following)
        elif screen and verb != "copy":
            sound = screen.act(verb, value, progress.puzzles.get(screen.key))
            if (solved := screen.solved()).stars:
                progress.keep(screen.key, solved)
            return sound
        return "click"

    def _ticked(self, choice: Choice) -> Choice:
        copied = self._copied and choice.action == "copy"
        return replace(choice, label=line("copied"), done=True) if copied else choice

    def _tools(self) -> tuple[Choice, ...]:
        others = (code for code in LANGUAGES if code != words.language())
        mute = say("story.unmute" if self.progress.muted else "story.mute")
        return (
            *(Choice(f"language:{code}", LANGUAGES[code]) for code in others),
            Choice("mute", mute, keys=("m",)),
            Choice("map", line("map.button"), keys=("p",))
            if self.screen
            else Choice(FREE_PLAY, say("story.free"), keys=("f",)),
        )
