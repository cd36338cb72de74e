"""Grade sound and flawed learners with the default rubric: are the grades true, and how quick?

    python benchmarks/grading.py [SETTING ...] [--seeds 5] [--most 3] [--zoo FOLDER]

The learners are those of `homework/`, whose labels are model-labelled; or, with `--zoo`, the
files FOLDER/SETTING/sound/*.py and FOLDER/SETTING/flawed/*.py. The exit status is 1 if a sound
learner loses a point, a flawed one gets them all, or a learner takes over 15 CPU seconds.
"""

import argparse
import ast
import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

BUDGET = 15.0
HOMEWORK = Path(__file__).with_name("homework")
SETTINGS = {
    "binary": ("experts", "--game binary"),
    "advice": ("experts", "--game binary --hypotheses advice:5"),
    "realizable": ("realizable", "--game binary --hypotheses thresholds:31 --realizable"),
    "experts": ("experts", "--game experts --size 5"),
    "bandit": ("bandit", "--game bandit --size 5"),
    "regression": ("regression", "--game regression --size 5"),
    "ranking": ("ranking", "--game ranking --size 5"),
    "classification": ("classification", "--game classification --size 5"),
    "convex": ("convex", "--game convex --size 3"),
    "portfolio": ("portfolio", "--game portfolio --size 3"),
    "contextual": ("contextual", "--game contextual --size 3"),
    "linear": ("linear", "--game contextual --size 3 --context linear"),
}


def homework(setting: str) -> dict[str, str]:
    """Each class of the setting's file as a plugin of its own, named `sound-X` or `flawed-X`."""
    module = ast.parse((HOMEWORK / f"{SETTINGS[setting][0]}.py").read_text("utf-8"))
    classes = {node.name: node for node in module.body if isinstance(node, ast.ClassDef)}
    preamble = [node for node in module.body if not isinstance(node, ast.ClassDef)]

    def lineage(name: str) -> list[ast.stmt]:
        if name not in classes:
            return []
        return [*lineage(ast.unparse(classes[name].bases[0])), classes[name]]

    return {
        f"{str(ast.get_docstring(node)).partition(':')[0].lower()}-{name}": ast.unparse(
            ast.Module([*preamble, *lineage(name)], [])
        )
        for name, node in classes.items()
    }


def zoo(folder: Path) -> dict[str, str]:
    files = (file for kind in ("sound", "flawed") for file in sorted(folder.glob(f"{kind}/*.py")))
    return {f"{file.parent.name}-{file.stem}": file.read_text("utf-8") for file in files}


def grade(learners: dict[str, str], options: str, seed: int) -> tuple[list[dict], float]:
    """The rows of the grades, and the CPU seconds of the command and all its children."""
    with tempfile.TemporaryDirectory() as home:
        Path(home, "class").mkdir()
        for name, source in learners.items():
            Path(home, "class", f"{name}.py").write_text(source, "utf-8")
        line = f"grade class --into graded --json --jobs 1 --seed {seed} {options}"
        before = os.times()
        command = [sys.executable, "-m", "arena", *line.split()]
        printed = subprocess.run(command, cwd=home, check=True, capture_output=True).stdout
        seconds = sum(os.times()[2:4]) - sum(before[2:4])
    return json.loads(printed)["students"], seconds


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("settings", nargs="*", metavar="SETTING", help=", ".join(SETTINGS))
    parser.add_argument("--seeds", type=int, default=1)
    parser.add_argument("--most", type=int, help="learners of each kind in a setting")
    parser.add_argument("--zoo", type=Path)
    asked = parser.parse_args()
    failed = False
    for setting in asked.settings or SETTINGS:
        found = zoo(asked.zoo / setting) if asked.zoo else homework(setting)
        kinds = [[name for name in found if name.startswith(kind)] for kind in ("sound", "flawed")]
        learners = {name: found[name] for names in kinds for name in names[: asked.most]}
        for seed in range(1, asked.seeds + 1) if learners else ():
            rows, seconds = grade(learners, SETTINGS[setting][1], seed)
            wrong = [
                f"{row['student']} ({row['points']:g})"
                for row in rows
                if (row["points"] == row["out_of"]) != row["student"].startswith("sound")
            ]
            each = seconds / len(rows)
            print(
                f"{setting}, seed {seed}: {len(rows) - len(wrong)} of {len(rows)} graded truly, "
                f"{each:.1f} CPU s a learner",
                *wrong,
                sep="; ",
                flush=True,
            )
            failed = failed or bool(wrong) or each > BUDGET
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
