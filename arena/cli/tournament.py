"""The command `arena tournament`, which plays every learner against every adversary."""

from typing import Any

import click

from arena.cli.options import DATA, RULES, RUNNING, SETTINGS, json_option, shared, take_run_options

SIDE = "a name, a file, a folder or a ZIP; repeatable. [default: built-ins]"


@click.command()
@click.argument("preset", metavar="[PRESET or FILE.toml]", required=False)
@click.option("-l", "--learner", "learners", multiple=True, help=f"A learner: {SIDE}")
@click.option("-a", "--adversary", "adversaries", multiple=True, help=f"An adversary: {SIDE}")
@shared(*SETTINGS, *RUNNING, "plot", "paper", "latex")
@click.option("--all", "every_row", is_flag=True, help="Print every row of the tables.")
@click.option("--watch", is_flag=True, help="Open the leaderboard in the window.")
@json_option
def command(
    preset: str | None,
    learners: tuple[str, ...],
    adversaries: tuple[str, ...],
    plot: str | None,
    paper: bool,
    latex: str | None,
    every_row: bool,
    watch: bool,
    as_json: bool,
    **options: Any,
) -> None:
    """Play every learner against every adversary, and rank them.

    With no players or rules given, this is the preset `cover`. Options override a preset or file.
    """
    from arena.cli import output
    from arena.report.leaderboards import show_results
    from arena.sandbox.guards import warning_of_gaps
    from arena.tournament.presets import is_secret, load_tournament

    running, picture = take_run_options(options), output.plot_path(plot)
    output.check_latex_path(latex, [running.out])
    if watch:
        from arena.window import launch

        launch.need_display("tournament --watch")
    has_rules = any(options[name] is not None for name in (*RULES, *DATA, "repeat", "matrix"))
    if preset is None and not (learners or adversaries or has_rules):
        preset = "cover"
    sides = {"learners": learners or None, "adversaries": adversaries or None}
    words = ["tournament", *([preset] if preset else [])]
    words += [word for learner in learners for word in ("-l", learner)]
    words += [word for adversary in adversaries for word in ("-a", adversary)]
    with warning_of_gaps(output.note):
        plan = load_tournament(preset, options | sides, running.out)
        secret = None
        if options["seed"] is None:
            seeds = (pairing.seed for pairing in plan.pairings)
            options["seed"] = secret = next(filter(is_secret, seeds), None)
        plan = output.with_command(plan, words, options)
        results = output.run_with_progress(plan, running)

    if as_json:
        output.show_json(results.record)
    else:
        output.show(show_results(results, every_row))
    if secret:
        output.note(f"The seed was secret. To play the same games again: --seed {secret}")
    if latex:
        from arena.report.latex import write_latex
        from arena.report.paper import leaderboards_for_latex

        write_latex(leaderboards_for_latex(results), latex)
    if picture:
        from arena.report.plots.matches import plot_tournament, save_plot

        save_plot(plot_tournament(results, paper), picture)
    if watch:
        launch.leaderboard(results, plan)
