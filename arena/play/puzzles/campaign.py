"""The levels that come with the arena, and the map on which they lie."""

from collections.abc import Mapping
from datetime import date, timedelta
from functools import cache
from importlib.resources import files
from itertools import count

from arena.play.cast import look_of
from arena.play.progress import Solved
from arena.play.puzzles.files import parse_level
from arena.play.puzzles.level import Level
from arena.play.puzzles.wording import line, paragraph, title_by_name
from arena.play.views import Choice, Map, Stop, Trail, View

TRAILS = {
    "village": (
        *("clockwork", "slow-learner", "two-at-once", "hedgehog"),
        *("old-friend", "amnesia", "the-wall"),
    ),
    "council": ("good-company", "blindfold", "photo-finish", "fixed-agenda", "interview", "crowd"),
    "workshop": ("line-up", "whiplash", "head-count", "same-suspects", "thin-margin", "the-rim"),
}
"""Each level is the file of that name in `assets/puzzles/`. Saved stars refer to these names."""
LEVELS = tuple(name for trail in TRAILS.values() for name in trail)
FINALE = "turn-the-tables"
OPEN_AT_ONCE = 2
"""On each trail, this many levels without a star are open."""
NEEDED_FOR_FINALE = 4
"""The finale opens once this many levels of every trail have a star."""

Saved = Mapping[str, Solved]


@cache
def level_named(name: str) -> Level:
    """Read one of the campaign's levels."""
    file = files("arena_assets").joinpath("puzzles").joinpath(f"{name}.toml")
    return parse_level(file.read_text("utf-8"), name)


def open_levels(saved: Saved) -> list[str]:
    """List the levels that are open and have no star yet, the least advanced first."""
    depths: dict[str, int] = {}
    for trail in TRAILS.values():
        waiting = [name for name in trail if name not in saved]
        depths |= {name: trail.index(name) for name in waiting[:OPEN_AT_ONCE]}
    names = sorted(depths, key=depths.__getitem__)
    starred = min(sum(name in saved for name in trail) for trail in TRAILS.values())
    if starred >= NEEDED_FOR_FINALE and FINALE not in saved:
        names.append(FINALE)
    return names


def level_after(name: str, saved: Saved) -> str | None:
    """Suggest what to play next: the next number, or a level of the same trail, or any level."""
    if name.isdecimal():
        return str(int(name) + 1)
    trail = next((trail for trail in TRAILS.values() if name in trail), None)
    if trail is None:
        return None
    waiting = [other for other in open_levels(saved) if other != name]
    return min(waiting, key=lambda other: other not in trail, default=None)


def streak(saved: Saved, today: date) -> int:
    """Count the days in a row whose puzzle has a star. Today's may still be to come."""
    last = today if today.isoformat() in saved else today - timedelta(1)
    return next(days for days in count() if (last - timedelta(days)).isoformat() not in saved)


def map_view(saved: Saved, today: date) -> View:
    """Draw the map. A newcomer is pointed to the start of the village, which teaches the game."""
    waiting = open_levels(saved)
    village = (name for name in waiting if name in TRAILS["village"][:NEEDED_FOR_FINALE])
    suggested = next(village, waiting[0] if waiting else today.isoformat())

    def stop(name: str, look: str, label: str = "", always: bool = False) -> Stop:
        stars = saved[name].stars if name in saved else 0
        is_open = always or name in saved or name in waiting
        shut = (
            line("map.finale_shut", count=NEEDED_FOR_FINALE) if name == FINALE else line("map.shut")
        )
        choice = Choice(
            f"open:{name}",
            label or title_by_name(name),
            f"{look}.{'upset' if stars == 3 else 'calm'}",
            ("return",) if name == suggested else (),
            primary=name == suggested,
            done=stars > 0,
            enabled=is_open,
            hint=line("map.stars", count=stars) if is_open else shut,
        )
        return Stop(choice, stars)

    def level_stop(name: str) -> Stop:
        return stop(name, look_of(level_named(name).learners[0].name, "learner"))

    trails = (
        Trail(line(f"map.{key}"), tuple(map(level_stop, names))) for key, names in TRAILS.items()
    )
    number = next(n for n in count(1) if str(n) not in saved)
    extras = (
        stop(today.isoformat(), "sky", line("map.today"), always=True),
        stop(str(number), "spy", always=True),
    )
    won = sum(saved[name].stars for name in (*LEVELS, FINALE) if name in saved)
    days = streak(saved, today)
    return View(
        headline=line("map.headline", count=won, most=3 * (len(LEVELS) + 1)),
        text=paragraph("map.streak", days=days) if days > 1 else paragraph("map.text"),
        stage=(
            (Map(tuple(trails), stop(FINALE, "exploiter"), Trail(line("map.extras"), extras)),),
        ),
    )
