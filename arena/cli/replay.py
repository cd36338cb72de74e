"""The command `arena replay`, which shows stored games in the window."""

from pathlib import Path

import click


@click.command()
@click.argument("file")
@click.option("-l", "--learner", metavar="NAME", help="The match of this learner.")
@click.option("-a", "--adversary", metavar="NAME", help="The match of this adversary.")
@click.option("--division", metavar="NAME", help="The match in this division.")
@click.option("--worst", is_flag=True, help="The learner's worst game, not the first.")
@click.option("--run", type=int, metavar="N", help="An earlier run in the file, counted from 1.")
def command(
    file: str,
    learner: str | None,
    adversary: str | None,
    division: str | None,
    worst: bool,
    run: int | None,
) -> None:
    """Watch a saved game, or open the leaderboard of a tournament or a graded class.

    FILE is a results file, or the folder that `arena grade` wrote. With -l or -a, the first match
    that fits is shown.
    """
    from arena.classroom.graded_folder.output import RESULTS
    from arena.results.store import read_played
    from arena.window import launch

    path = Path(file).expanduser()
    path = path / RESULTS if path.is_dir() else path
    launch.need_pygame_ce()
    from arena.window.scenes.saved import replay_scene
    from arena.window.scenes.watch import Watch

    if learner is None and adversary is None:
        scene = replay_scene(path, division, run, worst)
    else:
        scene = Watch.of(read_played(path, learner, adversary, division, run), worst)
    launch.need_display("replay")
    launch.show(scene)
