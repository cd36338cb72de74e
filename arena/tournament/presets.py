"""Reads a tournament from a TOML file. The presets are such files, which come with the games."""

import os
import secrets
from collections import Counter
from collections.abc import Mapping, Sized
from contextlib import suppress
from dataclasses import replace
from importlib.resources.abc import Traversable
from pathlib import Path
from typing import Any

import msgspec

from arena.data.toml_files import parse_toml, read_toml
from arena.players.resolve import PLUGIN
from arena.results.store import read_results
from arena.rules.errors import Role, UsageError, unknown
from arena.rules.parts import preset_files
from arena.rules.registry import GAMES
from arena.tournament.lineup import BUILT_INS, is_folder_or_zip, named
from arena.tournament.plan import DivisionPlan, Plan, plan_division
from arena.tournament.settings import game_options, option_names, settings_from

SIDES: dict[str, Role] = {"learners": "learner", "adversaries": "adversary"}
WORDS = {
    "name": str,
    "theorem": str,
    "featured": list[str],
    "learners": list[str],
    "adversaries": list[str],
}
TOP = {"title": str, "divisions": list[dict[str, Any]]}
SECRET_BITS = 128


def presets() -> dict[str, dict[str, Any]]:
    """Return every game's presets by name. If two have the same name, the earlier game's counts."""
    found: dict[str, Traversable] = {}
    for game in GAMES.values():
        for file in preset_files(game):
            found.setdefault(file.name.removesuffix(".toml"), file)
    return {
        name: parse_toml(found[name].read_text("utf-8"), found[name].name) for name in sorted(found)
    }


def load_tournament(
    source: str | Path | None, options: Mapping[str, Any], out: str | os.PathLike[str] | None = None
) -> Plan:
    """Plan a tournament.

    Where a folder or a ZIP plays and no seed is given, the seed is a secret one.

    Args:
        source: A preset's name, the path of a TOML file, or None for a single division.
        options: Settings, `learners` and `adversaries`, all of which override the source's.
        out: The results file. A secret seed that it holds is used again, so that the run resumes.
    """
    given = {name: value for name, value in options.items() if value is not None}
    settings = settings_from({name: given[name] for name in given.keys() - SIDES})
    table = {} if source is None else _read(source)
    title, divisions = table.pop("title", ""), table.pop("divisions", None) or [{}]
    merged = [table | division | given for division in divisions]
    if any("seed" not in each and _has_class(each) for each in merged):
        table["seed"] = _secret_seed(out)

    for side in SIDES.keys() & given.keys():
        _check_not_empty(side, given[side])
        # Load the named players only once. In a tournament of several divisions, each sits out the
        # divisions that it cannot play.
        built_ins = [spec for spec in given[side] if isinstance(spec, str) and spec == BUILT_INS]
        role = "learner" if "matrix" in table | given else SIDES[side]
        entries = named(given[side], role, settings.limits)
        if len(divisions) > 1:
            entries = [replace(e, misfit="omit") if e.misfit == "refuse" else e for e in entries]
        given[side] = entries + built_ins

    plans = []
    for division in divisions:
        try:
            plans.append(_plan(table | division | given))
        except UsageError as error:
            if source is None:
                raise
            place = f", division {division['name']}" if "name" in division else ""
            raise UsageError(f"{source}{place}: {error}") from None
    names = Counter(plan.heading.name for plan in plans)
    if twice := [name for name in names if names[name] > 1]:
        raise UsageError(f"{source}: two divisions are called {twice[0]}; give each its own name")
    _check_everyone_plays(plans, given)
    whole = Plan([plan for plan in plans if plan.pairings], title).using(settings.given)
    # A preset's options, and a file's, may be meant for players that the command has replaced.
    if str(source).lower().endswith(".toml") and "adversaries" not in given:
        parts = [whole, *(Plan([plan]) for plan in plans)]
        for part, division in zip(parts, [table, *divisions], strict=True):
            try:
                part.using({name: division[name] for name in division if name not in given})
            except UsageError as error:
                raise UsageError(f"{source}: {error}") from None
    return whole


