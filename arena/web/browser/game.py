"""Free play from a link: against par, the visitor's own best, and any challenge in the link."""

from collections import deque

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from arena.play.blocks import bars
from arena.play.duel import Answers
from arena.play.free import AGAIN
from arena.play.luck import result_of
from arena.play.opponents import display_name
from arena.play.par import par
from arena.play.score import ScoreKeeper
from arena.play.views import (
    FREE_PLAY,
    TICK,
    Actor,
    Block,
    Buttons,
    Card,
    Cards,
    Chart,
    Choice,
    Grid,
    View,
)
from arena.play.words import figure, plain, prose, say
from arena.web.browser.links import DamagedLink, Link, Seed

SKIP = "skip"
LONGEST_REPLAY, SLOWEST_ROUND = 10.0, 0.6
"""The most seconds that the replay of a challenge may take, and that one round of it may take."""


class Place(Struct, frozen=True):
    """How far the visitor's own game has got. The page keeps it across a reload."""

    link: str
    seed: Seed
    actions: list[str]


class LinkedGame:
    """The game that a link describes. A challenge is replayed before the visitor's own turn."""

    def __init__(self, text: str, bests: str, place: str = "") -> None:
        """Open a link, or raise `DamagedLink`. `bests` and `place` are what the page has stored."""
        self.link = Link.read(text)
        self.terms = self.link.terms
        self.keeper = ScoreKeeper(self.terms.seat, str(Link(self.terms)))
        self.keeper.read(bests)
        self.unplayed: deque[Answers] = deque()
        if self.link.seed is not None:
            self.keeper.challenge = _challenger_score(self.link, self.link.seed)
        if left := _read_place(place, self.link):
            self._start(left.seed)
            for action in left.actions:
                self._play(action)
        elif self.link.seed is None:
            self._start()
        else:
            self.game, self.watching = self.terms.game(self.link.seed), True
            self.unplayed.extend(self.link.answers())

    @property
    def place(self) -> str:
        """The visitor's `Place` as JSON, or "" while a challenge is being replayed."""
        if self.watching:
            return ""
        place = Place(str(self.link), self.game.duel.pairing.seed, self.actions)
        return msgspec.json.encode(place).decode()

    @property
    def challenge(self) -> str:
        """The link that dares a friend, once the visitor has finished a game."""
        result = self.keeper.result
        if self.watching or result is None or result.practice:
            return ""
        return str(Link.of(self.terms, self.game.duel))

    def act(self, action: str) -> View:
        """Take an action, and return the view that follows it."""
        if self.watching:
            return self._watch(action)
        if action == AGAIN and AGAIN in self.game.view().actions():
            self._start()
            return self.view()
        sound = self._play(action)
        return replace(self.view(), sound=sound)

    def view(self) -> View:
        """Return the game's view, with the scores to beat or, at the end, the verdict."""
        shown = replace(self.game.view(), tools=(Choice(FREE_PLAY, say("link.lobby")),))
        if self.watching:
            return self._as_challenge(shown)
        if self._scored():
            return self._with_verdict(shown)
        keeper = self.keeper
        marks = {"view.par": keeper.par, "view.best": keeper.best, "link.to_beat": keeper.challenge}
        quoted = (say(line, score=figure(v)) for line, v in marks.items() if v is not None)
        return replace(shown, text=shown.text + prose("".join(quoted)))

    def _start(self, seed: int | None = None) -> None:
        self.game, self.watching = self.terms.game(seed), False
        self.actions: list[str] = []
        self.keeper.start()

    def _play(self, action: str) -> str:
        """Make a move in the visitor's own game, and name its sound if it was on offer."""
        if action == AGAIN or not (sound := self.game.act(action).sound):
            return ""
        self.actions.append(action)
        self.keeper.start()
        if self._scored():
            self.keeper.finish(result_of(self.game.duel))
        return sound

    def _watch(self, action: str) -> View:
        if action == AGAIN and not self.unplayed:
            self._start()
        elif action == TICK and self.unplayed:
            self.game.duel.give(self.unplayed.popleft())
        while action == SKIP and self.unplayed:
            self.game.duel.give(self.unplayed.popleft())
        return self.view()

    def _scored(self) -> bool:
        return not self.watching and self.game.duel.state.played == self.terms.rounds

    @property
    def _score(self) -> float:
        return self.game.duel.state.standing.regret

    def _as_challenge(self, shown: View) -> View:
        shown = _as_replay(shown)
        title, opponent = say("link.title"), display_name(self.terms.opponent, self.terms.side)
        if self.unplayed:
            return replace(
                shown,
                title=title,
                headline="",
                text=prose(say("link.watching", opponent=opponent)),
                choices=(Choice(SKIP, say("link.skip")),),
                tick=min(SLOWEST_ROUND, LONGEST_REPLAY / self.terms.rounds),
            )
        accept = Choice(AGAIN, say("link.accept"), keys=("return",), primary=True)
        return replace(
            shown,
            title=title,
            headline=say("link.dare", score=figure(self._score)),
            text=prose(say(f"link.dare_{self.terms.seat}")),
            stage=(*shown.stage, (Buttons((accept,)),)),
            choices=(),
            tick=None,
        )

    def _with_verdict(self, shown: View) -> View:
        known = [(plain(name), value, tone, "") for name, value, tone in self.keeper.bars()]
        scores = bars(say("link.targets"), max(1.0, *(v for _, v, _, _ in known)), *known)
        charts = tuple(block for block in shown.below if isinstance(block, Chart))
        others = tuple(block for block in shown.below if block not in charts)
        text = shown.text + prose("".join(f"\n{line}" for line in self.keeper.verdict()))
        return replace(shown, text=text, stage=((scores, *charts),), below=others)


