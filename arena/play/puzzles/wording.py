"""The words of a level: its texts, its learners' names and faces, and its figures."""

from arena.play.cast import look_of
from arena.play.puzzles.level import Level
from arena.play.views import Actor, Prose, Span
from arena.play.words import has, plain, prose, say
from arena.players.spec import PlayerSpec


def line(key: str, /, **values: object) -> str:
    """Give a line of the puzzles' words, without its markup."""
    return plain(say(f"puzzles.{key}", **values))


def paragraph(key: str, /, **values: object) -> Prose:
    """Give a line of the puzzles' words, with its bold text and its terms."""
    return prose(say(f"puzzles.{key}", **values))


def number(value: float, places: int = 2) -> str:
    """Write a score. A whole number has no decimals.

    >>> number(3.0), number(-0.5), number(1.6371, 3)
    ('3', '−0.50', '1.637')
    """
    whole = abs(value - round(value)) < 1e-9
    text = str(round(value)) if whole else f"{round(value, places) + 0.0:.{places}f}"
    return text.replace("-", "−")


def signed(value: float) -> str:
    """Write a change in a score, with its sign."""
    return ("+" if value >= 1e-9 else "") + number(value)


def star_signs(stars: int) -> str:
    """Write three stars, of which this many are filled."""
    return "★" * stars + "☆" * (3 - stars)


def text_of(level: Level, key: str) -> Prose:
    """Give one of a level's texts: from its file, or the campaign's words, or a general one."""
    if key in level.texts:
        return (Span(level.texts[key]),)
    if has(f"puzzles.levels.{level.name}.{key}"):
        return paragraph(f"levels.{level.name}.{key}")
    return paragraph(f"any.{key}")


def title_of(level: Level) -> str:
    """Give the title in a level's file, or else the one that its name stands for."""
    return level.texts.get("title") or title_by_name(level.name)


def title_by_name(name: str) -> str:
    """Give the title of a level of the campaign, a number or a date."""
    if has(f"puzzles.levels.{name}.title"):
        return line(f"levels.{name}.title")
    if name.isdecimal():
        return line("endless.numbered", number=name)
    return line("endless.dated", date=name) if name.replace("-", "").isdecimal() else name


def name_of(learner: PlayerSpec) -> str:
    """Give a learner's name in the puzzles. A plugin keeps its own."""
    key = f"learners.{learner.name.partition(':')[0]}.name"
    return line(key) if learner.built_in and has(f"puzzles.{key}") else learner.name


def look(learner: PlayerSpec) -> str:
    """Name the pictures of a learner, without a mood."""
    return look_of(learner.name, "learner") if learner.built_in else "learner"


def actor_of(level: Level, learner: PlayerSpec, mood: str, says: str) -> Actor:
    """Stand a learner at the side of the screen, with its rule.

    Its parameters are added, except in the campaign, where the level's own words describe it.
    """
    name, _, parameters = learner.name.partition(":")
    known = learner.built_in and has(f"puzzles.learners.{name}.rule")
    rule = line(f"learners.{name}.rule") if known else ""
    if known and parameters and not has(f"puzzles.levels.{level.name}.brief"):
        rule += f" ({parameters.replace(',', ', ')})"
    return Actor(name_of(learner), f"{look(learner)}.{mood}", "learner", rule, says)


def goal_of(level: Level) -> str:
    """State a level's goal in one line."""
    names = [name_of(learner) for learner in level.learners]
    if level.dare is not None:
        return line(f"goal.dare_{level.goal}", score=score_name(level), dare=number(level.dare))
    who = "both" if len(names) == 2 and level.score != "gap" else "one"
    measure = "gap" if level.score == "gap" else f"{_measure(level)}_{who}"
    return line(f"goal.{level.goal}_{measure}", name=names[0], other=names[-1])


def score_name(level: Level) -> str:
    """Say what a level's score is called."""
    return line(f"score.{_measure(level)}")


def _measure(level: Level) -> str:
    """Where every loss is a wrong guess and some hypothesis makes none, speak of mistakes."""
    guesses = level.rules.game in ("binary", "classification")
    if level.score != "gap" and guesses and (level.score == "loss" or level.rules.realizable):
        return "mistakes"
    return level.score
