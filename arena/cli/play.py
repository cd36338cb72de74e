"""The command `arena play`, which opens the first screen or a duel in the window."""

from pathlib import Path
from typing import Any

import click

from arena.cli.options import DATA, LIMITS, RULES, shared
from arena.play.words import LANGUAGES


@click.command()
@click.argument("opponent", required=False, metavar="[LEARNER]")
@click.option(
    "--seat",
    type=click.Choice(["adversary", "learner"], case_sensitive=False),
    help="Your side. As the learner, name an adversary. [default: the side that is left]",
)
@shared(
    *(name for name in RULES if name != "rounds"), *(name for name in DATA if name != "shuffle")
)
@click.option("--rounds", type=int, metavar="N", help="Rounds in the game. [default: 20]")
@click.option("--seed", type=int, metavar="N", help="Fix the coins. [default: new ones each game]")
@shared(*LIMITS)
@click.option("--out", metavar="FILE.arena", help="Save here. [default: in your data folder]")
@click.option("--story", metavar="FILE.toml", help="A translation of the window's text.")
@click.option(
    "--language",
    type=click.Choice(list(LANGUAGES), case_sensitive=False),
    help="The window's language, which is remembered.",
)
def command(
    opponent: str | None,
    seat: Any,
    out: str | None,
    story: str | None,
    language: str | None,
    **options: Any,
) -> None:
    """Play in the window: the story, the puzzles, or a duel with LEARNER.

    With options but no LEARNER, opens free play with those rules.
    """
    from arena.cli.output import note
    from arena.results.store import Store
    from arena.tournament.settings import settings_from
    from arena.window import launch

    launch.need_pygame_ce()
    from arena.window.scenes.free_duel import FreeDuel
    from arena.window.scenes.free_play import FreePlay
    from arena.window.scenes.setup import Setup, facing

    for notice in launch.choose_words(language, Path(story).expanduser() if story else None):
        note(notice)
    path = Path(out).expanduser() if out else None
    seeded = options["seed"] is not None
    settings = settings_from(options)
    setup = Setup(opponent, settings, seat or facing(opponent, settings), path, seeded)
    division = None if opponent is None else setup.plan()
    launch.need_display("play")
    if path:
        Store(path).close()  # a file that cannot be written is refused before round 1
    if division:
        launch.show(FreeDuel(setup, division))
    elif seat or out or any(value is not None for value in options.values()):
        launch.show(FreePlay(setup))
    elif story:
        launch.story()
    else:
        launch.home()