class Damaged:
    """The screen that is shown in place of a link that cannot be played."""

    def act(self, action: str) -> View:
        """Ignore the action. The page itself handles the screen's one button."""
        return self.view()

    def view(self) -> View:
        """Return the view that says that the link is damaged."""
        return View(
            title=say("link.title"),
            headline=say("link.damaged"),
            text=prose(say("link.damaged_text")),
            stage=((Cards((Card("", "adversary", "adversary.out"),)),),),
            choices=(Choice(FREE_PLAY, say("site.pages.free"), primary=True),),
        )


def par_of(text: str) -> float | None:
    """Return the par of a link's game, or None if it has none or the link is damaged."""
    try:
        return par(Link.read(text).terms.game(0).duel.pairing)
    except DamagedLink:
        return None


def _as_replay(shown: View) -> View:
    """Take the buttons out of a view, and show the challenger where it says "you"."""

    def inert(block: Block) -> Block:
        if isinstance(block, Grid):
            return replace(block, head=tuple(replace(cell, action="") for cell in block.head))
        return block

    def renamed(actor: Actor | None) -> Actor | None:
        if actor and actor.name == say("view.you"):
            return replace(actor, name=say("link.challenger"))
        return actor

    rows = (row for row in shown.stage if not isinstance(row[0], Buttons))
    stage = tuple(tuple(map(inert, row)) for row in rows)
    return replace(shown, stage=stage, left=renamed(shown.left), right=renamed(shown.right))


def _challenger_score(link: Link, seed: int) -> float:
    """Replay a challenge and return its score. An illegal move makes the link a damaged one."""
    duel = link.terms.game(seed).duel
    for answers in link.answers():
        duel.give(answers)
    if duel.state.played != link.terms.rounds:
        raise DamagedLink
    return duel.state.standing.regret


def _read_place(text: str, link: Link) -> Place | None:
    """Read the place in a game, unless it is damaged or belongs to another link."""
    try:
        place = msgspec.json.decode(text, type=Place)
    except msgspec.DecodeError:
        return None
    return place if place.link == str(link) else None
