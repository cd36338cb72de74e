"""Grade the same learners natively and in WebAssembly: are the points equal, and at what cost?

    python benchmarks/wasm.py [SETTING ...] [--most 1] [--zoo FOLDER]

The learners and settings are those of `grading.py`. It needs the extra `wasm`. The exit status is
1 if any points differ, or if WebAssembly takes over five times the CPU time.
"""

import argparse
import sys
from pathlib import Path

from grading import SETTINGS, grade, homework, zoo

from arena.sandbox.wasm.snapshot import snapshot_folder

MOST_RATIO = 5


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("settings", nargs="*", metavar="SETTING", help=", ".join(SETTINGS))
    parser.add_argument("--most", type=int, default=1, help="learners in a setting")
    parser.add_argument("--zoo", type=Path)
    asked = parser.parse_args()
    snapshot_folder()  # The snapshot is taken once, and is no part of the comparison.
    failed = False
    for setting in asked.settings or SETTINGS:
        found = zoo(asked.zoo / setting) if asked.zoo else homework(setting)
        if not (learners := dict(sorted(found.items())[: asked.most])):
            continue
        points, seconds = {}, {}
        for sandbox in ("native", "wasm"):
            options = f"{SETTINGS[setting][1]} --sandbox {sandbox} --trust-class"
            rows, seconds[sandbox] = grade(learners, options, seed=1)
            points[sandbox] = [row["points"] for row in rows]
        ratio = seconds["wasm"] / seconds["native"]
        print(f"{setting} ({', '.join(learners)}): {points}, {ratio:.1f} times the CPU", flush=True)
        failed = failed or points["native"] != points["wasm"] or ratio > MOST_RATIO
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
