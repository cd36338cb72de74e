"""Puts the site's files together, and writes them.

Every file but `index.html` and the service worker has a hash in its path. A browser may therefore
keep it for good, and after a rebuild it fetches only what has changed.
"""

import json
import shutil
from base64 import b64encode
from collections.abc import Callable, Mapping
from hashlib import sha256
from importlib import resources
from importlib.resources.abc import Traversable
from pathlib import Path

import jinja2
import msgspec

from arena.play import pictures, sounds, words
from arena.rules.errors import UsageError
from arena.sandbox.wasm.deno import require_deno
from arena.sandbox.wasm.parts import Files, NpmPackage, Pins, fetch, pins
from arena.web.browser.calls import pictures_in
from arena.web.site import content
from arena.web.site.licences import licences
from arena.web.site.runtime import downloads

WEB = resources.files("arena_assets") / "web"
GENERATOR = "arena site"
FILES, WORKER = "arena-files", "offline.js"
"""Beside `index.html`, these are all that a build writes or replaces."""
STYLESHEETS = (
    *("look.css", "views.css", "blocks.css", "chart.css", "puzzle.css", "scores.css", "map.css"),
    *("site/site.css", "site/home.css"),
)
NOT_AT_FIRST = ("site/editor.js", "site/worker.js")


def build(folder: Path, tell: Callable[[str], None]) -> int:
    """Write the site, and `tell` each step as it starts. Returns the site's size in bytes."""
    check_free(folder)
    require_deno()
    pinned = pins()
    fetch([pinned.runtime, *pinned.wheels, *pinned.editor])
    tell("Compiling the arena for the browser")
    site = assemble(pinned, downloads(pinned))
    tell(f"Writing {len(site)} files")
    write(site, folder)
    return sum(map(len, site.values()))


def assemble(pinned: Pins, runtime: Mapping[str, bytes]) -> Files:
    """Return each file of the site by its path. `runtime` holds the result of `downloads`."""
    own = _own_files()
    page = f"{FILES}/page-{_digest(own)}"
    modules = {part.name: _module(part) for part in pinned.editor}
    editor = f"{FILES}/editor-{_digest(modules)}"
    imports = {name: f"./{editor}/{name.lstrip('@').replace('/', '-')}.js" for name in modules}
    urls = {name: f"{FILES}/{name}-{_digest({name: data})}.bin" for name, data in runtime.items()}
    notices = licences(pinned)
    credits = f"{FILES}/licences-{_digest({'': notices})}.txt"

    openings = content.openings()
    shown_at_first = pictures_in(openings).union(content.ICONS, *content.DOORS.values())
    contents = {
        "languages": words.LANGUAGES,
        "words": content.page_words(),
        "openings": msgspec.to_builtins(openings),
        "doors": list(content.DOORS.items()),
        "pictures": {name: pictures.svg(name) for name in sorted(shown_at_first)},
        "downloads": [{"name": n, "url": urls[n], "size": len(runtime[n])} for n in runtime],
        "files": [*(f"{page}/{name}" for name in own), *imports.values()],
        "snapshot": f"memory-{_digest({**own, **runtime})}",
    }
    import_map = json.dumps({"imports": imports})
    template = (WEB / "site" / "index.html").read_text("utf-8")
    index = jinja2.Template(template, autoescape=True, undefined=jinja2.StrictUndefined).render(
        generator=GENERATOR,
        page=page,
        credits=credits,
        contents=contents,
        words=content.page_words()["en"],
        icon=pictures.svg("adversary.glad"),
        stylesheets=[f"{page}/{name}" for name in STYLESHEETS],
        modules=[f"{page}/{n}" for n in own if n.endswith(".js") and n not in NOT_AT_FIRST],
        import_map=import_map,
        import_map_hash=b64encode(sha256(import_map.encode()).digest()).decode(),
    )
    return {
        **{f"{page}/{name}": data for name, data in own.items()},
        **{imports[name].removeprefix("./"): data for name, data in modules.items()},
        **{urls[name]: data for name, data in runtime.items()},
        credits: notices,
        WORKER: (WEB / "site" / WORKER).read_bytes(),
        "index.html": index.encode(),
    }


def write(site: Files, folder: Path) -> None:
    """Replace an earlier build, and leave whatever else the folder holds."""
    folder.mkdir(parents=True, exist_ok=True)
    # The page goes first: it marks the folder as a site, should the writing be cut short.
    (folder / "index.html").write_bytes(site["index.html"])
    if (folder / FILES).is_dir():
        shutil.rmtree(folder / FILES)
    for name, data in site.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)


def check_free(folder: Path) -> None:
    """Refuse a folder in which the site would overwrite files that are not an earlier build's."""
    if folder.exists() and not folder.is_dir():
        raise UsageError(f"{folder} is a file; name a folder for the site")
    index = folder / "index.html"
    if index.is_file() and f'name="generator" content="{GENERATOR}"'.encode() in index.read_bytes():
        return
    for name in ("index.html", FILES, WORKER):
        if (folder / name).exists():
            raise UsageError(
                f"{folder / name} was not written by `arena site`; name another folder, "
                f"such as {folder / 'arena'}"
            )


def _own_files() -> Files:
    def scripts_and_styles(folder: Traversable, prefix: str = "") -> Files:
        found = sorted(folder.iterdir(), key=lambda file: file.name)
        wanted = (f for f in found if f.name.endswith((".js", ".css")) and f.name != WORKER)
        return {prefix + file.name: file.read_bytes() for file in wanted}

    return {
        **scripts_and_styles(WEB),
        **scripts_and_styles(WEB / "site", "site/"),
        **{f"sounds/{name}.wav": sounds.wav(name) for name in sounds.NAMES},
        "templates.json": msgspec.json.encode(content.templates()),
    }


def _module(package: NpmPackage) -> bytes:
    """Return the one ES module of which each of the editor's packages consists."""
    inside = package.files()
    entry: str = json.loads(inside["package.json"])["exports"]["import"]
    return inside[entry.removeprefix("./")]


def _digest(files: Mapping[str, bytes]) -> str:
    parts = (name.encode() + sha256(data).digest() for name, data in files.items())
    return sha256(b"".join(parts)).hexdigest()[:12]
