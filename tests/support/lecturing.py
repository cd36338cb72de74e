"""A real `arena lecture` on loopback, and its callers, for the tests and the benchmark."""

import re
import subprocess
import sys
from contextlib import contextmanager

import httpx


class Lecturer:
    """Whoever started the server, and so has read its link and its code."""

    def __init__(self, process):
        self.process = process
        printed = "".join(process.stdout.readline() for _ in range(3))
        found = re.search(r"(http://\S+)/desk#(\w+)\n.* code (\w+)\.", printed)
        assert found, printed + process.stderr.read()
        self.url, self.token, self.code = found.groups()
        self.client = httpx.Client(base_url=self.url, timeout=60, trust_env=False)

    def call(self, path, token, body=None):
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        return self.client.request(
            "GET" if body is None else "POST", f"/api/{path}", json=body, headers=headers
        )

    def order(self, **body):
        self.call("order", self.token, body).raise_for_status()

    def see(self, page):
        return self.call(page, self.token).raise_for_status().json()

    def seat(self, name):
        token = self.call("join", None, {"code": self.code}).raise_for_status().json()["token"]
        self.call("name", token, {"name": name}).raise_for_status()
        return BarePhone(self, token)


class BarePhone:
    """A phone without a browser."""

    def __init__(self, lecturer, token):
        self.call = lambda path, body=None: lecturer.call(path, token, body)
        self.token = token

    def page(self):
        return self.call("phone").raise_for_status().json()

    def play(self, labels):
        page = self.page()
        for label in labels:
            page = self.call("move", page["turn"] | {"label": label}).raise_for_status().json()
        return page


@contextmanager
def lecturing(out=None, *options, cwd=None):
    """The server is killed at the end."""
    command = [sys.executable, "-m", "arena", "lecture", "--port", "0", *options]
    command += ["--out", out] if out else []
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "encoding": "utf-8"}
    with subprocess.Popen(command, cwd=cwd, **pipes) as process:
        try:
            lecturer = Lecturer(process)
            with lecturer.client:
                yield lecturer
        finally:
            process.kill()
