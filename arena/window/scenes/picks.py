"""Keeps what is chosen on the free play screen: the game, the rules, and who sits where."""

from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from arena.play.ladders import LADDERS, easiest_first
from arena.players.resolve import installed_players
from arena.players.spec import PlayerSpec
from arena.rules.errors import Role, UsageError
from arena.rules.registry import GAMES
from arena.rules.values import Rules
from arena.search.adversaries import searchers
from arena.tournament.settings import Settings, make_rules
from arena.window.boards import board_for
from arena.window.scenes.setup import ROUNDS, Setup, other
from arena.window.state.added_games import blaming
from arena.window.state.controls import Control, option_control, spec_of
from arena.window.state.sources import lenders

TRANSFER, TRANSFER_GAME = "transfer", "classification"
"""Transfer is listed among the games, though it is classification with a source."""
SAMPLES: dict[tuple[str, str], tuple[Any, ...]] = {
    ("binary", "hypotheses"): ("constants", "thresholds:7", "singletons:7", "all:3", "advice:5"),
    ("ranking", "documents"): (None, (3, 5, 8)),
}
"""A few values to choose from, for those options of a game that would otherwise be typed."""
UNLISTED = (TRANSFER_GAME, "margin"), (TRANSFER_GAME, "source")
"""Options without a control: the margin is part of the goal, and a source is offered as
transfer.
"""
LARGEST_SIZE = 100
FIRST_PLAYERS: dict[str, dict[Role, str]] = {
    "regression": {"learner": "ridge", "adversary": "noisy-line"},
    "classification": {"learner": "perceptron", "adversary": "separable"},
    TRANSFER: {"learner": "homotl-1", "adversary": "related"},
}
"""The textbook players that are chosen at first, where the easiest would not show the game's idea.

Any other game starts with its easiest players or, if they were never measured, its references.
"""


def topics() -> list[str]:
    """List the games, with transfer after classification."""
    games = list(GAMES)
    games.insert(games.index(TRANSFER_GAME) + 1, TRANSFER)
    return games


