"""`arena puzzle`: play, list or solve the puzzles."""

from datetime import date
from pathlib import Path
from typing import Any

import click

from arena.cli.options import LIMITS, json_option, shared
from arena.play.words import LANGUAGES
from arena.rules.errors import UsageError


@click.command()
@click.argument("puzzle", required=False, metavar="[NAME|NUMBER|today|FILE.toml]")
@click.option("--list", "listing", is_flag=True, help="List the levels of the campaign.")
@click.option("--solve", is_flag=True, help="Print the best tape and the marks of the stars.")
@json_option
@shared(*LIMITS)
@click.option(
    "--language",
    type=click.Choice(list(LANGUAGES), case_sensitive=False),
    help="The language. The window remembers it.",
)
def command(
    puzzle: str | None,
    listing: bool,
    solve: bool,
    as_json: bool,
    language: str | None,
    **options: Any,
) -> None:
    """Play the adversary's puzzles, or solve one exactly.

    With no argument, opens the map. Any NUMBER, and any date, is a level of its own.
    """
    from arena.play import words
    from arena.play.puzzles import read_level
    from arena.tournament.settings import flag, settings_from

    if listing and (solve or puzzle is not None):
        raise UsageError("--list lists every level; leave out --solve and the puzzle's name")
    if as_json and not (listing or solve):
        raise UsageError("--json does not apply without --list or --solve; add one, or drop it")
    if solve and puzzle is None:
        raise UsageError("--solve needs a puzzle: a name from --list, a number or FILE.toml")
    is_file = puzzle is not None and (Path(puzzle).suffix != "" or Path(puzzle).name != puzzle)
    given = [name for name, value in options.items() if value is not None and value is not False]
    if given and not is_file:
        raise UsageError(f"{flag(given[0])} applies only to a level file's plugin; drop it")
    level = read_level(puzzle, settings_from(options).limits) if puzzle and is_file else puzzle
    if listing or solve:
        words.speak(language or "en")
        _list(as_json) if level is None else _solve(level, as_json)
    else:
        _play(level, language)


def _list(as_json: bool) -> None:
    import msgspec

    from arena.play.puzzles.report import listing

    levels = listing()
    if as_json:
        click.echo(msgspec.json.format(msgspec.json.encode(levels)))
        return
    for level in levels:
        click.echo(f"{level.name:16} {level.game:15} {level.goal}")


def _solve(level: Any, as_json: bool) -> None:
    from arena.cli.output import show_json
    from arena.play.puzzles.campaign import FINALE
    from arena.play.puzzles.report import answer, finale_answer
    from arena.play.puzzles.session import find_level
    from arena.report.text import plain

    if isinstance(level, str) and level.lower() == FINALE:
        found = finale_answer()
    else:
        found = answer(find_level(level, date.today()) if isinstance(level, str) else level)
    if as_json:
        show_json(found)
    else:
        click.echo("\n".join(map(plain, found.lines())))


def _play(level: Any, language: str | None) -> None:
    from contextlib import closing

    from arena.cli.output import note
    from arena.play.puzzles import Puzzles
    from arena.window import launch

    launch.need_pygame_ce()
    from arena.window.state import progress

    for notice in launch.choose_words(language, None):
        note(notice)
    with closing(Puzzles(progress.current())) as puzzles:
        if level is not None:
            puzzles.open(level)
        launch.need_display("puzzle")
        launch.puzzles(puzzles)
