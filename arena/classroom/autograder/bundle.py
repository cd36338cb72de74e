"""Pack a rubric with every file that it names, to grade on a machine that has only the arena."""

import sys
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory
from typing import Any

from arena.classroom.grading.opponents import NamedPlayer, is_file_in, split_spec
from arena.classroom.grading.plan import GradingPlan
from arena.classroom.grading.rubric import LISTS, Rubric, Table, file_options
from arena.players.plugins import PluginSpec
from arena.plugins.imports import imported_names
from arena.results.schedule import ROLES
from arena.rules.errors import UsageError
from arena.rules.registry import GAMES
from arena.tournament.plan import Plan
from arena.tournament.run import RunOptions, run

FOLDER = "rubric"
PRESENT = {"arena", "arena_strategies", "numpy", *sys.stdlib_module_names}
"""The modules that a plugin can count on where the bundle is unpacked."""


def bundle(rubric: Rubric) -> tuple[Table, dict[str, bytes]]:
    """Return the rubric's table and its files, and refuse a rubric that could not work
    elsewhere.
    """
    game = str(rubric.settings.game)
    if not GAMES.is_built_in(game):
        raise UsageError(f"the game {game} is another package's, and only the arena is bundled")
    grading_plans = [GradingPlan(rubric, role) for role in rubric.sides]
    for plan in grading_plans:
        for players in plan.players.found.values():
            for player in players:
                _check_portable(player)
    table, members = gathered(rubric, grading_plans)
    _rehearse(table, members)
    return table, members


def gathered(rubric: Rubric, grading_plans: list[GradingPlan]) -> tuple[Table, dict[str, bytes]]:
    """Return the rubric's table, rewritten to name copies of its files, and those copies."""
    game = str(rubric.settings.game)
    places, members = _players_files(rubric, grading_plans)
    table = _moved(rubric.flattened(), places)
    for name in file_options() & table.keys():
        if is_file_in(Path(), value := str(table[name])):
            table[name] = f"{FOLDER}/{name}/{Path(value).name}"
            members[table[name]] = Path(value).expanduser().read_bytes()
    for role in rubric.sides:
        own = [each for each in table[role] if game in (each.get("games") or [game])]
        table[role] = [_moved(criterion, places) for criterion in own]
    return table, members


def with_copies(
    rubric: Rubric, grading_plans: list[GradingPlan]
) -> tuple[Table, Table, dict[str, bytes]]:
    """Return the rubric's table and options, rewritten to name copies of its files, and the copies.

    Unlike `gathered`, this keeps the cases and the other games' criteria, and leaves the options
    apart, so that other options can be laid over the table later.
    """
    places, members = _players_files(rubric, grading_plans)

    def copied(part: Table, folder: Path) -> Table:
        moved = _moved(part, places)
        for name in sorted(file_options() & part.keys()):
            if (file := folder / Path(str(part[name])).expanduser()).is_file():
                moved[name] = f"{FOLDER}/{name}-{len(members)}/{file.name}"
                members[moved[name]] = file.read_bytes()
        for key in (key for key in (*ROLES, "case") if key in part):
            moved[key] = [copied(each, folder) for each in part[key]]
        return moved

    return copied(rubric.table, rubric.path.parent), copied(dict(rubric.given), Path()), members


def _players_files(
    rubric: Rubric, grading_plans: list[GradingPlan]
) -> tuple[dict[str, str], dict[str, bytes]]:
    """Return the new name of each player that is a file, and the files under their new paths."""
    members: dict[str, bytes] = {}
    places: dict[str, str] = {}
    for grading_plan in grading_plans:
        for (spec, _), players in grading_plan.players.found.items():
            if players and players[0].is_file and spec not in places:
                folder = f"{FOLDER}/{len(places)}"
                path, rest = split_spec(spec)
                file = rubric.path.parent / Path(path).expanduser()
                members |= {f"{folder}/{n}": data for n, data in _files(file, players).items()}
                places[spec] = f"{folder}/{file.name}{rest}"
    return places, members


def unbundled(table: Table, folder: Path) -> Rubric:
    """Return the rubric of a bundle whose files are unpacked in this folder."""
    return Rubric(table, folder / "rubric.toml")


def _check_portable(player: NamedPlayer) -> None:
    player_spec = player.player_spec
    if player_spec.installed and not (player_spec.built_in or player_spec.searches):
        raise UsageError(
            f"the rubric's {player.spec} is another package's, and only the arena is bundled; "
            "copy it into a .py file beside the rubric, and name that"
        )
    if isinstance(player_spec, PluginSpec):
        files = player_spec.code.files
        own = {part for path in files for part in PurePosixPath(path).with_suffix("").parts}
        needed = {name for source in files.values() for name in imported_names(source)}
        if missing := sorted(needed - own - PRESENT):
            raise UsageError(
                f"the rubric's {player.spec} imports {missing[0]}, which is not bundled; "
                "keep to NumPy and the standard library"
            )


def _files(path: Path, players: list[NamedPlayer]) -> dict[str, bytes]:
    """Read a file and the siblings that it imports, or a folder's plugins, by their
    relative paths.
    """
    if path.is_dir():
        found = [file for kind in ("py", "ipynb", "zip") for file in path.rglob(f"*.{kind}")]
    else:
        plugins = [each.player_spec for each in players if isinstance(each.player_spec, PluginSpec)]
        found = [path, *(path.parent / name for each in plugins for name in each.code.files)]
    return {f.relative_to(path.parent).as_posix(): f.read_bytes() for f in found if f.is_file()}


def _moved(part: Table, places: dict[str, str]) -> Table:
    moved: dict[str, Any] = dict(part)
    for key, value in part.items():
        if key in LISTS:
            moved[key] = [places.get(spec, spec) for spec in value]
        elif key == "reference":
            moved[key] = places.get(value, value)
    return moved


def _rehearse(table: Table, members: dict[str, bytes]) -> None:
    """Grade the references from the bundle alone, so that a fault shows now and not in class."""
    with TemporaryDirectory() as home:
        for name, content in members.items():
            Path(home, name).parent.mkdir(parents=True, exist_ok=True)
            Path(home, name).write_bytes(content)
        rubric = unbundled(table, Path(home)).under({"repeat": 1})
        for grading_plan in (GradingPlan(rubric, role) for role in rubric.sides):
            results = run(Plan(grading_plan.plan({})), RunOptions(jobs=1))
            grading_plan.player_results(grading_plan.main.references, results)
