"""The `arena` command, and the way in which it reports errors.

Each subcommand is the function `command` in the file of its name. Those functions import what they
need only when they run, so that one command does not wait for the imports of the others.
"""

import ast
import io
import os
import sys
import warnings
from importlib import import_module
from importlib.resources import files
from pkgutil import iter_modules

import click

from arena.rules.errors import Forfeit, UsageError, unknown

SHARED = ("options", "output", "subcommand")
"""The files of this folder that are not commands."""
SECTIONS = {
    "Commands for players": ("play", "puzzle", "replay"),
    "Commands for experiments": (
        *("list", "match", "tournament", "exploit"),
        *("refute", "sweep", "pac", "report"),
    ),
    "Commands for students": ("new", "check", "submit"),
    "Commands for instructors": ("grade", "gradescope", "serve", "lecture", "site"),
}
"""The headings of `arena --help`, each with its commands in their order."""


class Commands(click.Group):
    """The subcommands, each of which is imported only when it is asked for."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted({module.name for module in iter_modules(__path__)} - {*SHARED})

    def get_command(self, ctx: click.Context, name: str) -> click.Command | None:
        names = self.list_commands(ctx)
        if name not in names:
            if ctx.resilient_parsing:
                return None
            raise unknown("command", name, names, advice="`arena --help` lists the commands")
        from arena.cli.subcommand import Subcommand

        return Subcommand(name, import_module(f"{__name__}.{name}").command)

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        names = self.list_commands(ctx)
        placed = {name for section in SECTIONS.values() for name in section}
        others = {"Other commands": tuple(name for name in names if name not in placed)}
        width = max(map(len, names))
        for title, section in (SECTIONS | others).items():
            if rows := [(name.ljust(width), _summary(name)) for name in section if name in names]:
                with formatter.section(title):
                    formatter.write_dl(rows)


def _summary(name: str) -> str:
    """Read the first line of a command's help from its file. Importing it would load every game."""
    module = ast.parse(files(__name__).joinpath(f"{name}.py").read_bytes())
    [command] = [n for n in module.body if isinstance(n, ast.FunctionDef) and n.name == "command"]
    return (ast.get_docstring(command) or "").partition("\n")[0]


@click.group(
    "arena",
    cls=Commands,
    invoke_without_command=True,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
    epilog="`arena COMMAND --help` lists the options of a command.",
)
@click.version_option(package_name="regret-arena")
@click.pass_context
def arena(ctx: click.Context) -> None:
    """Learners against adversaries, round by round. With no command, opens the window."""
    if ctx.invoked_subcommand:
        return
    from arena.window import launch

    if launch.has_display():
        launch.home()
    else:
        click.echo("There is no display for the window, so here is `arena tournament`.", err=True)
        ctx.invoke(import_module(f"{__name__}.tournament").command)


def main(arguments: list[str] | None = None) -> None:
    """Run a command, and exit with its status.

    The status is 0 when all went well, 1 if the plugin under test failed, 2 on bad usage or input,
    and 130 after Ctrl-C.

    Args:
        arguments: The words after `arena`. By default, they are those of this process.
    """
    warnings.formatwarning = _one_line
    # Set before NumPy loads, these keep BLAS from starting threads that would only spin.
    os.environ.update(OPENBLAS_NUM_THREADS="1", MKL_NUM_THREADS="1", VECLIB_MAXIMUM_THREADS="1")
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # On Windows, a pipe cannot print √ by default.
            encoding = stream.encoding if stream.isatty() else "utf-8"
            stream.reconfigure(encoding=encoding, errors="backslashreplace")
    try:
        sys.exit(arena.main(arguments, "arena", standalone_mode=False) or 0)
    except click.ClickException as error:
        _fail(error.format_message(), 2)
    except UsageError as error:
        _fail(str(error), 2)
    except Forfeit as forfeit:
        _fail(str(forfeit), 1)
    except click.Abort:
        _fail("interrupted; if results were being saved, the same command carries on", 130)
    except OSError as error:
        _fail(_system_failure(error), 2)


def _system_failure(error: OSError) -> str:
    """Describe an error of the system that no command has put into words of its own."""
    from arena.results.disk import cause_of

    cause = cause_of(error)
    if error.filename:
        return f"{os.fsdecode(error.filename)}: {cause}"
    # The files that users name report their own failures, which leaves the temporary ones.
    return f"a temporary file: {cause}" if cause.lower().startswith("file too large") else cause


def _one_line(message: Warning | str, *_: object, **__: object) -> str:
    from arena.report.text import plain

    return f"arena: warning: {plain(str(message))}\n"


def _fail(message: str, status: int) -> None:
    from arena.report.text import plain

    click.echo(f"arena: {plain(' '.join(message.splitlines()))}", err=True)
    sys.exit(status)
