"""Plans a run: lists every match as a plain value that can be sent to any worker."""

import os
import warnings
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache
from typing import Any

from arena.players.spec import PlayerSpec
from arena.results.records import Heading
from arena.results.sweeps import SweepLayout
from arena.rules.errors import UsageError
from arena.rules.players import Player
from arena.rules.registry import GAMES
from arena.rules.values import Rules
from arena.sandbox.limits import Limits
from arena.tournament.lineup import (
    Entry,
    Ineligible,
    built_ins,
    choose_game,
    column_players,
    named,
    unique_names,
)
from arena.tournament.settings import Settings, check_scale, flag, game_options, make_rules
from arena.tournament.unused_options import refuse_unused

MOST_MATCHES = 1_000_000


@dataclass(frozen=True, eq=False, slots=True)
class Pairing:
    """Everything that decides one match's result, and the names that tables give its
    two players.
    """

    learner: PlayerSpec
    adversary: PlayerSpec
    rules: Rules
    repeat: int
    seed: int
    limits: Limits
    learner_name: str
    adversary_name: str


@dataclass(frozen=True)
class DivisionPlan:
    """The matches of one division, under the heading that its leaderboard will have."""

    heading: Heading
    pairings: list[Pairing]


@dataclass(frozen=True)
class Plan:
    """All the matches of a run, by division."""

    divisions: list[DivisionPlan]
    title: str = ""
    command: str = ""
    sweep: SweepLayout | None = None

    @property
    def pairings(self) -> list[Pairing]:
        """The matches of all the divisions, in order."""
        return [pairing for division in self.divisions for pairing in division.pairings]

    def using(self, given: Mapping[str, Any]) -> "Plan":
        """Return this plan, or refuse an option that none of its matches makes use of."""
        refuse_unused(given, ((pairing.adversary, pairing.rules) for pairing in self.pairings))
        return self


def plan_match(learner: Any, adversary: Any, settings: Settings) -> Plan:
    """Plan one match. Each side is a name, a class or a path, and the adversary may be data."""
    sides = [named([learner], "learner", settings.limits)]
    sides.append(named([adversary], settings.opponents, settings.limits))
    for spec, side in zip((learner, adversary), sides, strict=True):
        if len(side) != 1:
            raise UsageError(f"{spec} is several players; for those, run a tournament")
    learners, adversaries = ([Entry(side[0].player, "refuse")] for side in sides)
    return Plan([plan_division("", learners, adversaries, settings)]).using(settings.given)


def plan_division(
    name: str,
    learners: Sequence[Any] | None,
    adversaries: Sequence[Any] | None,
    settings: Settings,
    theorem: str = "",
    featured: Sequence[str] | None = None,
) -> DivisionPlan:
    """Plan a match between every learner and every adversary.

    Args:
        name: The division's name. If it is empty, the game's name is used.
        learners: Names, classes or paths, or None for all the built-ins.
        adversaries: The same for the other side.
        settings: The rules and the other options.
        theorem: A sentence to print above the leaderboard.
        featured: If given, a short table shows only these of the built-ins that nobody named.
    """
    limits = settings.limits
    left, right = named(learners, "learner", limits), named(adversaries, settings.opponents, limits)
    if settings.matrix is not None:
        right = column_players(adversaries, right, settings)
    game = choose_game(left + right, settings)
    unnamed = built_ins(learners, "learner", game, left)
    spare = {entry.player.name for entry in unnamed if entry.player.built_in}
    left += unnamed
    if settings.matrix is None:
        right += built_ins(adversaries, "adversary", game, right)
    if len(left) * len(right) > MOST_MATCHES:
        raise UsageError(f"a division may have at most {MOST_MATCHES:,} matches")
    settings = _with_preferences(settings, game, left + right)
    left, right = ([_settled(entry, game, settings) for entry in side] for side in (left, right))

    _check_options(settings, game, left + right)
    rules = _common_rules(settings, game, [entry.player for entry in right])
    arranged = _arranged(right, left, rules, settings)
    every_rules = list(dict.fromkeys(arranged.values()))
    admitted = [learner for entry in left if (learner := _admit(entry, every_rules, limits))]

    offering = [adversary.name for adversary in arranged if "instance" in adversary.methods]
    if offering and (advice := GAMES[game].no_instance):
        message = f"{game} has no instances, so that of {', '.join(offering)} is dropped; {advice}"
        warnings.warn(message, stacklevel=1)

    adversary_names = unique_names(list(arranged))
    pairings = [
        Pairing(learner, adversary, own, settings.repeat, settings.seed, limits, called, other)
        for learner, called in zip(admitted, unique_names(admitted), strict=True)
        for (adversary, own), other in zip(arranged.items(), adversary_names, strict=True)
    ]
    shown = every_rules[0] if every_rules else rules
    heading = Heading(
        name=name or game,
        game=game,
        sees=rules.sees,
        realizable=rules.realizable,
        rounds=shown.rounds,
        size=shown.size,
        hypotheses=_class_name(settings, shown),
        theorem=theorem,
        folded=() if featured is None else tuple(sorted(spare - {*featured})),
        options={n: v for n, v in shown.options.items() if isinstance(v, str | int | float)},
        traits=GAMES[game].traits(shown),
    )
    return DivisionPlan(heading, pairings)


def _settled(entry: Entry, game: str, settings: Settings) -> Entry:
    """Return the entry once the game and the effort are known. A data file is read here."""
    player = entry.player.for_game(game, settings.reading).with_effort(settings.effort)
    return replace(entry, player=player)


