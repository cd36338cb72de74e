"""The lecture in real Chromium: three phones, the projector and the lecturer's page."""

from contextlib import ExitStack
from pathlib import Path

import pytest
from lecturing import lecturing
from selenium.webdriver import ActionChains, Keys
from visitor import DESKTOP, PHONE, PROJECTOR, Visitor, chromium

pytestmark = pytest.mark.needs("chromium")
NAMES = "王小明 🐉", "<img src=x onerror=alert(1)>", "W" * 30
AXE = Path(__file__).parents[3] / "node_modules" / "axe-core" / "axe.min.js"
LOSE = """
    const [what, real] = [arguments[0], window.realFetch ??= fetch];
    window.lost = 0;
    window.fetch = async (path, request) => {
        if (!what || !path.endsWith('move')) return real(path, request);
        if (what === 'answers') await real(path, request);
        lost += 1;
        throw new TypeError('Failed to fetch');
    };
"""
"""From now on the network loses the `requests` of presses, their `answers`, or nothing."""


class Tab(Visitor):
    """A window of a browser. Phones need a browser each, since each keeps its token there."""

    def __init__(self, browser, size, url):
        browser.switch_to.new_window("window")
        super().__init__(browser, None)
        self.handle = browser.current_window_handle
        self.use(size)
        browser.get(url)

    def __enter__(self):
        self.browser.switch_to.window(self.handle)
        return self

    def __exit__(self, *_):
        pass

    def says(self, text, selector="main"):
        self.wait(lambda: text in self.text(selector))

    def answer(self, text):
        field = self.see("form input")
        field.clear()
        # ChromeDriver cannot type an emoji.
        self.run("arguments[0].value = arguments[1]", field, text)
        field.send_keys(Keys.ENTER)

    def play(self, label, round):
        self.says(f"Round {round} of")
        self.click(f'.game:not([data-pressed]) button[data-action="{label}"]')

    def labels(self):
        return self.text(".grid tr:nth-child(2) .cell").split()

    def check(self, scrolls=False):
        """The page fits its screen. Where `npm ci` has been run, axe-core looks it over too."""
        width, height = self.run(
            "const {scrollWidth, scrollHeight} = document.documentElement;"
            "return [scrollWidth - innerWidth, scrollHeight - innerHeight]"
        )
        assert width <= 0
        assert scrolls or height <= 0
        if AXE.exists():
            if not self.run("return Boolean(window.axe)"):
                self.run(AXE.read_text("utf-8"))
            faults = self.browser.execute_async_script(
                """axe.run({preload: false, resultTypes: ['violations']}).then(({violations}) =>
                    arguments[0](violations.flatMap(v => v.nodes.map(n => v.id + n.html))))"""
            )
            assert faults == []


@pytest.fixture(scope="module")
def browsers():
    with ExitStack() as stack:
        yield [stack.enter_context(chromium()) for _ in NAMES]


@pytest.fixture(scope="module")
def room(browsers, tmp_path_factory):
    """The first student types the code, and the others scan it."""
    with lecturing(tmp_path_factory.mktemp("lecture") / "talk.arena") as lecturer:
        lecturer_page = Tab(browsers[0], DESKTOP, f"{lecturer.url}/desk#{lecturer.token}")
        wall = Tab(browsers[0], PROJECTOR, lecturer_page.see("a").get_property("href"))
        code = wall.see(".code b").text
        phones = [Tab(browsers[0], PHONE, lecturer.url)]
        phones[0].answer("wrong")
        phones[0].says("not the code")
        phones[0].answer(code.lower())
        phones += [Tab(browser, PHONE, f"{lecturer.url}/#{code}") for browser in browsers[1:]]
        for phone, name in zip(phones, NAMES, strict=True):
            phone.says("Choose a nickname")
            if name != NAMES[0]:
                phone.answer(NAMES[0])
                phone.says("has that nickname already")
            phone.answer(name)
            phone.says("You are in")
        yield lecturer, lecturer_page, wall, phones


def test_the_lecturer_steps_three_phones_through_the_lecture(room):
    lecturer, lecturer_page, wall, phones = room
    lecturer.order(step=0)
    with wall:
        wall.says(NAMES[2], ".names")
        assert wall.text(".names li").split("\n") == [*reversed(NAMES)]
        assert not wall.find(".names img")
        assert lecturer.token not in wall.browser.current_url
        wall.check()
    for act, mark in enumerate(("a fair coin", "T/2", "its bound"), start=1):
        with lecturer_page:
            lecturer_page.says(("Welcome", "Act 1: the", "Act 2: the")[act - 1], "[aria-current]")
            ActionChains(lecturer_page.browser).double_click(
                lecturer_page.see(".onward .primary")
            ).perform()
        for phone in phones:
            with phone:
                phone.says(f"Act {act}:")
                phone.play(act % 2, 1)
                phone.says("Round 2 of")
                assert bool(phone.text(".face").strip()) == (act == 2)
                assert bool(phone.find(".dial")) == (act == 3)
        with wall:
            wall.wait(lambda: len(wall.find(".plot .dot")) == 3)
            assert wall.text(".plot .name") == mark
            assert {*wall.text("tbody th").split("\n")} == {*NAMES}
            wall.check()
            wall.type(Keys.PAGE_DOWN)
        with phones[2] as phone:
            phone.says(f"Act {act}: the result")
            assert "of 3" in phone.text("h2")
    with wall:
        wall.says("Act 3: the result")
        wall.type(Keys.RIGHT)
        wall.says("best adversaries")
        assert {*wall.text("tbody th").split("\n")} == {*NAMES}
        wall.check()
    with lecturer_page:
        lecturer_page.check(scrolls=True)
    with phones[2] as phone:
        phone.says("points")
        phone.check()
        sizes = phone.run("return performance.getEntries().map(e => e.decodedBodySize ?? 0)")
        assert 30_000 < sum(sizes) < 200_000


