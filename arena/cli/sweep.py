from typing import Any

import click

from arena.cli.options import RUNNING, SETTINGS, json_option, shared, take_running


@click.command()
@click.argument("learner")
@click.argument("adversary")
@click.option(
    "--vary",
    required=True,
    multiple=True,
    metavar="NAME=A,B,…",
    help="A parameter (eta=0.01,0.1,1), rounds or size, and its values. "
    "Write adversary.NAME if the learner might have that parameter too.",
)
@click.option(
    "-l",
    "--learner",
    "others",
    multiple=True,
    metavar="LEARNER",
    help="Another learner to compare with, which plays as written; repeatable.",
)
@shared(*SETTINGS, *RUNNING, "plot")
@click.option("--csv", metavar="FILE", help="Write a row for each match.")
@json_option
def command(
    learner: str,
    adversary: str,
    vary: tuple[str, ...],
    others: tuple[str, ...],
    plot: str | None,
    csv: str | None,
    as_json: bool,
    **options: Any,
) -> None:
    """Vary a parameter or the horizon, and compare the results.

    \b
    arena sweep hedge bernoulli --vary eta=0.01,0.1,1 --plot rates.png
    arena sweep hedge contrarian --vary rounds=100,1000,10000 -l follow-the-leader
    """
    from arena.cli import output
    from arena.lab.sweep import plan_sweep, read_variable, summarize_sweep
    from arena.lab.sweep_report import plot_sweep, show_sweep, write_sweep
    from arena.report.files import check_writable
    from arena.report.plots import save_plot
    from arena.rules.errors import UsageError
    from arena.tournament.settings import settings_from

    if len(vary) > 1:
        raise UsageError("a sweep varies one thing; fix the other, as in hedge:eta=0.1")
    running, picture = take_running(options), output.plot_path(plot)
    if csv is not None:
        inputs = [learner, adversary, options["source"], options["hypotheses"]]
        check_writable(csv, [*inputs, running.out, plot])
    settings, learners = settings_from(options), [learner, *others]
    variable = read_variable(vary[0], learner, adversary, settings)
    words = ["sweep", learner, adversary, "--vary", *vary, *(w for o in others for w in ("-l", o))]
    plan = output.with_command(plan_sweep(learners, adversary, variable, settings), words, options)
    sweep = summarize_sweep(output.run_with_progress(plan, running), learners, adversary, variable)

    if as_json:
        output.show_json(sweep)
    else:
        output.show(show_sweep(sweep))
    if csv is not None:
        write_sweep(sweep, csv)
    if picture:
        save_plot(plot_sweep(sweep), picture)