def _check_options(settings: Settings, game: str, entries: list[Entry]) -> None:
    """Refuse another game's option, which may mean that a plugin forgot to name its game."""
    foreign = [name for name in settings.game_options if name not in GAMES[game].options]
    own = [e.player for e in entries if not (e.player.installed or e.player.recorded)]
    if foreign and not settings.game and own and own[0].games == (Player.game,):
        homes = [*game_options()[foreign[0]]]
        raise UsageError(
            f"{flag(foreign[0])} is not an option of the game {game}, which {own[0].name} plays, "
            f'but of {", ".join(homes)}; give its class a line such as game = "{homes[0]}"'
        )


def _with_preferences(settings: Settings, game: str, entries: list[Entry]) -> Settings:
    """Let the named players choose the options that the user left open, where they agree.

    If they disagree, the adversaries choose, because a script fits only the rules that it was
    made for.
    """
    wishes, demands = defaultdict(set), defaultdict(set)
    for entry in entries:
        if entry.misfit == "refuse" and game in entry.player.games and not entry.player.recorded:
            preferred = _settled(entry, game, settings).player.preferred_options()
            for name, value in preferred.items():
                wishes[name].add(value)
                if entry.player.role == "adversary":
                    demands[name].add(value)
    wishes |= demands
    unset = GAMES[game].options.keys() - settings.game_options
    agreed = {name: min(wishes[name]) for name in unset if len(wishes[name]) == 1}
    return settings.changed(**agreed)


def _arranged(
    adversaries: list[Entry], learners: list[Entry], rules: Rules, settings: Settings
) -> dict[PlayerSpec, Rules]:
    """Return the adversaries that play, each with the rules of its own matches."""
    limits = settings.limits
    named_learners = [entry.player for entry in learners if entry.misfit == "refuse"]
    suits = cache(lambda own: all(learner.supports(own, limits) for learner in named_learners))
    arranged, wanted = {}, {}
    for entry in adversaries:
        own = rules
        if rules.game in entry.player.games:
            own = replace(rules, rounds=settings.rounds or entry.player.found_for or rules.rounds)
            own = entry.player.arrange(own, settings.seed)
        played_once = entry.player.recorded and not settings.shuffle
        check_scale(own, 1 if played_once else settings.repeat)
        if adversary := _admit(entry, [own], limits):
            arranged[adversary] = own
            # A transfer learner meets only those built-ins that bring it a source.
            if entry.misfit != "omit" or suits(own):
                wanted[adversary] = own
    return wanted or arranged


def _common_rules(settings: Settings, game: str, adversaries: list[PlayerSpec]) -> Rules:
    """Make the division's rules. Data or a script gives the sizes that the options leave open."""
    saved = next((player.found_for for player in adversaries if player.found_for), None)
    rules = make_rules(settings.changed(rounds=settings.rounds or saved), game)
    streams = [player for player in adversaries if player.recorded]
    if settings.shuffle and not streams:
        raise UsageError("--shuffle reorders a data file; put one in the adversary's place")
    if streams:
        first = streams[0].arrange(rules, settings.seed)
        rules = replace(rules, rounds=settings.rounds or first.rounds)
        if "size" in GAMES[game].options:
            rules = replace(rules, size=settings.size or first.size)
    if settings.source is None:
        return rules
    from arena.data.sources import with_source

    return with_source(rules, settings.source, settings.reading, settings.size, bool(streams))


def _admit(entry: Entry, every_rules: list[Rules], limits: Limits) -> PlayerSpec | None:
    """Return the player if it supports all these rules, and otherwise act on `entry.misfit`."""
    player = entry.player
    for rules in every_rules:
        if rules.game in player.games and player.supports(rules, limits):
            continue
        if entry.misfit == "omit":
            return None
        if entry.misfit == "forfeit":
            return Ineligible(player.name, player.role, _objection(player, rules))
        raise UsageError(_objection(player, rules))
    return player


def _objection(player: PlayerSpec, rules: Rules) -> str:
    """Say why a player cannot play these rules, and what the user can do about that."""
    if own := player.objection(rules):
        return own
    if rules.game not in player.games:
        playable = " or ".join(player.games)
        games = f"{player.name} plays {playable}, and this game is {rules.game}"
        if player.installed or player.recorded:
            return games
        return f'{games}; if it was written for that, give its class the line game = "{rules.game}"'
    kind = GAMES[rules.game]
    terms = [f"{rules.rounds:,} rounds", f"{rules.size:,} {kind.unit}", f"--sees {rules.sees}"]
    if "realizable" in kind.options:
        terms.append("--realizable" if rules.realizable else "no --realizable")
    if "source" in kind.options:
        features = rules.source and rules.source.x.shape[1]
        terms.append(f"a source of {features} features" if features else "no --source")
    for name, value in rules.options.items():
        if isinstance(value, str | int | float) and value is not False:
            terms.append(flag(name) if value is True else f"{flag(name)} {value}")
    sentence = f"{player.name} does not support these rules ({', '.join(terms)})"
    if player.installed:
        return f"{sentence}; `arena list {player.name.partition(':')[0]}` says what it needs"
    return sentence


def _class_name(settings: Settings, rules: Rules) -> str | None:
    """Return what a heading calls the hypothesis class, in a game that has one."""
    if "hypotheses" not in GAMES[rules.game].options:
        return None
    if rules.hypotheses is None:
        return f"advice:{rules.size}"
    if isinstance(settings.hypotheses, str | os.PathLike):
        return os.path.basename(settings.hypotheses)  # noqa: PTH119
    return "constants" if rules.constants else "table"
