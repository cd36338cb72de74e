"""Tells the last chapter: a leaderboard, three things to remember, and the way to the puzzles."""

from collections.abc import Iterator, Sequence

from arena.play.blocks import WEATHER
from arena.play.cast import ADVERSARIES, HEDGE, LEARNERS, Character
from arena.play.history import History
from arena.play.story.matches import DAYS, Encounter
from arena.play.story.regret import subtraction
from arena.play.story.screen import Screen, StillScreen, Wording
from arena.play.views import FREE_PLAY, PUZZLES, Cell, Choice, Grid, Note, NoteRow, Row, View
from arena.play.words import figure, say

GAMES = {(a, b): Encounter(a.strategy, b.strategy) for a in LEARNERS for b in ADVERSARIES}
COMMANDS = "arena new mine.py --from hedge\narena play mine.py --game binary"


def the_end(seed: int) -> Iterator[Screen]:
    """Yield the chapter's screens."""
    yield CastLeaderboard()
    yield StillScreen(morals)
    yield StillScreen(farewell)


class CastLeaderboard(Screen):
    """Ranks the learners that the reader has met. Pressing a figure opens its game."""

    fills_in = True

    def __init__(self) -> None:
        self.opened: tuple[Character, Character] | None = None

    def needs(self) -> Sequence[Encounter]:
        return list(GAMES.values())

    def act(self, action: str, value: str) -> str:
        self.opened = list(GAMES)[int(value)] if action == "open" else None
        return "click"

    def view(self) -> View:
        if self.opened:
            return _match(*self.opened)
        words = Wording("end.board", days=DAYS)
        worst = {
            learner: round(max(GAMES[learner, other].regret for other in ADVERSARIES), 9)
            for learner in LEARNERS
            if all(GAMES[learner, other].known for other in ADVERSARIES)
        }
        complete = len(worst) == len(LEARNERS)
        rows = []
        for learner in sorted(LEARNERS, key=worst.__getitem__) if complete else LEARNERS:
            name, last = learner.name, Cell(faded=True)
            if complete:
                rank = 1 + sum(other < worst[learner] for other in worst.values())
                name = f"{rank}.\N{NO-BREAK SPACE}{name}"
                last = Cell(figure(worst[learner]), tone="gold", heat=0.35)
            cells = (*(_cell(learner, other) for other in ADVERSARIES), last)
            rows.append(Row(name, cells, "learner", learner.picture, hint=learner.rule))
        head = (Cell(c.name, c.picture, "adversary", hint=c.rule) for c in ADVERSARIES)
        return View(
            headline=words["headline"],
            text=words.prose(),
            stage=((Grid(tuple(rows), (*head, Cell(words["worst"]))),),),
            choices=(words.onward(),),
        )


def _cell(learner: Character, adversary: Character) -> Cell:
    game = GAMES[learner, adversary]
    if not game.known:
        return Cell(faded=True)
    return Cell(
        figure(game.regret),
        tone="adversary",
        heat=min(1.0, max(0.0, 2 * game.regret / DAYS)),
        action=f"open:{list(GAMES).index((learner, adversary))}",
        hint=_wording(learner, adversary)["headline"],
    )


def _wording(learner: Character, adversary: Character) -> Wording:
    return Wording("end.match", learner=learner.name, adversary=adversary.name, days=DAYS)


def _match(learner: Character, adversary: Character) -> View:
    words, replay = _wording(learner, adversary), GAMES[learner, adversary].play().replays[0]
    rounds = History(replay.rules, replay).recent(DAYS, DAYS)
    return View(
        headline=words["headline"],
        text=words.prose(),
        left=learner.actor(),
        right=adversary.actor(),
        stage=((subtraction(words["title"], learner, adversary, DAYS),),),
        below=(WEATHER.rounds(rounds, DAYS, wins=None),),
        choices=(Choice("close", words["close"], keys=("return",), primary=True),),
    )


def morals() -> View:
    """Sum up the story, and offer the puzzles."""
    words = Wording("end.morals")
    pictures = {"rule": "spy.glad", "coin": "cup", "lean": HEDGE.picture}
    notes = (Note(words[key], words.prose(f"{key}_text"), name) for key, name in pictures.items())
    return View(
        headline=words["headline"],
        text=words.prose(),
        stage=((NoteRow(tuple(notes)),),),
        choices=(Choice("next", words["reading"], "book"), _to_the_map()),
    )


def farewell() -> View:
    """Suggest further reading, for a reader who has asked for it."""
    words = Wording("end.farewell")
    notes = (
        Note(words["cover"], words.prose("cover_text"), "coin.glad"),
        Note(words["read"], words.prose("read_text"), "book"),
        Note(words["write"], words.prose("write_text"), "code", COMMANDS),
    )
    return View(
        headline=words["headline"],
        stage=((NoteRow(notes),),),
        choices=(
            Choice("chapter:rain", words["restart"]),
            Choice(FREE_PLAY, say("story.free")),
            _to_the_map(),
        ),
    )


def _to_the_map() -> Choice:
    return Choice(PUZZLES, say("story.end.puzzles"), "star", ("return",), primary=True)
