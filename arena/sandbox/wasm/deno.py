"""Finding and running Deno, the JavaScript runtime that the extra `wasm` installs."""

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
    """The path of the Deno that was installed with this Python, if there is one."""
    try:
        from deno import find_deno_bin

        return str(find_deno_bin())
    except (ImportError, FileNotFoundError):
        return None


def require_deno() -> str:
    if path := find_deno():
        return path
    raise SandboxUnavailable(f"Python in WebAssembly needs Deno: {INSTALL}")


def offline_environment(folder: Path) -> dict[str, str]:
    """Variables for a Deno that keeps its cache in `folder` and sees no setting of the user's."""
    inherited = {name: os.environ[name] for name in INHERITED if name in os.environ}
    return inherited | QUIET | {"DENO_DIR": str(folder / "deno")}


def run_tool(
    command: Sequence[str], folder: Path, environment: Mapping[str, str], failure: str, way_out: str
) -> None:
    """Run a tool quietly in a folder. If it fails, the error quotes the line that says why."""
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
