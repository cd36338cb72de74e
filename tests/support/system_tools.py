"""The programs and fonts that some tests need, beyond Python and the extra `test`.

A test marked `@pytest.mark.needs("chromium")` skips where Chromium is missing, so the README's
command passes on a machine that has only Python. With `--require-tools` the test fails instead.
"""

import shutil
from functools import cache
from importlib.util import find_spec

import pytest


def on_path(*programs):
    return lambda: all(shutil.which(program) for program in programs)


def has_chinese_font():
    from arena.window import fonts

    return not fonts.lacking("学")


TOOLS = {
    "chinese-font": has_chinese_font,
    "chromium": on_path("chromium", "chromedriver"),
    "wasm": lambda: find_spec("deno") is not None,
    "xvfb": on_path("Xvfb", "xdotool"),
}
"""Each tool's name, with a function that says whether this machine has the tool."""


@cache
def is_present(tool):
    return TOOLS[tool]()


def check_needs(test):
    """Skip or fail a test whose tools are missing."""
    needed = [tool for mark in test.iter_markers("needs") for tool in mark.args]
    if missing := [tool for tool in needed if not is_present(tool)]:
        stop = pytest.fail if test.config.getoption("require_tools") else pytest.skip
        stop(f"needs {' and '.join(missing)}")
