"""The report's page, as text and in a real browser."""

import os
import shutil

import pytest
from msgspec.structs import replace
from reports import AWKWARD, SECRET, awkward_class, crashed, finished, results_of, round_robin

from arena.report.html import leaderboard_tables, match_table, page, write_page
from arena.report.lesson import lesson
from arena.rules.registry import GAMES
from arena.tournament.presets import load_tournament
from arena.tournament.run import RunOptions, run

QUIET = (
    "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking "
    "--disable-component-update --disable-sync"
)


@pytest.fixture(scope="module")
def browser():
    webdriver = pytest.importorskip("selenium.webdriver")
    chromium, driver = shutil.which("chromium"), shutil.which("chromedriver")
    options = webdriver.ChromeOptions()
    options.binary_location = chromium
    as_root = hasattr(os, "geteuid") and os.geteuid() == 0
    for flag in QUIET.split() + ["--no-sandbox"] * as_root:
        options.add_argument(flag)
    with webdriver.Chrome(options, webdriver.ChromeService(driver)) as browser:
        yield browser


@pytest.fixture
def visit(browser, tmp_path):
    def visit(results, width=1280):
        write_page(results, tmp_path / "page.html")
        screen = {"width": width, "height": 900, "deviceScaleFactor": 1, "mobile": width < 500}
        browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", screen)
        browser.get((tmp_path / "page.html").as_uri())
        return browser

    yield visit
    assert browser.get_log("browser") == []


def texts(browser, selector):
    script = "return [...document.querySelectorAll(arguments[0])].map(e => e.textContent.trim())"
    return browser.execute_script(script, selector)


@pytest.mark.needs("chromium")
def test_the_page_stands_alone_and_shows_users_text_as_text(visit):
    results = awkward_class()
    browser = visit(results)
    assert browser.execute_script("return performance.getEntriesByType('resource').length") == 0
    assert texts(browser, "img, [src], link, .forfeits b") == []
    assert set(texts(browser, ".learners .name bdi")) == {*AWKWARD, "ada"}
    assert texts(browser, ".lesson") == [" ".join(lesson(results))]
    assert texts(browser, ".forfeits dd") == ["ada.py, line 3: <b>oops</b>"]
    assert texts(browser, "h1, pre") == [results.title, results.command]


@pytest.mark.needs("chromium")
def test_a_column_sorts_as_numbers_both_ways_with_forfeits_last(visit):
    browser = visit(awkward_class())
    rising = [AWKWARD[i] for i in (3, 0, 1, 4, 2)]
    for order in (rising, rising[::-1]):
        browser.find_element("css selector", ".learners th:nth-child(3) button").click()
        assert texts(browser, ".learners .name bdi") == [*order, "ada"]


@pytest.mark.parametrize(("width", "least_type"), [(360, 15), (1920, 22)])
@pytest.mark.needs("chromium")
def test_nothing_is_cut_off_on_a_phone_or_small_on_a_projector(visit, width, least_type):
    browser = visit(awkward_class(), width)
    widest, size = browser.execute_script(
        """
        document.querySelector("details").open = true;
        const parts = [...document.querySelectorAll("html, .board td, .heat td, .chart span")];
        const right = Math.max(...parts.map((part) => part.getBoundingClientRect().right));
        return [right, parseFloat(getComputedStyle(document.body).fontSize)];
        """
    )
    assert widest <= width
    assert size >= least_type


@pytest.mark.needs("chromium")
def test_a_large_heat_map_tells_the_match_that_is_pointed_at(visit):
    from selenium.webdriver import ActionChains

    browser = visit(round_robin(51))
    picture = browser.find_element("css selector", ".picture svg")
    browser.execute_script("arguments[0].scrollIntoView({block: 'center'})", picture)
    ActionChains(browser, duration=0).move_to_element_with_offset(
        picture, picture.size["width"] // 2 - 3, 0
    ).perform()
    assert texts(browser, ".picture figcaption") == ["l25 against a0: 25"]


def test_what_plugins_print_and_their_tracebacks_stay_private():
    results = awkward_class()
    assert SECRET not in page(results) + leaderboard_tables(results)


def test_only_a_proven_worst_case_goes_without_at_least():
    assert "at least" in leaderboard_tables(results_of([finished("a", "x", 1.0)]))
    assert "at least" not in leaderboard_tables(results_of([finished("a", "x", 1.0, exact=True)]))


@pytest.mark.parametrize(
    ("on", "verdict", "drawn"),
    [
        ("expected_regret", "held", True),
        ("expected_regret", "void", False),
        ("mistakes", "held", False),
    ],
)
def test_a_bound_is_drawn_only_against_what_it_limits(on, verdict, drawn):
    played = finished("a", "x", 5.0, bound=6.0, bound_on=on, verdict=verdict)
    assert ('class="bound"' in page(results_of([played]))) == drawn


@pytest.mark.parametrize("game", GAMES)
def test_every_game_has_its_curves_and_its_heat_map(game):
    options = {"game": game, "rounds": 3, "repeat": 2, "adversaries": ["contrarian"]}
    results = run(load_tournament(None, options), RunOptions(jobs=1))
    text, learners = page(results), len(results.divisions[0].learners)
    assert text.count("<figure>") == text.count('<tr><th scope="row">') == learners


@pytest.mark.parametrize("played", [[], [crashed("ada", "x")]])
def test_an_unfinished_run_says_so(played):
    assert "3 matches still to play" in page(replace(results_of(played), unplayed=3))


def test_forty_thousand_matches_make_a_small_page():
    assert len(page(round_robin(200)).encode()) < 1_500_000


def test_notebook_tables_escape_names():
    for text in (
        match_table(finished(AWKWARD[0], "x", 1.5)),
        leaderboard_tables(awkward_class()),
    ):
        assert "&lt;img" in text
        assert "<img" not in text
