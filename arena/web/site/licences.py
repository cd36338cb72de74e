"""The notices that must travel with the site's copies of other projects."""

from importlib.metadata import distribution

from arena.sandbox.wasm.parts import Pins, Wheel

PYODIDE = """\
Pyodide is under the Mozilla Public License 2.0: https://mozilla.org/MPL/2.0/
Its source is at https://github.com/pyodide/pyodide. It contains CPython, which is under the
Python Software Foundation License: https://docs.python.org/3/license.html
Part of the standard library is here as bytecode in place of its source."""


def licences(pins: Pins) -> bytes:
    """Return all the notices as one text file, whose byte-order mark gives its encoding."""
    texts = {
        "Regret Arena": distribution("regret-arena").read_text("licenses/LICENSE") or "MIT License",
        str(pins.runtime): PYODIDE,
        **{str(part): _in_wheel(part) for part in pins.wheels},
        **{str(part): part.files()["LICENSE"].decode() for part in pins.editor},
    }
    notices = (f"{name}\n{'=' * len(name)}\n\n{text}\n\n" for name, text in texts.items())
    return "".join(notices).encode("utf-8-sig")


def _in_wheel(wheel: Wheel) -> str:
    inside = wheel.files().items()
    return "\n".join(text.decode() for name, text in inside if ".dist-info/licenses/" in name)
