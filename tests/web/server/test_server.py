"""What the contest's server and the lecture's share."""

import asyncio
import socket
from types import SimpleNamespace

import httpx
import pytest
from starlette.routing import Route

from arena.rules.errors import UsageError
from arena.web.server import command, listening, rates
from arena.web.server.app import application
from arena.web.server.changes import Changes, release_all
from arena.web.server.listening import listen
from arena.web.server.messages import Refusal, read_json, reply
from arena.web.server.rates import RateLimit
from arena.web.server.tokens import Keyring, new_token


def visit(routes, steps):
    async def visiting():
        app = application("server", "https://example.edu", routes)
        transport = httpx.ASGITransport(app)
        async with httpx.AsyncClient(transport=transport, base_url="http://test") as client:
            await steps(client, app)

    asyncio.run(visiting())


def test_it_listens_where_it_is_told_and_says_when_the_port_is_taken():
    listener = listen("127.0.0.1", 0)
    with listener.socket:
        port = listener.socket.getsockname()[1]
        assert listener.link("student", "t1") == f"http://127.0.0.1:{port}/student#t1"
        assert "--host" in listener.caution
        assert listener.socket.getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY)
        with pytest.raises(UsageError, match=f"port {port} is in use; choose another with --port"):
            listen("127.0.0.1", port)


@pytest.mark.parametrize(
    ("dual", "own", "shown"),
    [
        (True, ["2001:db8::7", "192.0.2.7"], "192.0.2.7"),
        (False, ["192.0.2.7", "fe80::1%eth0", "2001:db8::7"], "[2001:db8::7]"),
        (True, ["127.0.0.1", "2001:db8::7"], "[2001:db8::7]"),
        (False, ["192.0.2.7"], "[::1]"),
    ],
)
def test_with_all_of_ipv6_the_links_name_an_address_that_is_listened_on(
    monkeypatch, dual, own, shown
):
    """No socket is opened, since a test stays on loopback."""

    def create_server(address, family, backlog, dualstack_ipv6):
        assert (family, dualstack_ipv6) == (socket.AF_INET6, dual)
        return SimpleNamespace(getsockname=lambda: address, setsockopt=lambda *_: None)

    families = {True: socket.AF_INET6, False: socket.AF_INET}
    addresses = [SimpleNamespace(address=each, family=families[":" in each]) for each in own]
    monkeypatch.setattr(socket, "create_server", create_server)
    monkeypatch.setattr(socket, "has_dualstack_ipv6", lambda: dual)
    monkeypatch.setattr(listening.psutil, "net_if_addrs", lambda: {"eth0": addresses})
    monkeypatch.setattr(
        listening.psutil, "net_if_stats", lambda: {"eth0": SimpleNamespace(isup=True)}
    )
    assert listen("::", 8000).url == f"http://{shown}:8000"


def test_the_public_url_is_the_one_in_links():
    listener = listen("127.0.0.1", 0, "https://example.edu/arena/")
    with listener.socket:
        assert listener.link("student", "t1") == "https://example.edu/arena/student#t1"
        assert listener.caution is None


@pytest.mark.parametrize("url", ["example.edu", "ftp://a", "http://", "http://a/#b", "http://a:x"])
def test_a_public_url_that_would_make_broken_links_is_refused(url):
    with pytest.raises(UsageError, match="such as https://"):
        listen("127.0.0.1", 0, url)


def test_a_missing_extra_is_named_with_the_way_to_install_it(monkeypatch):
    command.require_extra()
    monkeypatch.setattr(command, "EXTRA", ("starlette", "not_installed"))
    with pytest.raises(UsageError, match=r'pip install "\.\[serve\]"'):
        command.require_extra()


