"""Plays `binary` between a person and one opponent, as views and actions."""

import secrets
from typing import Any, cast

from msgspec.structs import replace

from arena.play.dead_rounds import play_dead_rounds
from arena.play.duel import Duel
from arena.play.duel_view import duel_view
from arena.play.feed import Question
from arena.play.ladders import easiest_first
from arena.play.person import Person
from arena.play.score import round_sound
from arena.play.views import Choice, View
from arena.play.words import say
from arena.players.resolve import installed_players
from arena.rules.errors import Forfeit, Role, UsageError
from arena.tournament.plan import plan_match
from arena.tournament.settings import make_rules, settings_from

ROUNDS = 20
UNDO, AGAIN = "undo", "again"


def opponents(seat: Role, **options: Any) -> list[str]:
    """List the installed strategies that can face a person in this seat, easiest first."""
    settings = settings_from({"rounds": ROUNDS, **options})
    rules = make_rules(settings, "binary")
    side: Role = "learner" if seat == "adversary" else "adversary"
    able = (
        player.name
        for player in installed_players(side, "binary")
        if not player.searches and player.supports(rules, settings.limits)
    )
    return easiest_first(able, side, "binary")


class FreeGame:
    """A game of free play, which can be undone a move at a time, or restarted with new coins.

    Args:
        opponent: A strategy, as `play_match` takes one.
        seat: The side that the person plays.
        **options: The options of `play_match`. With a `seed`, the same actions give the same game.

    >>> game = FreeGame("hedge", rounds=2)
    >>> game.act("label:1").headline, game.act("undo").headline
    ('Round 2 of 2', 'Round 1 of 2')
    """

    def __init__(self, opponent: Any, seat: Role = "adversary", **options: Any) -> None:
        self.opponent, self.seat = opponent, seat
        self.options = {"rounds": ROUNDS, **options, "game": "binary", "repeat": 1}
        self.duel = self._begin()

    @property
    def over(self) -> bool:
        """True once the last round has been played, or a player has failed."""
        return self.duel.over

    @property
    def failure(self) -> Forfeit | None:
        """The forfeit that ended the game, if there was one."""
        return self.duel.failure

    @property
    def score(self) -> float | None:
        """The learner's regret if the game has been played to its end, and otherwise None."""
        state = self.duel.state
        return state.standing.regret if self.over and not state.error else None

    def view(self) -> View:
        """Return what the screen shows now."""
        can_undo = self.duel.can_undo
        undo = Choice(UNDO, say("view.undo"), keys=("u",), enabled=can_undo)
        if self.over:
            again = Choice(AGAIN, say("view.again"), keys=("return", "r"), primary=True)
        else:
            again = Choice(AGAIN, say("view.restart"), keys=("r",), enabled=can_undo)
        return replace(duel_view(self.duel), choices=(undo, again))

    def act(self, action: str) -> View:
        """Carry out an action, and return the next view. An action that is not on offer
        is ignored.
        """
        if action not in self.view().actions():
            return self.view()
        verb, _, value = action.partition(":")
        sound = "click"
        if verb == UNDO:
            self.duel = self.duel.undo()
        elif verb == AGAIN:
            self.close()
            self.duel = self._begin()
        else:
            sound = self._play(verb, value)
        return replace(self.view(), sound=sound)

    def close(self) -> None:
        """End the game, and stop the opponent if it is a plugin."""
        self.duel.close()

    def _play(self, question: str, answer: str) -> str:
        """Give the duel an answer, and return the name of the sound that follows."""
        duel, before = self.duel, self.duel.state.played
        duel.give({cast(Question, question): float(answer) if question == "move" else int(answer)})
        play_dead_rounds(duel)
        if duel.over:
            return "done"
        if duel.state.played == before:
            return "click"
        winner = 1 if duel.history.learner_won(duel.state.played) else -1
        return round_sound(self.seat, winner, last=False)

    def _begin(self) -> Duel:
        options = dict(self.options)
        if options.get("seed") is None:
            options["seed"] = secrets.randbits(48)
        person = Person.playing(self.seat)
        learner = person if self.seat == "learner" else self.opponent
        adversary = self.opponent if self.seat == "learner" else person
        [pairing] = plan_match(learner, adversary, settings_from(options)).pairings
        if pairing.adversary.searches:
            raise UsageError("the exploiter must replay a learner many times; try contrarian")
        table = pairing.rules.hypotheses
        duel = Duel(pairing)
        duel.start(picks_instance=table is not None and table.shape[1] > 1)
        return duel
