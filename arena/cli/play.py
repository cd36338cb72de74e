from pathlib import Path
from typing import Any

import click

from arena.cli.options import LIMITS, RULES, shared


@click.command()
@click.argument("opponent", required=False, metavar="[LEARNER]")
@click.option(
    "--seat",
    type=click.Choice(["adversary", "learner"], case_sensitive=False),
    help="Your side. As the learner, name an adversary. [default: the side that is left]",
)
@shared(*(name for name in RULES if name != "rounds"), "label")
@click.option("--rounds", type=int, metavar="N", help="Rounds in the game. [default: 20]")
@click.option("--seed", type=int, metavar="N", help="Fix the coins. [default: new ones each game]")
@shared(*LIMITS)
@click.option("--out", metavar="FILE.arena", help="Save here. [default: in your data folder]")
@click.option("--story", metavar="FILE.toml", help="A translation of the window's text.")
def command(
    opponent: str | None, seat: Any, out: str | None, story: str | None, **options: Any
) -> None:
    """Play in the window: the story, or a duel with LEARNER.

    With options but no LEARNER, opens free play with those rules.
    """
    from arena.play import words
    from arena.results.store import Store
    from arena.tournament.settings import settings_from
    from arena.window import launch

    launch.need_pygame_ce()
    from arena.window.scenes.free_duel import FreeDuel
    from arena.window.scenes.free_play import FreePlay
    from arena.window.scenes.setup import Setup

    words.translate(Path(story).expanduser() if story else None)
    path = Path(out).expanduser() if out else None
    seeded = options["seed"] is not None
    setup = Setup(opponent, settings_from(options), seat or _facing(opponent), path, seeded)
    division = None if opponent is None else setup.plan()
    launch.need_display("play")
    if path:
        Store(path).close()  # a file that cannot be written is refused before round 1
    if division:
        launch.show(FreeDuel(setup, division))
    elif seat or out or any(value is not None for value in options.values()):
        launch.show(FreePlay(setup))
    else:
        launch.story()


def _facing(opponent: str | None) -> Any:
    from arena.entrants.registry import installed

    name = (opponent or "").partition(":")[0]
    roles = {entry.role for entry in installed() if entry.name == name}
    return "learner" if roles == {"adversary"} else "adversary"
