"""Search for every built-in learner's worst case: the figure found, its bound, and the CPU time.

    python benchmarks/search.py [SETTING ...] [--rounds 500] [--effort normal] [--seed 0]

The time is that of a whole `arena exploit`, search and replay, without starting Python.
All the settings take about five minutes; `--effort quick` takes about two.
"""

import argparse
from time import process_time

from arena.lab.exploit import run_exploit
from arena.players.resolve import installed_players
from arena.rules.registry import GAMES
from arena.rules.text import figure
from arena.tournament.run import RunOptions
from arena.tournament.settings import make_rules, settings_from

SETTINGS: dict[str, dict[str, object]] = {
    **{game: {"game": game} for game in GAMES},
    "advice": {"game": "binary", "hypotheses": "advice:5"},
    "realizable": {"game": "binary", "hypotheses": "thresholds:31", "realizable": True},
    "forecasts": {"game": "regression", "comparator": "column"},
}


def measure(setting: str, options: dict[str, object]) -> None:
    settings = settings_from(SETTINGS[setting] | options)
    rules = make_rules(settings, str(settings.game))
    print(f"\n{setting:<24}{'found':>10}{'CPU s':>7}{'checked':>11}{'bound':>11}  verdict")
    for learner in installed_players("learner", rules.game):
        if not learner.supports(rules, settings.limits):
            continue
        began = process_time()
        found, _ = run_exploit(learner, settings, RunOptions(jobs=1))
        seconds = process_time() - began
        value = found.mistakes if found.regret is None else found.regret
        on = f" on {found.bound_on}" if found.bound_on else ""
        print(
            f"  {learner.name:<22}{figure(value):>10}{seconds:>7.1f}{figure(found.checked):>11}"
            f"{figure(found.bound):>11}  {found.error or found.verdict}{on}",
            "(exact)" if found.exact else "",
            flush=True,
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("settings", nargs="*", metavar="SETTING", help=", ".join(SETTINGS))
    parser.add_argument("--rounds", type=int, default=500)
    parser.add_argument("--effort", default="normal")
    parser.add_argument("--seed", type=int, default=0)
    options = vars(parser.parse_args())
    for setting in options.pop("settings") or SETTINGS:
        measure(setting, options)


if __name__ == "__main__":
    main()
