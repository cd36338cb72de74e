"""`arena site`, with stand-ins for the fetched parts. `.ci/site` builds the real thing."""

import io
import json
import re
import subprocess
import sys
import tomllib
import zipfile
from hashlib import sha256
from importlib.resources import files
from pathlib import Path
from typing import get_args

import msgspec
import pytest

from arena import UsageError
from arena.play import views, words
from arena.sandbox.wasm import parts
from arena.sandbox.wasm.parts import NpmPackage, Pins, Wheel
from arena.web.site import build
from arena.web.site.build import WEB

ROOT = Path(__file__).parents[3]


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    monkeypatch.setattr(parts, "user_cache_path", lambda *_, **__: tmp_path / "cache")


def cached(kind, name, content):
    part = kind(name, "1.0", sha256(content).hexdigest())
    part.path.parent.mkdir(parents=True, exist_ok=True)
    part.path.write_bytes(content)
    return part


@pytest.fixture
def pins():
    wheel = io.BytesIO()
    inside = {
        "package.json": b'{"exports": {"import": "./a.js"}}',
        "a.js": b"",
        "LICENSE": b"Free!",
    }
    with zipfile.ZipFile(wheel, "w") as archive:
        archive.writestr("sums-1.0.dist-info/licenses/LICENSE", "Freer!")
    editor = cached(NpmPackage, "@an/editor", msgspec.msgpack.encode(inside))
    return Pins(editor, [cached(Wheel, "sums", wheel.getvalue())], [editor])


def test_the_page_names_only_its_own_files_and_by_relative_paths(pins):
    site = build.assemble(pins, {"python": b"runtime"})
    named = set(re.findall(r'"(?:\./)?(arena-files/[^"]+\.\w+)"', site["index.html"].decode()))
    assert named == site.keys() - {"index.html", "offline.js"}
    assert not re.search(rb'(href|src)="(/|\w+://)', site["index.html"])
    [licences] = (data for name, data in site.items() if "licences" in name)
    assert b"Free!" in licences
    assert b"Freer!" in licences


def test_a_rebuild_renames_only_what_changed_and_leaves_other_files(pins, tmp_path):
    old, new = (build.assemble(pins, {"python": b"same", "arena": v}) for v in (b"old", b"new"))
    [gone] = old.keys() - new.keys()
    build.write(old, folder := tmp_path / "site")
    (folder / "CNAME").write_text("mine")
    build.check_free(folder)
    build.write(new, folder)
    assert not (folder / gone).exists()
    assert (folder / "CNAME").read_text() == "mine"


@pytest.mark.parametrize("name", ["index.html", "offline.js", "arena-files"])
def test_somebody_elses_file_is_never_replaced(tmp_path, name):
    (tmp_path / name).write_text("mine")
    with pytest.raises(UsageError, match="was not written by `arena site`; name another folder"):
        build.build(tmp_path, print)
    assert (tmp_path / name).read_text() == "mine"


def test_without_deno_it_names_the_extra_and_writes_nothing(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "deno", None)
    with pytest.raises(UsageError, match=r'needs Deno: pip install "\.\[wasm\]"'):
        build.build(tmp_path / "site", print)
    assert not (tmp_path / "site").exists()


def test_the_types_are_checked_against_the_pinned_versions():
    lock = json.loads((ROOT / "package-lock.json").read_text())["packages"]
    pinned = parts.pins()
    for part in (pinned.runtime, *pinned.editor):
        assert lock[f"node_modules/{part.name}"]["version"] == part.version
    assert not any("resolved" in package for package in lock.values())


def test_the_engine_imports_only_what_the_site_ships():
    script = """
import sys
before = set(sys.modules)
import arena.web.browser.calls
arena.web.browser.calls.warm_up()
new = {name.partition('.')[0] for name in sys.modules.keys() - before}
print(*(name for name in new - sys.stdlib_module_names if not name.startswith(('_', 'cython'))))
"""
    found = subprocess.run(
        [sys.executable, "-c", script], capture_output=True, check=True, text=True
    )
    shipped = {"arena", "arena_assets", "arena_strategies", *(w.name for w in parts.pins().wheels)}
    assert {*found.stdout.split()} - {"typing_extensions"} <= shipped


def test_the_pages_have_the_windows_colours():
    theme = tomllib.loads((files("arena_assets") / "theme.toml").read_text("utf-8"))["colours"]
    light = (WEB / "look.css").read_text("utf-8").partition("@media")[0]
    colours = dict(re.findall(r"--([\w-]+): (#\w+);", light))
    assert {name: colours.get(name.replace("_", "-")) for name in theme} == {
        name: colour.lower() for name, colour in theme.items()
    }


def test_the_pages_types_list_the_fields_of_every_view():
    declared = (WEB / "views.d.ts").read_text("utf-8")
    bodies = re.findall(r"interface \w+ \{(.*?)\}", declared, re.S)
    shapes = [set(re.findall(r"(\w+): ", body)) for body in bodies]
    for block in get_args(views.Block):
        assert {"kind", *block.__struct_fields__} in shapes
        assert f'kind: "{block.__struct_config__.tag}"' in declared
    for part in (views.View, views.Choice, views.Actor, views.Card, views.Cell, views.Row):
        assert set(part.__struct_fields__) in shapes


def test_every_line_that_a_script_says_exists():
    scripts = "".join(
        f.read_text("utf-8") for f in (WEB / "site").iterdir() if f.name.endswith(".js")
    )
    keys = re.findall(r'(?:say|progress|waiting)\("([\w.]+)"', scripts)
    assert len(keys) > 20
    assert [key for key in keys if not words.has(f"site.{key}")] == []
