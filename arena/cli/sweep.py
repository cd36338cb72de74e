"""The command `arena sweep`, which plays a match for each value of a parameter."""

from typing import Any

import click

from arena.cli.options import RUNNING, SETTINGS, json_option, shared, take_run_options


@click.command()
@click.argument("learner")
@click.argument("adversary")
@click.option(
    "--vary",
    required=True,
    multiple=True,
    metavar="NAME=A,B,…",
    help="A parameter (eta=0.01,0.1,1), rounds or size, and its values. "
    "Write adversary.NAME if the learner might have that parameter too. "
    "Give it twice for a grid.",
)
@click.option(
    "-l",
    "--learner",
    "others",
    multiple=True,
    metavar="LEARNER",
    help="Another learner to compare with, which plays as written; repeatable.",
)
@shared(*SETTINGS, *RUNNING, "plot", "paper", "latex")
@click.option("--csv", metavar="FILE", help="Write a row for each match.")
@json_option
def command(
    learner: str,
    adversary: str,
    vary: tuple[str, ...],
    others: tuple[str, ...],
    plot: str | None,
    paper: bool,
    latex: str | None,
    csv: str | None,
    as_json: bool,
    **options: Any,
) -> None:
    """Vary a parameter or the horizon, and compare the results.

    \b
    arena sweep hedge bernoulli --vary eta=0.01,0.1,1 --plot rates.png
    arena sweep hedge contrarian --vary rounds=100,1000,10000 -l follow-the-leader
    arena sweep hedge contrarian --vary rounds=100,1000 --vary eta=0.1,1 --latex grid.tex
    """
    from arena.cli import output
    from arena.lab.sweep.plan import plan_sweep, summarize_sweep
    from arena.lab.sweep.plot import plot_sweep
    from arena.lab.sweep.report import show_sweep, sweep_for_latex, write_sweep
    from arena.lab.sweep.variables import read_variables
    from arena.report.files import check_writable
    from arena.report.latex import write_latex
    from arena.report.plots.matches import save_plot
    from arena.tournament.settings import settings_from

    running, picture = take_run_options(options), output.plot_path(plot)
    in_use = [learner, adversary, options["source"], options["hypotheses"], running.out, plot]
    output.check_latex_path(latex, in_use)
    if csv is not None:
        check_writable(csv, [*in_use, latex])
    settings = settings_from(options)
    variables = read_variables(vary, learner, adversary, settings)
    words = ["sweep", learner, adversary]
    words += [word for each in vary for word in ("--vary", each)]
    words += [word for other in others for word in ("-l", other)]
    plan = plan_sweep([learner, *others], adversary, variables, settings)
    results = output.run_with_progress(output.with_command(plan, words, options), running)
    sweep, traits = summarize_sweep(results), results.divisions[0].traits

    if as_json:
        output.show_json(sweep)
    else:
        output.show(show_sweep(sweep, traits))
    if csv is not None:
        write_sweep(sweep, csv)
    if latex is not None:
        write_latex([sweep_for_latex(sweep, results)], latex)
    if picture:
        save_plot(plot_sweep(sweep, traits, paper), picture)
