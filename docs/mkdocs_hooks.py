"""Let MkDocs build the manual from pages that are written to be read on a git host.

The site's navigation is taken from the index, so that the pages are listed in one place. A link to
a file outside `docs/` leads to a page that shows the file.
"""

import posixpath
import re
from pathlib import Path
from typing import Any

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import File, Files, InclusionLevel
from mkdocs.structure.pages import Page

DOCS = Path(__file__).parent
LINK_UPWARDS = re.compile(r"\]\((\.\./[^)#\s]+)")


def on_config(config: MkDocsConfig) -> None:
    """Make a section of each heading in the index, and an entry of each item in its lists."""
    navigation: list[Any] = [{"Home": "README.md"}]
    lists_by_depth = {1: navigation}
    headings: list[str] = []
    for line in (DOCS / "README.md").read_text(encoding="utf-8").splitlines():
        if heading := re.match(r"(#{2,}) (.+)", line):
            depth = len(heading[1])
            headings[depth - 2 :] = [heading[2]]
            lists_by_depth = {d: entries for d, entries in lists_by_depth.items() if d < depth}
        elif item := re.match(r"- \[(.+?)\]\((.+?)\)", line):
            # A section is opened by its first item, so a heading without a list makes none.
            for depth, title in enumerate(headings, start=2):
                if depth not in lists_by_depth:
                    lists_by_depth[depth] = []
                    lists_by_depth[depth - 1].append({title: lists_by_depth[depth]})
            lists_by_depth[len(headings) + 1].append({item[1]: item[2]})
    config.nav = navigation


def on_files(files: Files, config: MkDocsConfig) -> None:
    """Add a page for each file outside `docs/` that the manual links to."""
    outside = {
        path
        for file in files.documentation_pages()
        for link in LINK_UPWARDS.findall(file.content_string)
        if (path := outside_path(file, link))
    }
    for path in sorted(outside):
        text = (DOCS.parent / path).read_text(encoding="utf-8")
        if path.endswith(".md"):  # The page is shown one folder below the manual's root.
            text = text.replace("](docs/", "](../")
        else:
            language = Path(path).suffix.lstrip(".")
            text = f"---\nsearch:\n  exclude: true\n---\n# `{path}`\n\n````{language}\n{text}````\n"
        hidden = InclusionLevel.NOT_IN_NAV
        files.append(File.generated(config, page_for(path), content=text, inclusion=hidden))


def on_page_markdown(markdown: str, page: Page, **_: Any) -> str:
    """Point each link that leaves `docs/` at the page that shows its file."""

    def redirect(link: re.Match[str]) -> str:
        if path := outside_path(page.file, link[1]):
            return "](" + "../" * page.file.src_uri.count("/") + page_for(path)
        return link[0]

    return LINK_UPWARDS.sub(redirect, markdown)


def outside_path(file: File, link: str) -> str | None:
    """Return the link's target as a path from the project's root, or None if it is in `docs/`."""
    path = posixpath.normpath(posixpath.join("docs", posixpath.dirname(file.src_uri), link))
    return None if path.startswith("docs/") else path


def page_for(path: str) -> str:
    return f"source/{path.removesuffix('.md')}.md"
