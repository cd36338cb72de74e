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

import numpy as np

from arena.cli.refute import command
from arena.lab.refute import run_refute
from arena.rules.errors import UsageError
from arena.rules.registry import GAMES
from arena.tournament.plan import plan_division
from arena.tournament.settings import settings_from

SOURCE = np.array([[1, 0.5], [-1, 0], [0, 1], [0.5, -1]]), np.array([1, -1, 1, -1])
SETTINGS: dict[str, dict[str, Any]] = {
    **{game: {"game": game} for game in GAMES},
    "advice": {"game": "binary", "hypotheses": "advice:8"},
    "realizable": {"game": "binary", "hypotheses": "advice:8", "realizable": True},
    "thresholds": {"game": "binary", "hypotheses": "thresholds:15", "realizable": True},
    "switches": {"game": "experts", "switches": 2},
    **{name: {"game": "regression", "comparator": name} for name in ("ridge", "column", "mix")},
    "source": {"game": "classification", "source": SOURCE},
    "narrow-source": {"game": "classification", "source": SOURCE, "size": 4},
    "quadratic": {"game": "convex", "loss": "quadratic"},
    "simplex": {"game": "convex", "domain": "simplex"},
    "absolute": {"game": "convex", "domain": "cube", "loss": "absolute"},
    "races": {"game": "portfolio", "size": 2, "floor": 1e-6},
    "linear": {"game": "contextual", "context": "linear"},
}
Case = tuple[str, Any, dict[str, Any], int | None]
"""A name, the learner, its options, and the longest counterexample that passes if it is false."""


def conjectures(folder: Path) -> Iterator[Case]:
    for case in json.loads((folder / "cases.json").read_text("utf-8")):
        given = command.make_context("refute", [case["file"], *case["options"]]).params
        options = {k: v for k, v in given.items() if k not in ("learner", "save", "as_json")}
        longest = None if case["true"] else 2 * case["witness_rounds"] + 5
        yield Path(case["file"]).stem, str(folder / case["file"]), options, longest


def built_ins() -> Iterator[Case]:
    """Yield each built-in with a `guarantee`, in every setting of its own game that it plays."""
    for setting, options in SETTINGS.items():
        plan = plan_division("", None, ["exploiter"], settings_from(options))
        for pairing in plan.pairings:
            learner = pairing.learner
            if learner.games[-1] == options["game"] and "guarantee" in learner.methods:
                yield f"{learner.name} {setting}", learner, options, None


def measure(case: Case, common: dict[str, Any]) -> bool:
    """Print one case's line, and return whether it passes."""
    name, learner, options, longest = case
    began = process_time()
    try:
        outcome = run_refute(learner, settings_from(options | common))
    except UsageError:
        print(f"{name:<36} claims no bound under these rules", flush=True)
        return longest is None
    record, seconds = outcome.record, process_time() - began + outcome.plugin_seconds
    found = record.counterexample
    passes = record.status == "ok" and (
        not found if longest is None else bool(found and found.rounds <= longest)
    )
    game = found or record.tightest
    print(
        f"{name:<36}{'refuted' if found else '–':>8}{game.rounds if game else '–':>7}",
        f"{longest or '–':>6}{game.size if game else '–':>5}{record.tightness or 0:>10.3f}",
        f"{record.tried.games:>7}{seconds:>7.1f}  {'' if passes else 'FAILS'} {record.error or ''}",
        flush=True,
    )
    return passes


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("names", nargs="*", metavar="NAME", help="a case, a learner or a setting")
    parser.add_argument("--cases", type=Path, metavar="FOLDER")
    parser.add_argument("--effort", default="normal")
    parser.add_argument("--seed", type=int, default=0)
    given = parser.parse_args()
    cases = conjectures(given.cases) if given.cases else built_ins()
    chosen = [case for case in cases if not given.names or {*case[0].split()} & {*given.names}]
    print(f"{'':<44} rounds  limit size tightness   games  CPU s")
    passed = sum(measure(case, {"effort": given.effort, "seed": given.seed}) for case in chosen)
    print(f"{passed} of {len(chosen)} pass")
    sys.exit(passed < len(chosen))


if __name__ == "__main__":
    main()
