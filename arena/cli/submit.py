"""The command `arena submit`, which hands work in to a contest."""

from pathlib import Path
from typing import Any

import click

from arena.cli.options import json_option


@click.command()
@click.argument("file", type=click.Path(path_type=Path))
@click.option(
    "--to",
    "link",
    required=True,
    envvar="ARENA_LINK",
    show_envvar=True,
    metavar="LINK",
    help="Your private link to the contest.",
)
@click.option("--no-wait", is_flag=True, help="Return once the server has the file.")
@json_option
def command(file: Path, link: str, no_wait: bool, as_json: bool) -> int:
    """Hand a learner or an adversary in to a contest, and print its feedback.

    FILE is a .py file, a notebook, a folder or a ZIP. The files that it imports go with it.
    """
    import json

    from arena.cli.output import note
    from arena.report.text import plain
    from arena.rules.text import counted, figure
    from arena.web.contest.client import ContestClient, packed

    client, (name, content) = ContestClient(link), packed(file.expanduser())
    number = client.submit(name, content)
    note(f"The contest has {name}, as upload {number}. It is played even if you stop waiting.")
    if no_wait:
        if as_json:
            click.echo(json.dumps({"id": number}))
        return 0
    said: set[str] = set()

    def show(state: dict[str, Any]) -> None:
        playing = [match for match in state["matches"] if match["status"] == "running"]
        lines = {f"Playing {m['opponent']}, {counted(m['rounds'], 'round')}..." for m in playing}
        if state["status"] == "waiting" and state["ahead"]:
            lines = {f"Waiting behind {counted(state['ahead'], 'upload')}..."}
        for line in lines - said:
            said.add(line)
            note(line)

    state = client.verdict(number, show)
    if as_json:
        click.echo(json.dumps(state, indent=1))
    else:
        parts = [state["feedback"].rstrip() or state["error"]]
        if state["points"] is not None:
            marks = [
                f"  {figure(m['points'])}/{figure(m['out_of'])}  {m['name']} ({m['reason']})"
                for m in state["marks"]
            ]
            total = f"{figure(state['points'])} of {counted(state['out_of'], 'point')}"
            parts += ["\n".join(marks), f"{name}: {total}"]
        click.echo(plain("\n\n".join(parts)))
    return 0 if state["status"] == "ok" else 1