def test_a_token_names_its_owner_until_it_is_removed():
    keyring, token = Keyring(), new_token()
    keyring.add(token, "ada")

    async def whose(request):
        return reply(keyring.owner(request))

    async def steps(client, app):
        async def ask(header):
            return await client.get("/whose", headers={"Authorization": header})

        assert (await ask(f"Bearer {token}")).json() == "ada"
        for wrong in (f"Bearer {token[:-1]}", f"Basic {token}", "Bearer", "Bearer é".encode()):
            assert (await ask(wrong)).status_code == 401
        assert (await client.get(f"/whose?token={token}")).status_code == 401
        keyring.remove(token)
        assert "does not work" in (await ask(f"Bearer {token}")).json()["error"]

    visit([Route("/whose", whose)], steps)


def test_a_rate_limit_allows_a_burst_and_then_the_rate_for_each_key():
    now = 0.0
    limit = RateLimit(per_second=2, burst=3, clock=lambda: now)
    for _ in range(3):
        limit.spend("ada")
    with pytest.raises(Refusal) as refused:
        limit.spend("ada")
    assert (refused.value.status_code, refused.value.headers) == (429, {"Retry-After": "1"})
    limit.spend("bo")
    now = 0.5
    limit.spend("ada")
    with pytest.raises(Refusal):
        limit.spend("ada")


def test_a_rate_limit_remembers_a_bounded_number_of_keys(monkeypatch):
    monkeypatch.setattr(rates, "MOST_KEYS", 10)
    limit = RateLimit(per_second=1, burst=1, clock=lambda: 0.0)
    for key in range(100):
        limit.spend(key)
    assert [*limit._rested] == [*range(90, 100)]


@pytest.mark.parametrize(
    ("host", "key"),
    [
        ("192.0.2.7", "192.0.2.7"),
        ("::ffff:192.0.2.7", "192.0.2.7"),
        ("2001:db8::1:2", "2001:db8::/64"),
        ("made up", ""),
    ],
)
def test_a_client_is_known_by_its_network(host, key):
    assert rates.network_of(SimpleNamespace(client=SimpleNamespace(host=host))) == key


def test_a_body_past_the_limit_is_refused_without_being_read_to_its_end():
    sent = []

    async def total(request):
        return reply(sum(await read_json(request, list[int], most=20)))

    async def endless():
        while True:
            sent.append(8)
            yield b"1" * 8

    async def steps(client, app):
        assert (await client.post("/", json=[1, 2])).json() == 3
        assert (await client.post("/", json=["a"])).status_code == 400
        assert (await client.post("/", json=[1] * 20)).status_code == 413
        assert (await client.post("/", content=endless())).status_code == 413
        assert sum(sent) == 24

    visit([Route("/", total, methods=["POST"])], steps)


def test_a_page_waits_only_while_it_has_the_present_version():
    changes = Changes()

    async def state(request):
        await changes.wait(request)
        return reply(changes.version)

    async def steps(client, app):
        for wake in (changes.announce, lambda: release_all(app)):
            version = (await client.get("/state?after=old")).json()
            waiting = asyncio.create_task(client.get(f"/state?after={version}"))
            assert not (await asyncio.wait([waiting], timeout=0.05))[0]
            wake()
            assert (await asyncio.wait_for(waiting, 5)).json() == changes.version
        assert not app.state.waiting

    visit([Route("/state", state)], steps)


def test_every_answer_has_the_headers_and_only_the_pages_files_are_served():
    async def steps(client, app):
        found = [
            "/assets/dom.js",
            "/assets/server/server.js",
            "/qr.svg",
            "/pictures/learner.glad.svg",
        ]
        missing = ["/assets/%2e%2e/theme.toml", "/assets/site/main.js", "/pictures/none.svg"]
        for path in found + missing:
            answer = await client.get(path)
            assert answer.status_code == (200 if path in found else 404), path
            assert answer.headers["referrer-policy"] == "no-referrer"
            assert "script-src 'self';" in answer.headers["content-security-policy"]
        first = await client.get("/assets/dom.js")
        assert first.headers["content-type"].startswith("text/javascript")
        again = await client.get("/assets/dom.js", headers={"If-None-Match": first.headers["etag"]})
        assert again.status_code == 304

    visit([], steps)