class Picks:
    """The person's choices. After each change, the lists of players hold only those
    that can play.
    """

    def __init__(self, setup: Setup) -> None:
        self.base, self.settings = setup, setup.settings
        self.seat: Role | None = setup.seat
        """The side that the person plays, or None if they only watch."""
        self.side: Role = other(setup.seat)
        """The side whose players are on offer."""
        self.topic = setup.settings.game or _first_game(setup.settings)
        self.settings = replace(self.settings, game=self.topic)
        self.players: dict[Role, str | Path] = {}
        self.parameters: dict[Role, dict[str, Any]] = {"learner": {}, "adversary": {}}
        self.files: dict[Role, Path] = {}
        self.rosters: dict[Role, list[str | Path]] = {}
        self.rules: Rules | None = None
        """The latest rules of this game that could be played."""
        self.problem = ""
        """The reason why these rules cannot be played at all, if there is one."""
        self._list_players()

    @property
    def game(self) -> str:
        """The name of the chosen game, which for the topic transfer is classification."""
        return TRANSFER_GAME if self.topic == TRANSFER else self.topic

    def setup(self) -> Setup:
        """Return the choices as a `Setup`, from which a game can be planned."""
        seat = self.seat or "adversary"
        return replace(
            self.base,
            opponent=self._spec(other(seat)),
            settings=self.settings,
            seat=seat,
            stand_in=None if self.seat else self._spec(seat),
            transfer=self.topic == TRANSFER,
        )

    def sit(self, seat: Role | None) -> None:
        """Take a seat or, with None, become a spectator."""
        self.seat = seat
        if seat:
            self.side = other(seat)
        self._list_players()

    def turn_to(self, topic: str) -> None:
        """Choose a game, which starts from its own options and its own first players."""
        if topic != self.topic:
            self.topic = topic
            forgotten = dict.fromkeys(self.settings.game_options)
            self.settings = self.settings.changed(game=self.game, **forgotten)
            self.players, self.rules = {}, None
            self._list_players()

    def change(self, **options: Any) -> None:
        """Set some options. An earlier option that clashes is reset, and an unfit
        player replaced.
        """
        wanted = self.settings.changed(**options)
        earlier = [name for name in wanted.game_options if name not in options]
        for settings in wanted, *(wanted.changed(**{name: None}) for name in earlier), wanted:
            self.settings = settings
            self._list_players()
            if not self.problem:
                return

    def choose(self, role: Role, player: str | Path) -> None:
        """Choose a side's player. A new player starts with its default parameters."""
        if player != self.players.get(role):
            self.players[role], self.parameters[role] = player, {}

    def tune(self, role: Role, control: Control, value: Any) -> None:
        """Set a parameter of a side's player."""
        self.parameters[role][control.name] = value
        if value == control.default:
            del self.parameters[role][control.name]

    def add_file(self, path: Path, role: Role, games: tuple[str, ...]) -> None:
        """Choose a dropped file, and switch to its side and, if need be, to one of its games."""
        self.files[role], self.side = path, role
        self.seat = self.seat and other(role)
        if games and self.game not in games:
            self.turn_to(games[0])
        self.choose(role, path)
        self._list_players()

    def option_controls(self) -> list[Control]:
        """Return a control for each of the game's options that matters now."""
        game, controls = GAMES[self.game], []
        for name, option in game.options.items():
            most = min(LARGEST_SIZE, game.max_size) if name == "size" else option.high
            if samples := SAMPLES.get((self.game, name)):
                controls.append(Control(name, samples, option.default))
            elif self._matters(name):
                controls.append(option_control(name, option, most))
        return controls

    def _matters(self, option: str) -> bool:
        """Return False for an option that the game's other options have made idle, or that is
        unlisted.
        """
        rules = self.rules
        kept = rules is None or option in rules.options or hasattr(rules, option)
        return kept and (self.game, option) not in UNLISTED

    def _spec(self, role: Role) -> str | Path:
        player, parameters = self.players.get(role, ""), self.parameters[role]
        return spec_of(player, parameters) if parameters else player

    def _list_players(self) -> None:
        self.problem, self.rosters = "", {"learner": [], "adversary": []}
        try:
            with blaming(self.game):
                self.rules = rules = self._rules()
                for role, roster in self.rosters.items():
                    able = (
                        each.name for each in self._candidates(role) if self._suits(each, rules)
                    )
                    roster += easiest_first(able, role, self.game)
        except UsageError as error:
            self.problem = str(error)
            return
        references = {} if self.game in LADDERS else GAMES[self.game].references
        first = FIRST_PLAYERS.get(self.topic, references)
        for role, roster in self.rosters.items():
            if role in self.files:
                roster.append(self.files[role])
            wanted = self.players.get(role), first.get(role), *roster
            self.choose(role, next((p for p in wanted if p and p in roster), ""))

    def _rules(self) -> Rules:
        settings = self.settings
        size = settings.size or board_for(self.game).best_size
        return make_rules(replace(settings, rounds=settings.rounds or ROUNDS, size=size), self.game)

    def _candidates(self, role: Role) -> list[PlayerSpec]:
        players = installed_players(role, self.game)
        if role == "adversary" and self.seat is None:
            players += searchers()
        return players

    def _suits(self, player: PlayerSpec, rules: Rules) -> bool:
        limits, transfer = self.settings.limits, self.topic == TRANSFER
        if self.settings.source is not None:
            return True  # Only planning reads the file, and so can tell.
        with suppress(UsageError):  # One broken strategy must not hide the others.
            if player.role == "adversary":
                own = player.arrange(rules, 0)
                return (own.source is not None) == transfer and player.supports(own, limits)
            lent = [lender.arrange(rules, 0) for lender in lenders(self.game)] if transfer else []
            return any(player.supports(own, limits) for own in lent or [rules])
        return False


def _first_game(settings: Settings) -> str:
    fitting = (name for name, game in GAMES.items() if {*settings.game_options} <= {*game.options})
    return next(fitting, next(iter(GAMES)))
