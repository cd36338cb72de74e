"""Write docs/strategies.md from the strategies' docstrings."""

from pathlib import Path

from arena.report.catalogue import catalogue, sections

PAGE = Path(__file__).with_name("strategies.md")
HEAD = """# Strategies

Made from the docstrings by `docs/make_catalogue.py`; `arena list NAME` prints the same text.
Set a parameter after the name, as in `hedge:eta=0.1`. One shown without a value tunes itself.
"""


def escaped(text: str) -> str:
    return "".join("\\" + letter if letter in "*_<" else letter for letter in text)


def page() -> str:
    parts = [HEAD]
    for heading, listings in sections(catalogue(None, None, {})):
        parts.append(f"## {heading}\n")
        for listing in listings:
            prose = [p for p in listing.description.split("\n\n") if not p.startswith(">>>")]
            usage = f" ({listing.usage})" if listing.usage else ""
            parts.append(f"**`{listing.name}`**{escaped(usage)}. {escaped(chr(10).join(prose))}\n")
            if listing.plain_copy:
                file = f"../assets/copies/{listing.games[-1]}/{listing.name.replace('-', '_')}.py"
                parts[-1] += f"[Its plain copy]({file}): `{listing.copy_command}`.\n"
    return "\n".join(parts)


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")
