"""`arena site`, with stand-ins for npm and the runtime. `.ci/site` builds the real thing."""

import io
import json
import re
import subprocess
import sys
import tarfile
import tomllib
import zipfile
from hashlib import sha256
from importlib.resources import files
from pathlib import Path
from typing import get_args

import pytest

from arena import UsageError
from arena.play import views, words
from arena.web.site import build, parts
from arena.web.site.parts import WEB, Part, Pins

ROOT = Path(__file__).parents[2]


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    monkeypatch.setattr(parts, "user_cache_path", lambda *_, **__: tmp_path / "cache")


@pytest.fixture
def npm(tmp_path, monkeypatch):
    """Put a Python script in npm's place. Its last argument is the folder to fetch into."""
    if sys.platform == "win32":
        pytest.skip("the stand-in needs a #! line")

    def install(script):
        (path := tmp_path / "npm").write_text(f"#!{sys.executable}\nimport sys\n{script}")
        path.chmod(0o755)

    monkeypatch.setenv("PATH", str(tmp_path))
    return install


def cached(name, content):
    part = Part(name, "1.0", sha256(content).hexdigest())
    part.path.parent.mkdir(parents=True, exist_ok=True)
    part.path.write_bytes(content)
    return part


@pytest.fixture
def pins():
    package, wheel = io.BytesIO(), io.BytesIO()
    inside = {"package.json": '{"exports": {"import": "./a.js"}}', "a.js": "", "LICENSE": "Free!"}
    with tarfile.open(fileobj=package, mode="w") as archive:
        for name, text in inside.items():
            (member := tarfile.TarInfo(f"package/{name}")).size = len(text)
            archive.addfile(member, io.BytesIO(text.encode()))
    with zipfile.ZipFile(wheel, "w") as archive:
        archive.writestr("sums-1.0.dist-info/licenses/LICENSE", "Freer!")
    editor = cached("@an/editor", package.getvalue())
    return Pins(editor, [cached("sums", wheel.getvalue())], [editor])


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


def test_without_node_it_says_so_and_writes_nothing(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(UsageError, match=r"needs node, which is not on PATH; install Node\.js"):
        build.build(tmp_path / "site", print)
    assert not (tmp_path / "site").exists()


def test_a_part_is_fetched_once_and_again_only_if_it_is_damaged(npm):
    part = Part("left-pad", "1.0", sha256(b"left-pad@1.0").hexdigest())
    fetching = "open(sys.argv[-1] + '/a.tgz', 'w').write(sys.argv[-3])"
    npm(fetching)
    parts.fetch_packages([part])
    npm("sys.exit('npm error network is down')")
    parts.fetch_packages([part])
    part.path.write_bytes(b"damaged")
    with pytest.raises(
        UsageError, match=r"fetch left-pad 1\.0 \(npm error network is down\); check"
    ):
        parts.fetch_packages([part])
    npm(fetching)
    parts.fetch_packages([part])
    assert part.cached


def test_a_part_that_is_not_the_pinned_one_is_refused(npm):
    npm("open(sys.argv[-1] + '/a.tgz', 'w').write('other')")
    with pytest.raises(UsageError, match="not the pinned file"):
        parts.fetch_packages([Part("left-pad", "1.0", "0" * 64)])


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
import arena.web.engine.calls
arena.web.engine.calls.Engine()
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