def test_a_press_outlasts_a_bad_network_and_a_reload_and_counts_once(room):
    lecturer, _, _, phones = room
    lecturer.order(step=5)
    with phones[1] as phone:
        phone.says("Act 3: Coin hidden")
        phone.check()
        before = phone.labels()
        for round, (lost, label) in enumerate((("answers", 1), ("requests", 0)), len(before) + 1):
            phone.run(LOSE, lost)
            phone.play(label, round)
            phone.click(f'button[data-action="{label}"]')
            phone.wait(lambda: phone.run("return lost") >= 2)
            phone.says("No connection", "#trouble")
            if lost == "answers":
                phone.run(LOSE, "")
            else:
                phone.browser.refresh()
            phone.says(f"Round {round + 1} of")
        assert phone.labels() == [*before, "1", "0"]
        assert phone.text("#trouble") == ""


def test_a_phone_that_slept_wakes_in_the_present_act(room):
    lecturer, _, _, phones = room
    lecturer.order(step=0)
    with phones[2] as phone:
        phone.says("You are in")
        phone.browser.execute_cdp_cmd("Page.setWebLifecycleState", {"state": "frozen"})
        for step in (1, 2, 3):
            lecturer.order(step=step)
        phone.browser.execute_cdp_cmd("Page.setWebLifecycleState", {"state": "active"})
        phone.says("Act 2: Card face up")


def test_a_removed_name_leaves_the_wall_and_its_owner_is_asked_for_another(room):
    lecturer, lecturer_page, wall, phones = room
    lecturer.order(step=0)
    with lecturer_page:
        lecturer_page.see("input").send_keys("<IMG")
        lecturer_page.wait(lambda: lecturer_page.text(".names bdi") == NAMES[1])
        lecturer_page.click(".names button")
    with wall:
        wall.wait(lambda: wall.text(".names li").split("\n") == [NAMES[2], NAMES[0]])
    with phones[1] as phone:
        phone.says("The lecturer removed your nickname")
        phone.check()
        phone.answer("Polite")
        phone.says("You are in")


def test_the_projector_without_the_link_asks_for_it(room, browsers):
    lecturer, *_ = room
    stranger = Tab(browsers[2], DESKTOP, f"{lecturer.url}/projector")
    stranger.says("needs the private link", "#trouble")
    assert lecturer.code not in stranger.text("body")


def test_an_old_link_does_not_break_a_working_projector(room, browsers):
    lecturer, _, wall, _ = room
    lecturer.order(step=0)
    old = "t" + "0" * 32
    Tab(browsers[0], DESKTOP, f"{lecturer.url}/desk#{old}").says("The lecturer's desk")
    with wall:
        wall.browser.refresh()
        wall.says(lecturer.code)
    Tab(browsers[2], DESKTOP, f"{lecturer.url}/desk#{old}").says("private link", "#trouble")


def test_open_pages_carry_on_when_the_server_is_killed_in_act_2(browsers, tmp_path):
    with lecturing(cwd=tmp_path) as lecturer:
        lecturer_page = Tab(browsers[0], DESKTOP, f"{lecturer.url}/desk#{lecturer.token}")
        wall = Tab(browsers[0], PROJECTOR, lecturer_page.see("a").get_property("href"))
        phone = Tab(browsers[1], (320, 568), f"{lecturer.url}/#{lecturer.code}")
        phone.says("Choose a nickname")
        phone.answer("Ada")
        phone.says("You are in")
        lecturer.order(step=3)
        for round, label in enumerate((1, 0, 1), start=1):
            phone.play(label, round)
        phone.says("Round 4 of")
    phone.play(1, 4)
    phone.says("No connection", "#trouble")
    with lecturing(cwd=tmp_path) as again:
        assert (again.url, again.token, again.code) == (lecturer.url, lecturer.token, lecturer.code)
        phone.says("Round 5 of")
        assert phone.labels() == ["1", "0", "1", "1"]
        phone.check(scrolls=True)
        with wall:
            wall.type(Keys.RIGHT)
            wall.says("Act 2: the result")
            assert wall.text("tbody th") == "Ada"
        with lecturer_page:
            lecturer_page.click("""[data-order='{"end":true}']""")
            lecturer_page.browser.switch_to.alert.accept()
            lecturer_page.says("The lecture has ended")
        phone.says("Place 1 of 1")


def test_no_script_failed_and_nothing_was_refused_by_the_security_policy(room, browsers):
    entries = [entry for browser in browsers for entry in browser.get_log("browser")]
    assert [entry for entry in entries if entry["source"] != "network"] == []
