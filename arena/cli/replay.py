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
    """Watch a saved game: the first that fits the options."""
    from arena.results.store import read_played
    from arena.window import launch

    played = read_played(file, learner, adversary, division, run)
    launch.need_display("replay")
    launch.watch(played, worst)
