"""Run `arena refute` on a set of conjectures, or on every built-in that claims a bound.

    python benchmarks/refute.py --cases FOLDER [NAME ...] [--effort normal] [--seed 0]
    python benchmarks/refute.py [NAME ...] [--effort quick]

The folder holds a `cases.json`: a list with each case's `file`, `options`, whether it is `true`
and, if it is not, the `witness_rounds` of a known counterexample. A false case passes if it is
refuted within twice that length plus 5, and a true one if it is not refuted. The time is the CPU
time of the whole search, with that of a plugin's own process.
"""

import argparse
import json
import sys
from collections.abc import Iterator
from pathlib import Path
from time import process_time
from typing import Any

from arena.cli.refute import command
from arena.entrants.resolve import installed_entrants
from arena.lab.refute import run_refute
from arena.rules.errors import UsageError
from arena.rules.games import GAMES
from arena.tournament.settings import make_rules, settings_from

SETTINGS: list[dict[str, Any]] = [
    *({"game": game} for game in GAMES),
    {"game": "binary", "hypotheses": "advice:8"},
    {"game": "binary", "hypotheses": "advice:8", "realizable": True},
    {"game": "binary", "hypotheses": "thresholds:15", "realizable": True},
    {"game": "experts", "switches": 2},
    *({"game": "regression", "comparator": name} for name in ("ridge", "column", "mix")),
    {"game": "convex", "loss": "quadratic"},
    {"game": "convex", "domain": "simplex"},
    {"game": "convex", "domain": "cube", "loss": "absolute"},
    {"game": "contextual", "context": "linear"},
]
Case = tuple[str, Any, dict[str, Any], int | None]
"""A name, the learner, its options, and the longest counterexample that passes if it is false."""


def conjectures(folder: Path) -> Iterator[Case]:
    for case in json.loads((folder / "cases.json").read_text("utf-8")):
        given = command.make_context("refute", [case["file"], *case["options"]]).params
        options = {k: v for k, v in given.items() if k not in ("learner", "save", "as_json")}
        longest = None if case["true"] else 2 * case["witness_rounds"] + 5
        yield Path(case["file"]).stem, str(folder / case["file"]), options, longest


def built_ins() -> Iterator[Case]:
    """Yield each built-in with a `guarantee`, under all the rules written for it that it plays."""
    for options in SETTINGS:
        settings = settings_from(options)
        rules = make_rules(settings, options["game"])
        for learner in installed_entrants("learner", rules.game):
            own = learner.games[-1] == rules.game and "guarantee" in learner.methods
            if own and learner.supports(rules, settings.limits):
                yield (
                    f"{learner.name} {' '.join(map(str, options.values()))}",
                    learner,
                    options,
                    None,
                )


def measure(case: Case, common: dict[str, Any]) -> bool:
    """Print one case's line, and return whether it passes."""
    name, learner, options, longest = case
    began = process_time()
    try:
        outcome = run_refute(learner, settings_from(options | common))
    except UsageError:
        print(f"{name:<52} claims no bound under these rules", flush=True)
        return longest is None
    record, seconds = outcome.record, process_time() - began + outcome.plugin_seconds
    found = record.counterexample
    passes = record.status == "ok" and (
        not found if longest is None else bool(found and found.rounds <= longest)
    )
    game = found or record.tightest
    print(
        f"{name:<52}{'refuted' if found else '–':>8}{game.rounds if game else '–':>7}",
        f"{longest or '–':>6}{game.size if game else '–':>5}{record.tightness or 0:>10.3f}",
        f"{record.tried.games:>7}{seconds:>7.1f}  {'' if passes else 'FAILS'} {record.error or ''}",
        flush=True,
    )
    return passes


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("names", nargs="*", metavar="NAME", help="a case, a learner or a game")
    parser.add_argument("--cases", type=Path, metavar="FOLDER")
    parser.add_argument("--effort", default="normal")
    parser.add_argument("--seed", type=int, default=0)
    given = parser.parse_args()
    cases = conjectures(given.cases) if given.cases else built_ins()
    chosen = [case for case in cases if not given.names or {*case[0].split()} & {*given.names}]
    print(f"{'':<60} rounds  limit size tightness   games  CPU s")
    passed = sum(measure(case, {"effort": given.effort, "seed": given.seed}) for case in chosen)
    print(f"{passed} of {len(chosen)} pass")
    sys.exit(passed < len(chosen))


if __name__ == "__main__":
    main()
