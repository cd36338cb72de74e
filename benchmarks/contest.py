"""A full contest on loopback: how soon does a new learner hear, and how quickly do pages answer?

    python benchmarks/contest.py [--students 200] [--learners 3] [--game experts]

The rubric is the default one. Every student has a learner and an adversary in the contest, their
own page open and the leaderboard too. To set that up quickly, a few uploads are graded, and their
reports are copied to the rest. A tenth of the class has still to meet the others, so the workers
are busy. New learners are then handed in one after another, while pages are asked for 20 times a
second. The exit status is 1 if feedback takes over 30 s, or under 95% of some page's answers come
within 200 ms.
"""

import argparse
import asyncio
import gzip
import itertools
import json
import random
import statistics
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from pathlib import Path

import psutil
from msgspec.structs import replace

from arena.classroom.starters import copy_of, starter
from arena.web.contest.folder import ContestFolder
from arena.web.contest.records import Report

sys.path.insert(0, str(Path(__file__).parents[1] / "tests" / "support"))
from served import Served, serving, until

FEEDBACK, ANSWER = 30.0, 0.2
PROBES = 20


class Tab:
    """One connection. A general client would take more of the two cores than the server does."""

    def __init__(self, port: int, token: str = "") -> None:
        self.port, self.token, self.streams = port, token, None

    async def get(self, path: str) -> bytes:
        self.streams = self.streams or await asyncio.open_connection("127.0.0.1", self.port)
        reader, writer = self.streams
        headers = f"Host: arena\r\nAccept-Encoding: gzip\r\nAuthorization: Bearer {self.token}"
        writer.write(f"GET {path} HTTP/1.1\r\n{headers}\r\n\r\n".encode())
        head = (await reader.readuntil(b"\r\n\r\n")).decode().lower()
        assert head.split()[1] == "200", head
        return await reader.readexactly(int(head.partition("content-length:")[2].split()[0]))

    async def follow(self, path: str, pause: float) -> None:
        """Ask as the page's own script does."""
        version = ""
        await asyncio.sleep(random.uniform(0, 2))
        while True:
            version = version_of(await self.get(f"{path}?after={version}"))
            await asyncio.sleep(pause)


def version_of(body: bytes, known: dict[bytes, str] = {}) -> str:  # noqa: B006
    if body not in known:
        known[body] = json.loads(gzip.decompress(body) if body[0] == 0x1F else body)["version"]
    return known[body]


