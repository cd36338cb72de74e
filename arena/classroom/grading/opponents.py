"""Find the players that a rubric names, and set up the matches against them."""

import os
import tomllib
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

from arena.classroom.grading.rubric import SHIPPED
from arena.players.classes import ClassSpec
from arena.players.resolve import PLUGIN, installed_players
from arena.players.spec import PlayerSpec
from arena.results.records import Heading
from arena.rules.errors import Role, UsageError
from arena.rules.registry import GAMES
from arena.rules.values import Rules
from arena.search.adversaries import searchers
from arena.tournament.lineup import BUILT_INS, Entry, Ineligible, named
from arena.tournament.plan import DivisionPlan, Pairing, plan_division
from arena.tournament.settings import Settings, make_rules

OTHER: dict[Role, Role] = {"learner": "adversary", "adversary": "learner"}
STANDARD = "standard"
"""In a rubric, this stands for a game's standard opponents. `built-ins` adds the search to them."""


@dataclass(frozen=True, eq=False)
class NamedPlayer:
    """A player that a rubric names."""

    entry: Entry
    spec: str
    """The player's name on a command line. A file's name comes without the instructor's folder."""
    is_file: bool = False

    @property
    def player_spec(self) -> PlayerSpec:
        """The player itself."""
        return self.entry.player

    def is_same(self, other: "NamedPlayer") -> bool:
        """Return whether both are one player. Two files may share a name, but two
        built-ins cannot.
        """
        return self.player_spec is other.player_spec if self.is_file else self.spec == other.spec


class RubricPlayers:
    """Finds the players that a rubric names, and loads each of them once."""

    def __init__(self, folder: Path, settings: Settings) -> None:
        self.folder, self.settings, self.game = folder, settings, str(settings.game)
        self.found: dict[tuple[str, Role], list[NamedPlayer]] = {}

    def all(self, specs: Sequence[str], role: Role) -> list[NamedPlayer]:
        """Return the players that these names stand for, without repeats."""
        for spec in specs:
            if (spec, role) not in self.found:
                self.found[spec, role] = self._find(spec, role)
        return list(dict.fromkeys(each for spec in specs for each in self.found[spec, role]))

    def one(self, spec: str, role: Role) -> NamedPlayer:
        """Return the player that a name stands for, and refuse a name that stands for several."""
        found = self.all([spec], role)
        if len(found) != 1:
            raise UsageError(f"{spec} is several players; name one {role}")
        return found[0]

    def reference(self, role: Role) -> str | None:
        """Return the name of the game's reference for a side, if it has one.

        If the reference adversary cannot play these rules, the first standard one that can takes
        its place.
        """
        own = GAMES[self.game].references.get(role)
        if own is None or role == "learner":
            return own
        rules = make_rules(self.settings, self.game)
        for spec in (own, *standard_opponents(self.game, role)):
            if self.one(spec, role).player_spec.supports(rules, self.settings.limits):
                return spec
        return own

    def _find(self, spec: str, role: Role) -> list[NamedPlayer]:
        if spec == BUILT_INS:
            search = [NamedPlayer(Entry(e, "omit"), e.name) for e in searchers() if e.role == role]
            return [*self.all([STANDARD], role), *search]
        if spec == STANDARD:
            listed = self.all(standard_opponents(self.game, role), role)
            return [replace(each, entry=Entry(each.player_spec, "omit")) for each in listed]
        path, rest = split_spec(spec)
        # A built-in keeps its name, whatever else is installed or lies beside the rubric.
        name = spec.partition(":")[0]
        own = [e for e in installed_players(role, self.game) if e.built_in and e.name == name]
        is_file = not own and is_file_in(self.folder, spec)
        place = f"{self.folder / Path(path).expanduser()}{rest}" if is_file else spec
        found = []
        for entry in named([place], role, self.settings.limits):
            player = entry.player
            if failure := getattr(player, "failure", None):
                raise UsageError(f"the rubric's {role} {spec} does not load: {failure}")
            if own and isinstance(player, ClassSpec) and isinstance(own[0], ClassSpec):
                player = replace(player, strategies=own[0].strategies)
            player = player.for_game(self.game, self.settings.reading)
            shown = f"{Path(path).name}{rest}" if is_file else spec
            found.append(NamedPlayer(Entry(player, "refuse"), shown, is_file))
        return found


