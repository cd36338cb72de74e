from datetime import datetime
from pathlib import Path

import click

from arena.play.words import LANGUAGES, speak
from arena.rules.errors import UsageError
from arena.rules.shell import command_line
from arena.web.live.command import listening_options, require_extra


@click.command()
@listening_options
@click.option("--out", metavar="FILE.arena", help="Save here. [default: lecture-DATE-TIME.arena]")
@click.option(
    "--language",
    type=click.Choice(list(LANGUAGES), case_sensitive=False),
    default="en",
    show_default=True,
    help="The language of the projector and the phones.",
)
def command(host: str, port: int, public_url: str | None, out: str | None, language: str) -> None:
    """Let a lecture hall play on its phones, with every game drawn on the projector.

    Open the private link that it prints, and stop it with Ctrl-C.
    """
    require_extra()
    from arena.cli.output import note
    from arena.report.text import plain
    from arena.results.store import Store
    from arena.web.lecture.server import LectureServer
    from arena.web.live.listening import listen, serve

    speak(language)
    path = Path(out or f"lecture-{datetime.now():%Y-%m-%d-%H%M%S}.arena").expanduser()
    listener = listen(host, port, public_url)
    existed = path.exists()
    with listener.socket, Store(path) as store:
        server = LectureServer(store, listener.url, note)
        click.echo(f"Your private link: {listener.link('desk', server.token)}")
        click.echo(f"Students join at {listener.url} with the code {server.hall.code}.")
        click.echo(plain(f"Games are saved to {path}. Ctrl-C ends the lecture."))
        if listener.caution:
            note(listener.caution)
        serve(server.application(), listener)
    if server.unsaved:
        raise UsageError(f"the last moves could not be saved: {server.unsaved}")
    if games := len(server.archive.saved):
        report = command_line(["arena", "report", str(path)])
        click.echo(plain(f"Games saved: {games:,}. To see them, run: {report}"))
    elif not existed:
        path.unlink()