def fill(served: Served, names: list[str], sources: list[str]) -> None:
    """Grade each source for two students, and copy the outcome to the others."""
    for name, source in itertools.product(names[:2], sources):
        assert served.judged(name, source)["status"] == "ok"
    until(lambda: sum(bool(row["rank"]) for row in served.board("class learners").values()) == 2)
    served.stop()
    with ContestFolder(served.folder) as folder:
        students, meeting = folder.students(), next(iter(folder.meetings().values()))
        for student, model in itertools.product(students[2:], students[0].uploads):
            upload = folder.add_upload(student, 0, model.filename, folder.content(model))
            [(role, matches)] = model.verdict.ranked.items()
            factor = random.uniform(1, 3)
            own = [replace(m, regret=m.regret * factor, regret_ci95=None) for m in matches]
            verdict = replace(model.verdict, ranked={role: own})
            folder.save_report(
                upload, Report(verdict, folder.feedback(model), folder.replay(model))
            )
        settled = folder.students()[: len(students) * 9 // 10]
        played = {
            (one.uploads[0].number, other.uploads[1].number): replace(
                meeting, regret=random.uniform(1, 9), regret_ci95=None
            )
            for one, other in itertools.permutations(settled, 2)
        }
        folder.save_meetings(played, [])
        # A contest that has run for a while has its whole history of ranks to send.
        aliases = [student.alias for student in students]
        history = [
            (float(moment), dict(zip(random.sample(aliases, len(aliases)), itertools.count(1))))
            for moment in range(40)
        ]
        keys = [f"{kind}{side}" for kind in ("", "class ") for side in ("learners", "adversaries")]
        folder.save_note("history", dict.fromkeys(keys, history))


async def measure(served: Served, sources: list[str]) -> tuple[list[float], dict[str, list[float]]]:
    """The seconds until each source's feedback, and those of each page's answers meanwhile."""
    tokens = [row["token"] for row in served.links.values()]
    answers = defaultdict(list)

    async def probe(page: str, token: str) -> None:
        tab, start = Tab(served.port, token), time.perf_counter()
        await tab.get(page)
        answers[page].append(time.perf_counter() - start)
        tab.streams[1].close()

    async def visit() -> None:
        """Each request leaves on time, however slow the last one was."""
        pages = ("/student", "/api/student", "/api/leaderboard", "/api/instructor")
        async with asyncio.TaskGroup() as probes:
            for page in itertools.cycle(pages):
                token = served.instructor if page == pages[-1] else random.choice(tokens)
                probes.create_task(probe(page, token))
                await asyncio.sleep(1 / PROBES)

    waits = []
    async with asyncio.TaskGroup() as group:
        tasks = [
            group.create_task(Tab(served.port, token).follow(path, pause))
            for token in tokens
            for path, pause in [("/api/student", 0.3), ("/api/leaderboard", 2.0)]
        ]
        await asyncio.sleep(3)
        tasks.append(group.create_task(visit()))
        for token, source in zip(tokens, sources, strict=False):
            start = time.perf_counter()
            verdict = await asyncio.to_thread(served.judged, token, source)
            assert verdict["status"] == "ok", verdict
            waits.append(time.perf_counter() - start)
        for task in tasks:
            task.cancel()
    return waits, answers


def graded_alone(home: Path, source: str, game: str) -> float:
    """The seconds that `arena grade` takes for the same learner, on the idle machine."""
    (home / "alone").mkdir()
    (home / "alone" / "mine.py").write_text(source, "utf-8")
    command = [sys.executable, "-m", "arena", "grade", "alone", "--into", "out", "--game", game]
    start = time.perf_counter()
    subprocess.run(command, cwd=home, check=True, capture_output=True)
    return time.perf_counter() - start


def edited(source: str) -> str:
    """Return a handout with one more attribute, since an unchanged one plays no match."""
    return source.replace("    game = ", "    edited = True\n    game = ", 1)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--students", type=int, default=200)
    parser.add_argument("--learners", type=int, default=3, help="how many new ones to time")
    parser.add_argument("--game", default="experts", choices=["experts", "binary"])
    options = parser.parse_args()
    random.seed(0)
    names = [f"Student {number}" for number in range(options.students)]
    hedge = edited(copy_of("hedge", options.game, "learner").source)
    with tempfile.TemporaryDirectory() as home:
        with serving(home, names, "--game", options.game, rubric=None) as served:
            fill(served, names, [hedge, edited(starter(options.game, "adversary").decode())])
            server = psutil.Process(served.start().process.pid)
            fresh = [f"{hedge}# {number}\n" for number in range(options.learners)]
            start, before = time.perf_counter(), sum(server.cpu_times()[:2])
            waits, answers = asyncio.run(measure(served, fresh))
            load = (sum(server.cpu_times()[:2]) - before) / (time.perf_counter() - start)
            memory = server.memory_info().rss / 1e6
            left = served.get("instructor", "instructor")["meetings_left"]
        alone = graded_alone(Path(home), hedge, options.game)

    print(f"{options.students} students in {options.game}; {left:,} meetings were still to play.")
    print(f"The server's own process took {load:.0%} of a core, and {memory:.0f} MB.")
    print(f"Feedback came after {', '.join(f'{wait:.1f}' for wait in waits)} s.")
    print(f"The slowest is {max(waits) / alone:.1f} times `arena grade` alone ({alone:.1f} s).")
    print(f"{'page':18}{'answers':>8}{'median':>10}{'95%':>10}{'slowest':>10}")
    slow = []
    for page, times in answers.items():
        slow.append(statistics.quantiles(times, n=20, method="inclusive")[-1])
        figures = (statistics.median(times), slow[-1], max(times))
        print(f"{page:18}{len(times):8}" + "".join(f"{1000 * each:7.0f} ms" for each in figures))
    return int(max(waits) > FEEDBACK or max(slow) > ANSWER)


if __name__ == "__main__":
    sys.exit(main())
