"""The manual's examples run as written, page by page, in an empty folder."""

import re
import runpy
import shlex
from pathlib import Path

import pytest
from command import arena

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(r"(?:<!-- file: (\S+) -->\n+)?```(\w+)\n(.*?)```", re.S)


def examples(page):
    """Each block as (the file that it is saved under, its language, its text)."""
    for name, language, text in BLOCK.findall(page.read_text(encoding="utf-8")):
        heading = re.match(r"# (\S+\.py)\n", text) if language == "python" else None
        if name or language in ("sh", "python"):
            yield name or (heading and heading[1]), language, text


@pytest.mark.parametrize("page", [p for p in PAGES if any(examples(p))], ids=lambda page: page.name)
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


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    links = re.findall(
        r"\]\((?!http)([^)#\s]+)(?:#[^)]*)?\)", BLOCK.sub("", page.read_text("utf-8"))
    )
    assert [link for link in links if not (page.parent / link).exists()] == []


def test_the_readme_lists_every_page():
    readme = PAGES[0].read_text(encoding="utf-8")
    assert [page.name for page in PAGES[1:] if f"docs/{page.name}" not in readme] == []


def test_the_catalogue_is_up_to_date():
    script = runpy.run_path(str(ROOT / "docs" / "make_catalogue.py"))
    assert script["PAGE"].read_text(encoding="utf-8") == script["page"]()
