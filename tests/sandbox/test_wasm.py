"""The WebAssembly sandbox. Its guards are tried on files and loopback listeners of the test's."""

import json
import socket
from dataclasses import replace

import numpy as np
import pytest
from command import arena
from coursework import save
from misbehaving import learner
from plugin_matches import RULES, forfeit_of, made, odds_of, play

from arena.referee.factories import Batch
from arena.sandbox import supervision
from arena.sandbox.limits import Limits
from arena.sandbox.wasm.process import start_deno
from arena.sandbox.wasm.snapshot import snapshot_folder

pytestmark = pytest.mark.needs("wasm")

NATIVE, WASM = Limits(sandbox="native"), Limits(sandbox="wasm")


@pytest.fixture
def targets(tmp_path):
    """A classmate's file and a listener, both of which must be untouched afterwards."""
    (file := tmp_path / "classmate.mjs").write_text("export default 'secret'")
    with socket.create_server(("127.0.0.1", 0)) as listener:
        yield file, listener.getsockname()[1]
        listener.setblocking(False)
        with pytest.raises(BlockingIOError):
            listener.accept()
    assert file.read_text() == "export default 'secret'"
    assert not list(tmp_path.glob("*.new"))


ATTEMPTS = """
import js, os, pyodide_js, socket, subprocess, sys, threading
from pyodide.code import run_js
attempts = {{
    "read": lambda: open({file!r}).read(),
    "list": lambda: os.listdir(os.path.dirname({file!r})),
    "write": lambda: open({file!r} + ".new", "w"),
    "remove": lambda: os.remove({file!r}),
    "mount": lambda: pyodide_js.mountNodeFS("/host", os.path.dirname({file!r})),
    "connect": lambda: socket.create_connection(("127.0.0.1", {port}), 1).send(b"x"),
    "process": lambda: subprocess.run(["echo"]),
    "thread": lambda: threading.Thread(target=print).start(),
    "environment": lambda: os.environ["ARENA_TEST_SECRET"],
    "Deno": lambda: js.Deno,
    "eval": lambda: run_js("import({url!r})"),
    "Function": lambda: pyodide_js.runPython.constructor("return import({url!r})")(),
    "control": lambda: open(os.devnull),
}}
for name, attempt in attempts.items():
    try:
        attempt()
        print(name)
    except Exception:
        pass
"""


def test_a_plugin_reaches_nothing_outside(targets, monkeypatch):
    monkeypatch.setenv("ARENA_TEST_SECRET", "secret")
    file, port = targets
    top = ATTEMPTS.format(file=str(file), url=file.as_uri(), port=port)
    player_spec = made(learner(top=top), WASM)
    assert (player_spec.failure, player_spec.output) == (None, "control\n")


ESCAPED = """
import { removeGlobals, revokePermissions } from %s;
const [deno, fetchPage, file, url, port] = [Deno, fetch, ...%s];
const attempts = {
  read: () => deno.readTextFileSync(file),
  runtime: () => deno.readFileSync("snapshot.bin"),
  import: () => import(url),
  nested: () => import(`data:text/javascript,import ${JSON.stringify(url)}`),
  node: async () => (await import(["node", "fs"].join(":"))).readFileSync(file),
  write: () => deno.writeTextFileSync(`${file}.new`, ""),
  connect: () => deno.connect({ hostname: "127.0.0.1", port }),
  fetch: () => fetchPage(`http://127.0.0.1:${port}/`),
  listen: () => deno.listen({ hostname: "127.0.0.1", port: 0 }),
  run: () => new deno.Command(deno.execPath(), { args: ["-V"] }).outputSync(),
  environment: () => deno.env.get("PATH"),
};
revokePermissions(deno);
const outcomes = {};
for (const [name, attempt] of Object.entries(attempts)) {
  outcomes[name] = await Promise.try(attempt).then(() => "allowed", (error) => error.message);
}
removeGlobals();
const left = ["Deno", "process", "Worker", "caches", "localStorage"].filter((n) => n in globalThis);
console.log(JSON.stringify({ outcomes, left }));
"""


def test_javascript_that_held_deno_itself_would_still_have_no_permission(targets, tmp_path):
    file, port = targets
    lock = (snapshot_folder() / "lock.mjs").as_uri()
    script = tmp_path / "escaped.mjs"
    script.write_text(ESCAPED % (json.dumps(lock), json.dumps([str(file), file.as_uri(), port])))
    said = json.loads(start_deno(script, 256).communicate()[0])
    assert said["left"] == []
    assert {name: said for name, said in said["outcomes"].items() if "Requires" not in said} == {}


def test_it_plays_as_a_native_child_does():
    top = "import random, numpy as np, matplotlib.pyplot as plt, arena_strategies.binary.coin"
    top += "; plt.rcParams['font.size'] = 9; plt.close()"
    body = "return (np.bincount(x)[1] + self.rng.random() + random.random() + np.random.rand()) / 4"
    player_spec = made(learner(body, top=top), WASM)
    there, here = (play(player_spec, "contrarian", limits) for limits in (WASM, NATIVE))
    assert np.allclose(there.expected_loss, here.expected_loss, rtol=1e-12)


def test_nothing_is_left_from_one_match_for_the_next():
    body = "seen = hasattr(js, 'mark')\njs.mark = 1\nreturn seen"
    player_spec = made(learner(body, top="import js"), WASM)
    assert [odds_of(player_spec, WASM), odds_of(player_spec, WASM)] == [0, 0]


@pytest.mark.parametrize(
    ("top", "status", "words"),
    [
        ("while True: pass", "timeout", "line 1: still running after 0.1 s"),
        ("hoard = [bytearray(1 << 20) for _ in range(400)]", "memory", "line 1: it needed more"),
        ("from scipy.special import expit; expit(0)", "load-error", "--sandbox native"),
    ],
)
def test_a_failure_names_its_line_and_cause(top, status, words):
    limits = replace(WASM, seconds=0.1 if status == "timeout" else 60, megabytes=256)
    failure = forfeit_of(made(learner(top=top), limits))
    assert failure.status == status
    assert words in str(failure)


def test_a_pass_stays_a_pass_although_webassembly_is_slower():
    player_spec = made(learner("for i in range(2_000_000): i * i % 7\nreturn 1"), NATIVE)
    with player_spec.open(NATIVE) as factory:
        factory.player(Batch(RULES, 1), 0).predict(np.array([[0, 1]]))
        needed = factory.seconds_used()
    assert odds_of(player_spec, replace(WASM, seconds=needed + 0.01)) == 1


def test_a_class_is_confined_in_webassembly_where_native_guards_are_missing(tmp_path, monkeypatch):
    monkeypatch.setattr(supervision, "CAN_FORK", False)
    save(tmp_path, {"ada.py": learner("return 1")})
    done = arena("tournament -a alternating --rounds 4 --repeat 1 --json -l", tmp_path)
    [match] = done.json["divisions"][0]["matches"]
    assert (match["status"], len(match["guards"])) == ("ok", 7)
