"""The command `arena pac`, which measures how often ERM fails on random samples."""

from typing import Any

import click

from arena.cli.options import COUNT, LIMITS, json_option, shared


@click.command()
@click.option(
    "--hypotheses",
    metavar="CLASS",
    help="independent, disjoint, constants, thresholds:n, singletons:n, all:n, "
    "or a CSV truth table. [default: independent]",
)
@click.option("--size", **COUNT, help="Hypotheses, in independent and disjoint. [default: 10]")
@click.option("--target", **COUNT, help="In the others, the true one, from 0. [default: a third]")
@click.option(
    "--epsilon", type=float, metavar="E", help="The risk that is a failure. [default: 0.1]"
)
@click.option("--strict", is_flag=True, help="Only a risk above E is a failure, not E itself.")
@click.option(
    "--distribution",
    metavar="FILE.csv",
    help="A weight for each point of the class. [default: all alike]",
)
@click.option(
    "--delta", type=float, metavar="D", help="The failure chance allowed. [default: 0.05]"
)
@click.option("-m", "--examples", "m", **COUNT, help="A sample's size. [default: ln(N/D)/E]")
@click.option("--repeat", **COUNT, help="Samples to draw. [default: 2000]")
@click.option(
    "-l",
    "--learner",
    "learners",
    multiple=True,
    metavar="LEARNER",
    help="Turn this binary learner into a batch learner, and measure its risk. Repeatable.",
)
@shared("seed", *LIMITS, "plot", "paper")
@click.option("--watch", is_flag=True, help="Show the samples arriving, in the window.")
@json_option
def command(plot: str | None, paper: bool, watch: bool, as_json: bool, **options: Any) -> int:
    """Draw training sets, and measure how often ERM fails.

    The class holds the target, and ERM returns the worst hypothesis that fits the sample. Its
    failure rate is set beside the PAC bound and the exact chance.
    """
    from rich.progress import Progress

    from arena.cli import output
    from arena.lab.pac.experiment import run_experiment
    from arena.lab.pac.plan import plan_pac
    from arena.lab.pac.report import plot_pac, show_pac
    from arena.report.plots.matches import save_plot

    picture = output.plot_path(plot)
    experiment = plan_pac(**{name: value for name, value in options.items() if value is not None})
    if watch:
        from arena.window import launch
        from arena.window.scenes.pac import Pac
        from arena.window.state.pac import Dials

        dials = Dials.of(experiment)
        launch.need_display("pac --watch")
    errors = output.console(stderr=True)
    with Progress(console=errors, transient=True, disable=not errors.is_terminal) as bar:
        task = bar.add_task("Sampling", total=experiment.runs)
        findings = run_experiment(experiment, lambda runs: bar.advance(task, runs))

    if as_json:
        output.show_json(findings.record)
    else:
        output.show(show_pac(findings.record))
    if picture:
        save_plot(plot_pac(findings, paper), picture)
    if watch:
        launch.show(Pac(dials))
    return int(any(row.error for row in findings.record.learners))
