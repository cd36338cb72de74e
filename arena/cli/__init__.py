"""The `arena` command. Each subcommand is the `command` of the file that bears its name."""

import ast
import io
import os
import sys
import warnings
from copy import copy
from importlib import import_module
from importlib.resources import files
from pkgutil import iter_modules
from typing import Any

import click

from arena.rules.errors import Forfeit, UsageError, unknown

SHARED = ("options", "output")
ORDER = (
    "play",
    "puzzle",
    "match",
    "tournament",
    "exploit",
    "refute",
    "list",
    "new",
    "check",
    "grade",
    "gradescope",
)


class Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        names = {module.name for module in iter_modules(__path__)} - {*SHARED}
        return [name for name in ORDER if name in names] + sorted(names - {*ORDER})

    def get_command(self, ctx: click.Context, name: str) -> click.Command | None:
        if name not in (names := self.list_commands(ctx)):
            if ctx.resilient_parsing:
                return None
            raise unknown("command", name, names)
        command: click.Command = import_module(f"{__name__}.{name}").command
        return _checked(command)

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        """Reads each summary from its file, since importing a command loads every game."""
        with formatter.section("Commands"):
            formatter.write_dl([(name, _summary(name)) for name in self.list_commands(ctx)])


def _checked(command: click.Command) -> click.Command:
    """Return a copy of a command that first refuses the options that it would ignore."""

    def callback(**options: Any) -> Any:
        from arena.cli.options import refuse_idle_options

        refuse_idle_options(click.get_current_context())
        assert command.callback is not None
        return command.callback(**options)

    checked = copy(command)
    checked.callback = callback
    return checked


def _summary(name: str) -> str:
    module = ast.parse(files(__name__).joinpath(f"{name}.py").read_bytes())
    [command] = [n for n in module.body if isinstance(n, ast.FunctionDef) and n.name == "command"]
    return (ast.get_docstring(command) or "").partition("\n")[0]


@click.group(
    "arena",
    cls=Commands,
    invoke_without_command=True,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
@click.version_option(package_name="regret-arena")
@click.pass_context
def arena(ctx: click.Context) -> None:
    """Learners against adversaries, round by round. With no command, opens the window."""
    if ctx.invoked_subcommand:
        return
    from arena.window import launch

    if launch.has_display():
        launch.story()
    else:
        click.echo("There is no display for the window, so here is `arena tournament`.", err=True)
        ctx.invoke(import_module(f"{__name__}.tournament").command)


def main(arguments: list[str] | None = None) -> None:
    """Exit 0 when done, 1 if the plugin under test failed, and 2 on bad usage or input."""
    warnings.formatwarning = _one_line
    # Set before NumPy loads, these keep BLAS from starting threads that would only spin.
    os.environ.update(OPENBLAS_NUM_THREADS="1", MKL_NUM_THREADS="1", VECLIB_MAXIMUM_THREADS="1")
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # On Windows a file or pipe starts without √.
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
        place = f"{os.fsdecode(error.filename)}: " if error.filename else ""
        _fail(f"{place}{error.strerror or error}", 2)


def _one_line(message: Warning | str, *_: object, **__: object) -> str:
    from arena.report.text import plain

    return f"arena: warning: {plain(str(message))}\n"


def _fail(message: str, status: int) -> None:
    from arena.report.text import plain

    click.echo(f"arena: {plain(' '.join(message.splitlines()))}", err=True)
    sys.exit(status)
