"""The command `arena check`, which grades one plugin and explains its faults."""

from typing import Any

import click

from arena.cli.grade import rubric_options
from arena.cli.options import CONFINEMENT, json_option, shared, take_run_options


@click.command()
@click.argument("plugin")
@rubric_options(game="the one that it was written for", seed="0")
@shared("in_process", *CONFINEMENT, "jobs")
@json_option
def command(plugin: str, rubric: str | None, as_json: bool, **options: Any) -> int:
    """Grade a plugin as `arena grade` would, and explain what is wrong with it.

    PLUGIN is mine.py, mine.py::Class, or a notebook, folder or ZIP as you would hand it in.
    Exits with 1 if it fails to load, crashes or breaks a rule.
    """
    from arena.classroom.feedback.tutor import check_plugin
    from arena.classroom.feedback.views import show_check
    from arena.classroom.grading.rubric import read_rubric
    from arena.cli.output import run_with_progress, show, show_json
    from arena.tournament.run import RunOptions, run

    running = take_run_options(options)
    terms = read_rubric(rubric).under(options)
    # A debugger needs this very process, and no progress bar over its prompt.
    if terms.settings.in_process:
        found = check_plugin(plugin, terms, lambda plan, keep: run(plan, RunOptions(jobs=1), keep))
    else:
        found = check_plugin(
            plugin, terms, lambda plan, keep: run_with_progress(plan, running, keep)
        )
    if as_json:
        show_json(found)
    else:
        show(show_check(found))
    return int(found.error is not None)
