"""Free play from a link: against par, the visitor's own best, and any challenge in the link."""

from collections import deque

import msgspec
from msgspec.structs import replace

from arena.play.blocks import bars
from arena.play.duel import Answers
from arena.play.par import par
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
    Tone,
    View,
)
from arena.play.words import figure, plain, prose, say
from arena.rules.arrays import exceeds
from arena.web.engine.links import DamagedLink, Link

AGAIN, SKIP = "again", "skip"
LONGEST_REPLAY, SLOWEST_ROUND = 10.0, 0.6
"""How many seconds the replay of a challenge may take, and one round of it."""


class LinkedGame:
    """A challenge is first replayed, and then it is the visitor's turn."""

    def __init__(self, text: str, saved: str) -> None:
        """Raises `DamagedLink`. `saved` is what an earlier game's `saved` gave."""
        self.link = Link.read(text)
        self.terms = self.link.terms
        self.bests = _bests(saved)
        self.par: float | None = None
        self.target: float | None = None
        self.unplayed: deque[Answers] = deque()
        self._start()
        if self.link.seed is not None:
            self.target = _replayed(self.link, self.link.seed)
            self.game, self.watching = self.terms.game(self.link.seed), True
            self.unplayed.extend(self.link.answers())

    @property
    def saved(self) -> str:
        return msgspec.json.encode(self.bests).decode()

    @property
    def challenge(self) -> str:
        """The link that dares a friend, once the visitor has finished a game."""
        return str(Link.of(self.terms, self.game.duel)) if self._scored() else ""

    def act(self, action: str) -> View:
        if self.watching:
            return self._watch(action)
        if action == AGAIN and self.game.duel.over:
            self._start()
            return self.view()
        under_way = not self._scored()
        sound = self.game.act(action).sound
        if under_way and self._scored():
            self._keep_best()
        return replace(self.view(), sound=sound)

    def view(self) -> View:
        under_way = not self.watching and not self._scored()
        self.game.par = self.par if under_way else None
        self.game.best = self.bests.get(self._key) if under_way else None
        shown = replace(self.game.view(), tools=(Choice(FREE_PLAY, say("link.lobby")),))
        if self.watching:
            return self._as_challenge(shown)
        if self._scored():
            return self._with_verdict(shown)
        if self.target is None:
            return shown
        return replace(
            shown, text=shown.text + prose(say("link.to_beat", score=figure(self.target)))
        )

    def _start(self) -> None:
        self.game = self.terms.game()
        self.watching = self.record = False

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

    @property
    def _key(self) -> str:
        return str(Link(self.terms))

    def _beats(self, one: float, other: float) -> bool:
        """An adversary wants more regret, and a learner less."""
        return bool(exceeds(one, other) if self.terms.seat == "adversary" else exceeds(other, one))

    def _keep_best(self) -> None:
        best = self.bests.get(self._key)
        self.record = best is not None and self._beats(self._score, best)
        if best is None or self.record:
            self.bests[self._key] = self._score

    def _as_challenge(self, shown: View) -> View:
        shown = _untouchable(shown)
        title = say("link.title")
        if self.unplayed:
            return replace(
                shown,
                title=title,
                headline="",
                text=prose(say("link.watching", opponent=self.terms.opponent)),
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
        targets: list[tuple[str, float | None, Tone]] = [
            ("free.this_game", self._score, self.terms.seat),
            ("link.target", self.target, "bound"),
            ("free.best_bar", self.bests.get(self._key), "muted"),
            ("free.par_bar", self.par, "par"),
        ]
        known = [(plain(say(line)), v, tone, "") for line, v, tone in targets if v is not None]
        scores = bars(say("link.targets"), max(1.0, *(v for _, v, _, _ in known)), *known)
        charts = tuple(block for block in shown.below if isinstance(block, Chart))
        others = tuple(block for block in shown.below if block not in charts)
        text = shown.text + prose(self._verdict())
        return replace(shown, text=text, stage=((scores, *charts),), below=others)

    def _verdict(self) -> str:
        lines = []
        if self.target is not None:
            lost = "unbeaten" if self._beats(self.target, self._score) else "tied"
            lines.append("link.beaten" if self._beats(self._score, self.target) else f"link.{lost}")
        if self.record:
            lines.append("free.record")
        if self.par is not None:
            lines.append("free.below_par" if self._beats(self.par, self._score) else "free.at_par")
        return "".join(f"\n{say(line)}" for line in lines)


class Damaged:
    """What a link that cannot be played opens."""

    def act(self, action: str) -> View:
        return self.view()

    def view(self) -> View:
        return View(
            title=say("link.title"),
            headline=say("link.damaged"),
            text=prose(say("link.damaged_text")),
            stage=((Cards((Card("", "adversary", "adversary.out"),)),),),
            choices=(Choice(FREE_PLAY, say("site.pages.free"), primary=True),),
        )


def par_of(text: str) -> float | None:
    try:
        return par(Link.read(text).terms.game(0).duel.pairing)
    except DamagedLink:
        return None


def _untouchable(shown: View) -> View:
    """The moves of a replay are the challenger's, so it has no buttons and calls nobody "you"."""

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


def _replayed(link: Link, seed: int) -> float:
    """The challenger's score. A move that the referee refuses leaves the game unfinished."""
    duel = link.terms.game(seed).duel
    for answers in link.answers():
        duel.give(answers)
    if duel.state.played != link.terms.rounds:
        raise DamagedLink
    return duel.state.standing.regret


def _bests(saved: str) -> dict[str, float]:
    try:
        return msgspec.json.decode(saved, type=dict[str, float])
    except msgspec.DecodeError:
        return {}
