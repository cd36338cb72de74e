"""Free play of `binary`: a person against one opponent, as views and actions."""

import secrets
from typing import Any

from msgspec.structs import replace

from arena.play.duel import Duel
from arena.play.duel_view import duel_view
from arena.play.person import Person
from arena.play.score import round_sound
from arena.play.views import Choice, View
from arena.play.words import say
from arena.players.resolve import installed_players
from arena.rules.errors import Forfeit, Role, UsageError
from arena.tournament.plan import plan_match
from arena.tournament.settings import make_rules, settings_from

ROUNDS = 20


def opponents(seat: Role, **options: Any) -> list[str]:
    """The installed strategies that can face a person in this seat, under these options."""
    settings = settings_from({"rounds": ROUNDS, **options})
    rules = make_rules(settings, "binary")
    others = installed_players("learner" if seat == "adversary" else "adversary", "binary")
    return sorted(e.name for e in others if not e.searches and e.supports(rules, settings.limits))


class FreeGame:
    """The options are those of `play_match`. With a `seed`, the same actions give the same game."""

    def __init__(self, opponent: Any, seat: Role = "adversary", **options: Any) -> None:
        self.opponent, self.seat = opponent, seat
        self.options = {"rounds": ROUNDS, **options, "game": "binary", "repeat": 1}
        self.duel = self._begin()

    @property
    def over(self) -> bool:
        return self.duel.over

    @property
    def failure(self) -> Forfeit | None:
        return self.duel.failure

    @property
    def score(self) -> float | None:
        """The learner's regret, if the game has been played to its end."""
        state = self.duel.state
        return state.standing.regret if self.over and not state.error else None

    def view(self) -> View:
        again = Choice("again", say("view.again"), keys=("return", "r"), primary=True)
        return replace(duel_view(self.duel), choices=(again,) if self.over else ())

    def act(self, action: str) -> View:
        if action not in self.view().actions():
            return self.view()
        before = self.duel.state
        match action.split(":"):
            case ["instance", point]:
                self.duel.give({"instance": int(point)})
            case ["move", chance]:
                self.duel.give({"move": float(chance)})
            case ["label", bit]:
                self.duel.give({"label": int(bit)})
            case _:
                self.duel = self._begin()
        state, sound = self.duel.state, "click"
        if self.over or state.played > before.played:
            missed = state.standing.loss > before.standing.loss
            sound = round_sound(self.seat, -1 if missed else 1, self.over)
        return replace(self.view(), sound=sound)

    def close(self) -> None:
        self.duel.close()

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
