"""The command `arena lecture`, which serves a game to an audience's phones."""

from contextlib import closing
from datetime import datetime

import click

from arena.play.words import LANGUAGES, speak
from arena.rules.errors import UsageError
from arena.rules.text import command_line
from arena.web.server.command import listening_options, require_extra


@click.command()
@listening_options
@click.option("--out", metavar="FILE.arena", help="Save here. [default: lecture-DATE-TIME.arena]")
@click.option("--new", is_flag=True, help="Start afresh, where the same command would resume.")
@click.option(
    "--language",
    type=click.Choice(list(LANGUAGES), case_sensitive=False),
    default="en",
    show_default=True,
    help="The language of the projector and the phones.",
)
def command(
    host: str, port: int, public_url: str | None, out: str | None, new: bool, language: str
) -> None:
    """Let a lecture hall play on its phones, with every game drawn on the projector.

    Open the private link that it prints. If the server is stopped before you end the lecture
    there, the same command resumes it.
    """
    require_extra()
    from arena.cli.output import note
    from arena.report.text import plain
    from arena.results.store import Store
    from arena.rules.text import counted
    from arena.web.lecture.opening import LecturePlace
    from arena.web.lecture.server import LectureServer
    from arena.web.server.listening import listen, serve

    speak(language)
    place = LecturePlace.find(out, port)
    listener = listen(host, port, public_url, place.earlier_port)
    with listener.socket:
        path, audience = place.open(new, listener.port, note)
        existed = path.exists()
        with Store(path) as store:
            server = LectureServer(audience, store, listener.url, note)
            click.echo(f"Your private link: {listener.link('desk', server.token)}")
            click.echo(f"Students join at {listener.url} with the code {audience.code}.")
            click.echo(plain(f"Games are saved to {path}. Ctrl-C stops, and loses nothing."))
            if audience.revision:
                started = datetime.fromtimestamp(audience.facts.started)
                note(
                    f"Resumed the lecture of {started:%d %b %H:%M}"
                    f" at “{audience.step.title}”, "
                    f"with {counted(len(audience.players), 'student')}. "
                    "To start afresh, stop it and add --new."
                )
            if audience.attendees and listener.port != audience.facts.port and not public_url:
                note(f"The phones look for it on port {audience.facts.port}, where it began.")
            if listener.caution:
                note(listener.caution)
            with closing(server.journal):
                serve(server.application(), listener)
            if not audience.revision:
                server.journal.delete()
    if server.unsaved:
        raise UsageError(f"the last moves could not be saved: {server.unsaved}")
    if games := len(server.archive.saved):
        report = command_line(["arena", "report", str(path)])
        click.echo(plain(f"Games saved: {games:,}. To see them, run: {report}"))
    elif not existed:
        path.unlink()
    if audience.revision and not audience.ended:
        click.echo("The same command resumes this lecture. With --new, it starts another.")