def split_spec(spec: str) -> tuple[str, str]:
    """Split a player's name into the part that may be a path, and its class and parameters.

    >>> split_spec("parts/halving.py:tie=0")
    ('parts/halving.py', ':tie=0')
    """
    plugin = PLUGIN.fullmatch(spec)
    path = plugin["path"] if plugin else spec
    return path, spec[len(path) :]


def is_file_in(folder: Path, spec: str) -> bool:
    """Return whether a player's name is a path. A file that is missing is known by its suffix."""
    path = Path(split_spec(spec)[0]).expanduser()
    return os.path.exists(folder / path) or (path.suffix[1:].isalpha() and ":" not in path.name)  # noqa: PTH110


def standard_opponents(game: str, role: Role) -> list[str]:
    """Return the names of a game's standard players of one side.

    The list is fixed, so that neither a later built-in nor an installed package changes a grade.
    """
    if listed := _standard()[role].get(game):
        return listed
    return [name for side, name in GAMES[game].references.items() if side == role]


@cache
def _standard() -> dict[str, dict[str, list[str]]]:
    return tomllib.loads((SHIPPED / "parts" / "standard.toml").read_text("utf-8"))


@dataclass(frozen=True, eq=False)
class MatchTemplate:
    """A match against one opponent, with a place left open for each graded player in turn."""

    opponent: NamedPlayer
    role: Role
    """The side of the open place."""
    pairing: Pairing
    heading: Heading
    settings: Settings

    @classmethod
    def against(
        cls, opponent: NamedPlayer, name: str, settings: Settings
    ) -> "MatchTemplate | None":
        """Set up the match against an opponent, who is called `name` in the tables.

        Return None for a standard opponent that does not play under these settings.
        """
        role = OTHER[opponent.player_spec.role]
        settings = replace(settings, shuffle=settings.shuffle and opponent.player_spec.recorded)
        plan = _planned(Ineligible("", role, ""), opponent.entry, settings)
        if not plan.pairings:
            return None
        pairing = called(plan.pairings[0], OTHER[role], name)
        return cls(opponent, role, pairing, plan.heading, settings)

    @property
    def name(self) -> str:
        """The opponent's name in the tables."""
        return str(getattr(self.pairing, f"{OTHER[self.role]}_name"))

    @property
    def rules(self) -> Rules:
        """The rules of the match."""
        return self.pairing.rules

    def suits(self, player: PlayerSpec) -> bool:
        """Return whether a player can play under this match's rules."""
        return self.rules.game in player.games and player.supports(self.rules, self.pairing.limits)

    def filled(self, player: PlayerSpec, name: str) -> Pairing:
        """Return the match with a player in the open place. One that does not suit it
        will forfeit.
        """
        if not self.suits(player):
            opponent = Entry(getattr(self.pairing, OTHER[self.role]), "forfeit")
            player = getattr(_planned(player, opponent, self.settings).pairings[0], self.role)
        if self.role == "learner":
            return replace(self.pairing, learner=player, learner_name=name)
        return replace(self.pairing, adversary=player, adversary_name=name)


def called(pairing: Pairing, role: Role, name: str) -> Pairing:
    """Return the same match, with another name in the tables for the player of one side."""
    if role == "learner":
        return replace(pairing, learner_name=name)
    return replace(pairing, adversary_name=name)


def _planned(player: PlayerSpec, opponent: Entry, settings: Settings) -> DivisionPlan:
    sides = {player.role: [Entry(player, "forfeit")], OTHER[player.role]: [opponent]}
    return plan_division("", sides["learner"], sides["adversary"], settings)
