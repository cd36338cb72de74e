"""Finds and runs Deno, the JavaScript runtime that the extra `wasm` installs."""

import os
import subprocess
from collections.abc import Mapping, Sequence
from pathlib import Path

from arena.sandbox.errors import SandboxUnavailable
from arena.sandbox.launch import INHERITED

INSTALL = 'pip install ".[wasm]" in the checkout'
QUIET = {"DENO_NO_UPDATE_CHECK": "1", "DENO_NO_PACKAGE_JSON": "1", "NO_COLOR": "1"}
OFFLINE = ("--no-prompt", "--no-remote", "--no-npm", "--no-config", "--no-lock", "--quiet")
LONGEST_WAIT = 900
"""How many seconds pip or Deno may take to fetch or to compile."""


def find_deno() -> str | None:
    """Return the path of the Deno that was installed with this Python, or None."""
    try:
        from deno import find_deno_bin

        return str(find_deno_bin())
    except (ImportError, FileNotFoundError):
        return None


def require_deno() -> str:
    """Return the path of Deno, or refuse and say how to install it."""
    if path := find_deno():
        return path
    raise SandboxUnavailable(f"Python in WebAssembly needs Deno: {INSTALL}")


def offline_environment(folder: Path) -> dict[str, str]:
    """Return the variables for a Deno that caches in `folder` and sees none of the
    user's settings.
    """
    inherited = {name: os.environ[name] for name in INHERITED if name in os.environ}
    return inherited | QUIET | {"DENO_DIR": str(folder / "deno")}


def run_tool(
    command: Sequence[str], folder: Path, environment: Mapping[str, str], failure: str, way_out: str
) -> None:
    """Run a tool quietly. If it fails, the error quotes the line that says why.

    Args:
        command: The program and its arguments.
        folder: The folder to run it in.
        environment: All of its environment variables.
        failure: The start of the error's message, which says what could not be done.
        way_out: The end of the message, which says what the user can do.
    """
    try:
        done = subprocess.run(
            command,
            cwd=folder,
            env=environment,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            errors="replace",
            timeout=LONGEST_WAIT,
        )
    except subprocess.TimeoutExpired:
        raise SandboxUnavailable(f"{failure} within {LONGEST_WAIT} s; {way_out}") from None
    if done.returncode:
        errors = [line for line in done.stderr.splitlines() if "error" in line.lower()]
        cause = errors[0].strip()[:200] if errors else f"exit status {done.returncode}"
        raise SandboxUnavailable(f"{failure} ({cause}); {way_out}")