def _has_class(table: dict[str, Any]) -> bool:
    return any(is_folder_or_zip(spec) for side in SIDES for spec in table.get(side, ()))


def is_secret(seed: int) -> bool:
    """Say whether a seed is too large for a plugin to find by trying each in turn."""
    return seed.bit_length() > SECRET_BITS // 2


def _secret_seed(out: str | os.PathLike[str] | None) -> int:
    with suppress(UsageError):  # There is no file yet; a damaged one is refused when it is opened.
        for division in read_results(out).divisions if out else ():
            for match in division.matches:
                if is_secret(match.seed):
                    return match.seed
    return secrets.randbits(SECRET_BITS)


def _plan(table: dict[str, Any]) -> DivisionPlan:
    settings = settings_from({name: table[name] for name in table.keys() - WORDS})
    name, theorem = table.get("name", ""), table.get("theorem", "")
    sides = table.get("learners"), table.get("adversaries")
    return plan_division(name, *sides, settings, theorem, table.get("featured"))


def _check_not_empty(side: str, players: Sized) -> None:
    if not players:
        raise UsageError(f"the list of {side} is empty; leave it out to have all the built-ins")


def _check_everyone_plays(plans: list[DivisionPlan], given: dict[str, Any]) -> None:
    pairings = [pairing for plan in plans for pairing in plan.pairings]
    for side in SIDES.keys() & given.keys():
        playing = {getattr(pairing, SIDES[side]).name for pairing in pairings}
        for entry in given[side]:
            if entry != BUILT_INS and pairings and entry.player.name not in playing:
                raise UsageError(f"{entry.player.name} supports the rules of no division")
    if not pairings:
        raise UsageError("no learner and adversary that were asked for both support these rules")


def _read(source: str | Path) -> dict[str, Any]:
    path = Path(source).expanduser()
    if path.suffix.lower() != ".toml":
        known = presets()
        if str(source) in known:
            return known[str(source)]
        if path.exists():
            raise UsageError(f"{source}: not a preset or a .toml file; name players with -l and -a")
        raise unknown("preset", str(source), known)
    written = read_toml(source)
    try:
        table = _checked(written, TOP, path.parent)
        if not table:
            raise UsageError("it is empty; name some learners, adversaries or rules")
        table["divisions"] = [_checked(d, {}, path.parent) for d in table.get("divisions", [])]
    except UsageError as error:
        raise UsageError(f"{source}: {error}") from None
    return table


def _checked(table: dict[str, Any], more: Mapping[str, Any], folder: Path) -> dict[str, Any]:
    """Check a file's table. Spell its keys as options are, and count its paths from `folder`."""
    kinds = {**WORDS, **more}
    checked: dict[str, Any] = {}
    for written, value in table.items():
        key = written.lower().replace("-", "_")
        if key not in kinds and key not in option_names():
            raise unknown("key", written, [*kinds, *option_names()])
        if key in checked:
            raise UsageError(f"{written} is given twice")
        if key == "divisions" and isinstance(value, dict):
            raise UsageError("start each division with [[divisions]], in double brackets")
        try:
            value = msgspec.convert(value, kinds.get(key, Any))
        except msgspec.ValidationError as error:
            raise UsageError(f"{written}: {error}") from None
        if key in SIDES:
            _check_not_empty(key, value)
            value = [_beside(spec, folder) for spec in value]
        elif isinstance(value, str) and _may_be_a_file(key):
            value = _beside(value, folder)
        checked[key] = value
    return checked


def _may_be_a_file(key: str) -> bool:
    return key == "matrix" or any(option.file for option in game_options().get(key, {}).values())


def _beside(spec: str, folder: Path) -> str:
    """If `spec` is a path, return it as seen from `folder`. Leave a built-in's name as it is."""
    plugin = PLUGIN.fullmatch(spec)
    file = plugin["path"] if plugin else spec
    is_path = plugin or Path(file).suffix[1:].isalpha() or (folder / file).is_dir()
    return str(folder / Path(file).expanduser()) + spec[len(file) :] if is_path else spec
