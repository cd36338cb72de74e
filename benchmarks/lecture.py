"""A whole lecture on loopback: phones that each move once a second, through all three acts.

    python benchmarks/lecture.py [--phones N] [--rounds N]

The projector and the lecturer's page follow along, and the games are being saved. A wait is
counted from the
moment at which the press was due, so a server that falls behind cannot hide it. One press in
twenty is sent twice. At the end every move is looked for in the results file. The peer is the same
web server answering the same presses with a fixed page of the same size.

It exits with 1 if a move is lost, or if fewer than 95% are answered within 200 ms.
"""

import argparse
import asyncio
import multiprocessing
import random
import re
import signal
import sys
import time
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory
from typing import Any
from urllib.parse import urlsplit

import msgspec
import psutil
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from arena.results.store import read_played
from arena.web.lecture.acts import ACTS, LectureAct
from arena.web.lecture.audience import STEPS, LectureStep
from arena.web.server.app import application
from arena.web.server.listening import Listener, listen, serve
from arena.web.server.messages import reply

sys.path.insert(0, str(Path(__file__).parents[1] / "tests" / "support"))

from lecturing import Lecturer, lecturing

TARGET, SHARE = 0.2, 0.95


class Wire:
    """One kept connection. A full client would take more of the two cores than the server does."""

    def __init__(self, url: str, token: str = "") -> None:
        self.port, self.token = urlsplit(url).port, token
        self.streams: tuple[asyncio.StreamReader, asyncio.StreamWriter] | None = None

    async def ask(self, path: str, body: object = None) -> bytes:
        self.streams = self.streams or await asyncio.open_connection("127.0.0.1", self.port)
        reader, writer = self.streams
        sent = b"" if body is None else msgspec.json.encode(body)
        writer.write(
            f"{'POST' if sent else 'GET'} /api/{path} HTTP/1.1\r\nHost: lecture\r\n"
            f"Authorization: Bearer {self.token}\r\nContent-Length: {len(sent)}\r\n\r\n".encode()
            + sent
        )
        head = await reader.readuntil(b"\r\n\r\n")
        length = re.search(rb"content-length: (\d+)", head)
        if not (length and head.startswith(b"HTTP/1.1 200")):
            raise RuntimeError(f"{path} was answered with {head.decode()}")
        return await reader.readexactly(int(length[1]))

    async def follow(self, path: str, pause: float, heard: asyncio.Event) -> None:
        version = ""
        while True:
            version = msgspec.json.decode(await self.ask(f"{path}?after={version}"))["version"]
            heard.set()
            await asyncio.sleep(pause)


class SimulatedPhone:
    def __init__(self, url: str, number: int) -> None:
        self.wire, self.name, self.rng = Wire(url), f"学生 {number}", random.Random(number)
        self.heard = asyncio.Event()
        self.labels: dict[str, list[int]] = {}
        self.page = b""

    async def join(self, code: str) -> None:
        self.wire.token = msgspec.json.decode(await self.wire.ask("join", {"code": code}))["token"]
        await self.wire.ask("name", {"name": self.name})

    async def play(self, act: LectureAct, rounds: int) -> list[float]:
        start, waits = time.perf_counter() + self.rng.random(), []
        labels = self.labels[act.key] = [self.rng.randrange(2) for _ in range(rounds)]
        for second, label in enumerate(labels):
            await asyncio.sleep(start + second - time.perf_counter())
            press = {"act": act.key, "round": second + 1, "label": label}
            self.page = max(self.page, await self.wire.ask("move", press), key=len)
            waits.append(time.perf_counter() - start - second)
            if self.rng.random() < 0.05:
                await self.wire.ask("move", press)
        return waits


async def play_act(phones: list[SimulatedPhone], act: LectureAct, most: int) -> list[float]:
    games = await asyncio.gather(*(phone.play(act, min(most, act.rounds)) for phone in phones))
    return [wait for waits in games for wait in waits]


