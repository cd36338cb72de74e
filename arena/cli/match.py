"""The command `arena match`, which plays one learner against one adversary."""

from typing import Any

import click

from arena.cli.options import RUNNING, SETTINGS, json_option, shared, take_run_options


@click.command()
@click.argument("learner")
@click.argument("adversary")
@shared(*SETTINGS, *RUNNING, "plot", "paper")
@click.option("--moves", metavar="FILE.csv", help="Write a row for each game and round.")
@click.option("--plot-weights", metavar="FILE", help="Draw the learner's weights over time.")
@click.option("--watch", is_flag=True, help="Show the first game in the window.")
@json_option
def command(
    learner: str,
    adversary: str,
    plot: str | None,
    paper: bool,
    moves: str | None,
    plot_weights: str | None,
    watch: bool,
    as_json: bool,
    **options: Any,
) -> int:
    """Play one learner against one adversary.

    A player is a name (hedge, hedge:eta=0.1) or a file (mine.py, mine.py::Class). The adversary
    may also be a data file, a script that `arena exploit --save` wrote or, with --matrix, a
    second learner.
    """
    from arena.cli import output
    from arena.referee.match import KeepOptions
    from arena.report.files import check_writable
    from arena.report.terminal import show_match
    from arena.tournament.logged import run_to_file
    from arena.tournament.plan import plan_match
    from arena.tournament.settings import settings_from

    running, picture = take_run_options(options), output.plot_path(plot)
    weights = output.plot_path(plot_weights)
    if moves:
        files = learner, adversary, options["source"], options["hypotheses"], running.out
        check_writable(moves, files)
    plan = plan_match(learner, adversary, settings_from(options))
    plan = output.with_command(plan, ["match", learner, adversary], options)
    if watch:
        from arena.window import launch

        launch.need_display("match --watch")
    keep = KeepOptions(detail=True, replays=watch, weights=weights is not None)
    if moves:
        played = run_to_file(plan, running, keep, moves)
    else:
        [[played]] = output.run_with_progress(plan, running, keep).played

    if as_json:
        output.show_json(played.record)
    else:
        output.show(show_match(played))
    if played.record.status != "ok":
        if as_json:
            output.note(f"arena: {played.record.error}")
        return 1
    if picture:
        from arena.report.plots.matches import plot_match, save_plot

        save_plot(plot_match(played, paper), picture)
    if weights:
        from arena.report.plots import canvas
        from arena.report.plots.weights import plot_weights as draw

        canvas.save_plot(draw(played, paper), weights)
    if watch:
        launch.watch(played)
    return 0
