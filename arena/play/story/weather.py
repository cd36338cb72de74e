"""Shows a game of rain or shine one beat at a time, so that the order of play can be seen."""

import random
from typing import Literal

from msgspec.structs import replace

from arena.play.blocks import MOST_ROUNDS, WEATHER
from arena.play.cast import Character
from arena.play.history import Round, Standing
from arena.play.story.matches import begin
from arena.play.story.screen import Screen, Wording
from arena.play.views import TICK, Actor, Block, Buttons, Card, Cards, Choice, View
from arena.play.words import figure, has, say
from arena.rules.values import Sees

Beat = Literal["waiting", "forecast", "weather", "result"]
"""What is on the table: nothing new, the forecast, the weather too, or the round's result."""

BEAT, PACE, HURRY = 0.6, 0.3, 0.12
"""The seconds of one beat, of a round between machines, and of a round played for the person."""
SHORT = 4
"""A game of so few rounds does not offer to play the rest."""


class WeatherGame(Screen):
    """A game between two characters, of whom one may be the reader.

    Its lines are under `KEY.playing` during the game, and under `KEY.OUTCOME` afterwards.
    """

    def __init__(
        self,
        key: str,
        learner: Character,
        adversary: Character,
        rounds: int,
        sees: Sees = "odds",
        seed: int = 0,
    ) -> None:
        self.key, self.learner, self.adversary = key, learner, adversary
        self.rounds, self.sees = rounds, sees
        self.seed = seed
        self.restart()

    def restart(self) -> None:
        """Go back to the first day, with the coins of the current seed."""
        strategies = self.learner.strategy, self.adversary.strategy
        self.duel = begin(*strategies, rounds=self.rounds, sees=self.sees, seed=self.seed)
        self.beats: list[Beat] = ["waiting"]
        self.before = Standing()
        self.automatic = self.duel.seat is None
        self.stand_in = random.Random(self.seed)

    @property
    def finished(self) -> bool:
        """True once the last day has been played and its result is on show."""
        return self.duel.over and self.beats == ["result"]

    @property
    def unfolding(self) -> bool:
        """True if the latest round has been played, but its result is still to be shown."""
        return self.beats[0] in ("forecast", "weather")

    @property
    def standing(self) -> Standing:
        """The totals, without a round whose result is still to be shown."""
        return self.before if self.unfolding else self.duel.state.standing

    @property
    def latest(self) -> Round:
        """The last round that was played."""
        return self.duel.history.round(self.duel.state.played)

    def act(self, action: str, value: str) -> str:
        if action == "again":
            self.seed += 1
            self.restart()
            return "click"
        if action == "rest":
            self.automatic = True
            return "click"
        if action == TICK and len(self.beats) > 1:
            del self.beats[0]
        else:
            self._play(self.stand_in_move() if action == TICK else float(value))
        if self.finished:
            return "done"
        if self.beats[0] != "result" or self.automatic:
            return "" if action == TICK else "click"
        return "right" if self._went_well(self.latest) else "wrong"

    def stand_in_move(self) -> float:
        """Choose a move for a reader who has asked for the rest to be played."""
        return float(self.stand_in.random() < 0.5)

    def _play(self, move: float) -> None:
        self.before = self.duel.state.standing
        self.duel.give({"move": move, "label": int(move)})
        self.beats = ["result"]
        if self.automatic:
            return
        if self.duel.seat == "learner":
            self.beats[:0] = ["forecast"] if self.sees == "draw" else ["forecast", "weather"]
        elif not self.duel.over:
            self.beats.append("waiting")

    def view(self) -> View:
        words = self.wording()
        shown = self.duel.history.recent(self.duel.state.played - self.unfolding, MOST_ROUNDS)
        left, right = self.actors()
        return View(
            headline=words["headline"],
            text=words.prose(),
            left=left,
            right=right,
            stage=(self.table(), *self._buttons()),
            below=(WEATHER.rounds(shown, self.rounds, [self._went_well(day) for day in shown]),),
            choices=self.endings(words) if self.finished else self._rest(),
            account=WEATHER.account(shown[-1]) if shown else "",
            tick=self._tick(),
        )

    def wording(self) -> Wording:
        """Return the lines for this moment of the game."""
        missed = self.standing.loss
        return Wording(
            f"{self.key}.{self.outcome() if self.finished else 'playing'}",
            days=self.rounds,
            missed=missed,
            right=self.rounds - missed,
            learner=self.learner.name,
            adversary=self.adversary.name,
            **self.figures(),
        )

    def outcome(self) -> str:
        """Name the table of lines for the finished game."""
        return "over"

    def figures(self) -> dict[str, float]:
        """Return any further figures that the lines may quote."""
        return {}

    def endings(self, words: Wording) -> tuple[Choice, ...]:
        """Return the buttons under a finished game."""
        again = Choice("again", say("story.again"), keys=("r",))
        return (again, words.onward()) if self.duel.seat else (words.onward(),)

    def learner_won_day(self, day: Round) -> bool:
        """Return True if a day counts for the learner. Most games score the forecast itself."""
        return bool(day.draw == day.label)

    def _went_well(self, day: Round) -> bool:
        """Return True if a day went the reader's way or, if they only watch, the learner's."""
        return self.learner_won_day(day) != (self.duel.seat == "adversary")

    def learner_won(self) -> bool:
        """Return True if the learner is the one to look glad when the game is over."""
        return self.standing.loss < self.rounds

    def actors(self) -> tuple[Actor, Actor]:
        """Return the learner and the adversary, with their moods, remarks and scores."""
        left = replace(
            self._actor(self.learner),
            score=figure(self.standing.loss),
            score_name=say("story.misses"),
        )
        return left, self._actor(self.adversary)

    def _actor(self, character: Character) -> Actor:
        """Show a character. The game's own line for this moment replaces its usual remark."""
        mood, says, moment = "calm", "", f"playing.{self.beats[0]}"
        if self.duel.state.played and not self.unfolding:
            learner_won = self.learner_won() if self.finished else self.learner_won_day(self.latest)
            won = learner_won == (character.role == "learner")
            moment = self.outcome() if self.finished else f"playing.{'won' if won else 'lost'}"
            if self.beats[0] == "result":
                mood = "glad" if won else "upset"
            if self.finished or not self.automatic:  # Machines play too fast to be read.
                says = character.remark(won, self.latest.number)
        own = f"story.{self.key}.{moment}_{character.role}"
        return character.actor(mood, say(own) if has(own) else says)

    def table(self) -> tuple[Block, ...]:
        """Return the blocks that lie between the two characters."""
        beat = self.beats[0]
        label = self.latest.label if beat in ("weather", "result") else None
        if beat == "result" or (beat == "forecast" and self.sees == "draw"):
            forecast = WEATHER.card("guess", self.latest.draw)
        elif beat == "waiting" and (self.sees == "draw" or self.duel.seat is None):
            forecast = WEATHER.card("guess", None)
        else:
            forecast = self.hidden()
        return (Cards((forecast, WEATHER.card("label", label))),)

    def hidden(self) -> Card:
        """Return the card that stands for a forecast that cannot be seen yet."""
        return Card(WEATHER.say("guess"), "learner", "cup", hint=say("story.hidden"))

    def moves(self) -> tuple[Choice, ...]:
        """Return the reader's buttons."""
        return (
            Choice("play:0", WEATHER.name(0), "shine", ("left", "0")),
            Choice("play:1", WEATHER.name(1), "rain", ("right", "1")),
        )

    def _buttons(self) -> tuple[tuple[Block, ...], ...]:
        if self.duel.seat is None:
            return ()
        enabled = not (self.duel.over or self.automatic)
        moves = tuple(replace(move, primary=True, enabled=enabled) for move in self.moves())
        return ((Buttons(moves),),)

    def _rest(self) -> tuple[Choice, ...]:
        if self.automatic or self.duel.over or self.rounds <= SHORT:
            return ()
        return (Choice("rest", say("story.rest"), keys=("a",)),)

    def _tick(self) -> float | None:
        if len(self.beats) > 1:
            return BEAT
        if self.automatic and not self.duel.over:
            return HURRY if self.duel.seat else PACE
        return None