async def hold_lecture(lecturer: Lecturer, phones: list[SimulatedPhone], most: int) -> list[float]:
    url, server = lecturer.url, psutil.Process(lecturer.process.pid)
    start = time.perf_counter()
    await asyncio.gather(*(phone.join(lecturer.code) for phone in phones))
    print(f"{len(phones)} phones join at once: {time.perf_counter() - start:.2f} s")
    follows = [Wire(url, p.wire.token).follow("phone", 0.2, p.heard) for p in phones]
    for page in ("projector", "desk"):
        follows.append(Wire(url, lecturer.token).follow(page, 0.4, asyncio.Event()))
    following = [asyncio.create_task(each) for each in follows]
    orders, waits, steps = Wire(url, lecturer.token), [], []

    async def go_to(step: LectureStep) -> None:
        await asyncio.sleep(1)
        for phone in phones:
            phone.heard.clear()
        start = time.perf_counter()
        await orders.ask("order", {"step": STEPS.index(step)})
        await asyncio.wait_for(asyncio.gather(*(phone.heard.wait() for phone in phones)), 60)
        steps.append(time.perf_counter() - start)

    for step in STEPS[1:]:
        await go_to(step)
        if step.act and step.playing:
            before = sum(server.cpu_times()[:2])
            waits += (own := await play_act(phones, step.act, most))
            cost = 1000 * (sum(server.cpu_times()[:2]) - before) / len(own)
            print(f"{step.title}: {describe(own)}; server CPU {cost:.2f} ms a move")
    assert not any(task.done() for task in following), "a page stopped following"
    print(f"A step reaches the last phone within {max(steps):.2f} s")
    print(f"The server's memory: {server.memory_info().rss / 1e6:.0f} MB")
    return waits


def serve_fixed_page(listener: Listener, page: bytes) -> None:
    async def move(request: Request) -> Response:
        await request.body()
        return reply(page)

    routes = [Route("/api/move", move, methods=["POST"])]
    serve(application("lecture", listener.url, routes), listener)


def peer_waits(count: int, most: int, page: bytes) -> list[float]:
    listener = listen("127.0.0.1", 0)
    peer = multiprocessing.Process(target=serve_fixed_page, args=(listener, page))
    peer.start()

    async def press() -> list[float]:
        phones = [SimulatedPhone(listener.url, number) for number in range(count)]
        await asyncio.gather(*(phone.wire.ask("move", {}) for phone in phones))
        return await play_act(phones, ACTS[-1], most)

    try:
        return asyncio.run(press())
    finally:
        peer.kill()


def wrong_games(path: Path, phones: list[SimulatedPhone]) -> int:
    def saved(phone: SimulatedPhone, act: str) -> Any:
        return read_played(path, adversary=phone.name, division=act).replays[0].labels.tolist()

    return sum(saved(p, act) != labels for p in phones for act, labels in p.labels.items())


def describe(waits: list[float]) -> str:
    figures = (1000 * each for each in (median(waits), slow(waits), max(waits)))
    return "median {:.1f} ms, 95th percentile {:.1f} ms, longest {:.0f} ms".format(*figures)


def slow(waits: list[float]) -> float:
    return quantiles(waits, n=20, method="inclusive")[-1]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--phones", type=int, default=300)
    parser.add_argument("--rounds", type=int, default=50, help="at most so many in each act")
    arguments = parser.parse_args()
    with TemporaryDirectory() as scratch:
        path = Path(scratch, "talk.arena")
        with lecturing(path) as lecturer:
            phones = [SimulatedPhone(lecturer.url, number) for number in range(arguments.phones)]
            waits = asyncio.run(hold_lecture(lecturer, phones, arguments.rounds))
            lecturer.process.send_signal(signal.SIGINT)
            lecturer.process.wait(60)
        wrong = wrong_games(path, phones)
    peer = peer_waits(len(phones), arguments.rounds, max((p.page for p in phones), key=len))
    prompt = sum(wait <= TARGET for wait in waits) / len(waits)
    print(f"All {len(waits):,} moves: {describe(waits)}; {prompt:.2%} within 200 ms")
    print(f"A fixed page: {describe(peer)}")
    print(f"Median wait: {median(waits) / median(peer):.1f} times the fixed page's")
    print(f"Saved games that differ from what was pressed: {wrong} of {len(ACTS) * len(phones)}")
    sys.exit(bool(wrong) or prompt < SHARE)


if __name__ == "__main__":
    main()
