"""The manual's examples run as written, its links work, and its generated pages are current.

Each page's `sh` and `python` blocks run in order, in an empty folder. A block that follows
`<!-- file: NAME -->`, or a Python block that begins with `# NAME.py`, is saved under that name.
Blocks in any other language, such as `console`, are not run.
"""

import re
import runpy
import shlex
from pathlib import Path

import pytest
from command import arena

from arena import __all__ as public_names
from arena.rules.registry import GAMES

ROOT = Path(__file__).resolve().parents[1]
DOCS = ROOT / "docs"
INDEX = DOCS / "README.md"
MANUAL = sorted(DOCS.rglob("*.md"))
PAGES = [*sorted(ROOT.glob("*.md")), *MANUAL]
CODE_SPAN = re.compile(r"`[^`]*`")
BLOCK = re.compile(r"(?:<!-- file: (\S+) -->\n+)?```(\w+)\n(.*?)```", re.S)


def name_of(page):
    return page.relative_to(ROOT).as_posix()


def examples(page):
    """Each block as (the file that it is saved under, its language, its text)."""
    for name, language, text in BLOCK.findall(page.read_text(encoding="utf-8")):
        heading = re.match(r"# (\S+\.py)\n", text) if language == "python" else None
        if name or language in ("sh", "python"):
            yield name or (heading and heading[1]), language, text


@pytest.mark.parametrize("page", [p for p in PAGES if any(examples(p))], ids=name_of)
def test_the_examples_run(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names = {"__name__": "__main__"}
    for file, language, text in examples(page):
        if file:
            Path(file).parent.mkdir(parents=True, exist_ok=True)
            Path(file).write_text(text, encoding="utf-8")
        elif language == "python":
            exec(compile(text, page.name, "exec"), names)
        else:
            for line in text.replace("\\\n", " ").splitlines():
                if words := shlex.split(line, comments=True):
                    assert words[0] == "arena", f"use a console block for: {line}"
                    expected = int(line.endswith("# exits with 1"))
                    finished = arena("", *words[1:])
                    assert finished.status == expected, f"{line}\n{finished.out}{finished.err}"
                    assert "forfeits:" not in finished.out, line


def links(page):
    """Each link within the project, as (the file that it leads to, its anchor)."""
    prose = CODE_SPAN.sub("", BLOCK.sub("", page.read_text(encoding="utf-8")))
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#\s]*)(?:#([^)]*))?\)", prose):
        yield (page.parent / path).resolve() if path else page, anchor


def anchors(page):
    """The anchors that a git host gives to the page's headings."""
    headings = re.findall(r"^#+ (.+)", BLOCK.sub("", page.read_text(encoding="utf-8")), re.M)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=name_of)
def test_every_link_leads_to_a_file_and_a_heading(page):
    broken = [
        (file, anchor)
        for file, anchor in links(page)
        if not file.exists() or (anchor and anchor not in anchors(file))
    ]
    assert broken == []


def test_the_index_lists_every_page():
    items = re.findall(r"^- \[.+?\]\((.+?)\)", INDEX.read_text(encoding="utf-8"), re.M)
    assert sorted([INDEX, *(DOCS / item for item in items)]) == MANUAL


def test_every_built_in_game_has_a_page():
    pages = {page.stem for page in (DOCS / "reference" / "games").glob("*.md")}
    assert pages - {"README"} == set(filter(GAMES.is_built_in, GAMES))


def test_the_python_reference_has_every_public_name():
    page = (DOCS / "reference" / "python.md").read_text(encoding="utf-8")
    shown = re.findall(r"(?:^### |`arena\.)(\w+)", page, re.M)
    assert set(public_names) - set(shown) == set()


def test_the_pages_made_from_docstrings_are_current():
    for file, page in runpy.run_path(str(DOCS / "make_reference.py"))["PAGES"].items():
        assert file.read_text(encoding="utf-8") == page(), "run: python docs/make_reference.py"
