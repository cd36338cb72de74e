from typing import Any

import click

from arena.cli.options import LIMITS, RULES, json_option, shared, take_running

OWN = ("source", "rounds", "time_limit")


@click.command()
@click.argument("plugin")
@shared(*(name for name in (*RULES, "seed", *LIMITS, "jobs") if name not in OWN))
@click.option("--rounds", default=100, metavar="N", help="Rounds in a game. [default: 100]")
@click.option("--repeat", default=10, metavar="N", help="Games in a match. [default: 10]")
@click.option(
    "--time-limit", default=10.0, metavar="SECONDS", help="Its own time in a match. [default: 10]"
)
@json_option
def command(plugin: str, as_json: bool, **options: Any) -> int:
    """Test a plugin, and explain what is wrong with it.

    PLUGIN is mine.py, mine.py::Class, or a folder or ZIP as you would hand it in.
    Exits with 1 if it fails to load, crashes or breaks a rule.
    """
    from arena.classroom.tutor import check, open_plugin
    from arena.classroom.views import show_check
    from arena.cli.output import run_with_progress, show, show_json
    from arena.tournament.run import Running, run
    from arena.tournament.settings import settings_from

    running, settings = take_running(options), settings_from(options)
    entrant = open_plugin(plugin, settings.limits)
    if settings.in_process:  # a debugger needs this very process, and no bar over its prompt
        found = check(entrant, settings, lambda plan, keep: run(plan, Running(jobs=1), keep))
    else:
        found = check(entrant, settings, lambda plan, keep: run_with_progress(plan, running, keep))
    if as_json:
        show_json(found)
    else:
        show(show_check(found))
    return int(found.status != "ok")
