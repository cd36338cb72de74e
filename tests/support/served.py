"""A real `arena serve` on loopback, for the contest's tests and its benchmark."""

import csv
import signal
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

import httpx

PATIENCE = 180
"""Seconds. Only a failing test waits this long, so it can allow for a busy machine."""
RUBRIC = """
game = "binary"
rounds = 12
repeat = 2
time_limit = 5
adversaries = ["contrarian", "alternating"]
learners = ["hedge"]
[[learner]]
points = 4
[[learner]]
points = 6
at_most = 3
[[adversary]]
points = 5
"""


def learner(move, more=""):
    return (
        f"import arena\n{more}\nclass Mine(arena.Learner):\n    ones = seen = 0\n"
        "    def update(self, x, y): self.ones += y; self.seen += 1\n"
        f"    def predict(self, x): return {move}\n"
    )


def adversary(label):
    return (
        f"import arena\nclass Foe(arena.Adversary):\n    def reveal(self, x, p): return {label}\n"
    )


SOUND = learner("min(1, max(0, 0.5 + 0.15 * (2 * self.ones - self.seen)))")
STUBBORN = learner(1)
CONTRARY = adversary("int(p < 0.5)")


def until(condition, patience=PATIENCE):
    end = time.monotonic() + patience
    while not (found := condition()):
        assert time.monotonic() < end, "it did not happen in time"
        time.sleep(0.05)
    return found


class Served:
    def __init__(self, home):
        self.home, self.folder = Path(home), Path(home, "contest")
        self.log = self.home / "server.log"
        self.process, self.url, self.port = None, "", 0
        self.http = httpx.Client(trust_env=False, timeout=PATIENCE)

    def start(self, *options):
        """A server that is started again takes the same port, as a real one would."""
        command = [sys.executable, "-m", "arena", "serve", "contest", "--port", str(self.port)]
        if sys.platform != "linux":
            command.append("--trust-class")
        said = len(self.said)
        with self.log.open("ab") as log:
            self.process = subprocess.Popen(
                [*command, *map(str, options)], cwd=self.home, stdout=log, stderr=log
            )
        until(lambda: "Ctrl-C" in self.said[said:] or self.process.poll() is not None)
        assert self.process.poll() is None, self.said
        self.url, _, self.instructor = self.instructor_link.partition("/instructor#")
        self.port = httpx.URL(self.url).port
        return self

    def stop(self, kill=False):
        if self.process and self.process.poll() is None:
            if kill or sys.platform == "win32":
                self.process.kill()
            else:
                self.process.send_signal(signal.SIGTERM)
            self.process.wait(PATIENCE)

    @property
    def said(self):
        return self.log.read_text("utf-8") if self.log.exists() else ""

    @property
    def instructor_link(self):
        return (self.folder / "instructor-link.txt").read_text("utf-8").strip()

    @property
    def links(self):
        with (self.folder / "links.csv").open(encoding="utf-8-sig", newline="") as file:
            return {row["student"]: row for row in csv.DictReader(file)}

    def ask(self, who, path, method="GET", **request):
        """`who` is a student's name, "instructor", a token, or None."""
        token = (
            self.instructor if who == "instructor" else self.links.get(who, {}).get("token", who)
        )
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        headers |= request.pop("headers", {})
        return self.http.request(method, f"{self.url}/api/{path}", headers=headers, **request)

    def get(self, who, path):
        return self.ask(who, path).raise_for_status().json()

    def post(self, who, source, name="mine.py"):
        content = source.encode() if isinstance(source, str) else source
        return self.ask(who, "submissions", "POST", files={"file": (name, content)})

    def submit(self, who, source, name="mine.py"):
        answer = self.post(who, source, name)
        assert answer.status_code == 202, answer.text
        return answer.json()["id"]

    def verdict(self, who, id):
        def judged():
            time.sleep(0.02)
            state = self.get(who, f"submissions/{id}")
            return state["status"] not in ("waiting", "running") and state

        return until(judged)

    def judged(self, who, source, name="mine.py"):
        return self.verdict(who, self.submit(who, source, name))

    def add(self, name):
        self.ask(
            "instructor", "instructor/students", "POST", json={"name": name}
        ).raise_for_status()
        return name

    def board(self, key):
        """Its rows, by name."""
        boards = {board["key"]: board for board in self.get(None, "leaderboard")["boards"]}
        return {row["name"]: row for row in boards.get(key, {"rows": []})["rows"]}

    def close_now(self):
        self.ask("instructor", "instructor/deadline", "POST", json={"deadline": "now"})
        until(lambda: self.get(None, "leaderboard")["phase"] == "final")


@contextmanager
def serving(home, names, *options, rubric=RUBRIC):
    served = Served(home)
    (served.home / "roster.csv").write_text("\n".join(["name", *names]), "utf-8")
    if rubric:
        (served.home / "rubric.toml").write_text(rubric, "utf-8")
        options = ("--rubric", "rubric.toml", *options)
    try:
        yield served.start("--roster", "roster.csv", *options)
    finally:
        served.stop()
        served.http.close()
