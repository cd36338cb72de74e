"""Plays scripts: a different one in each lane of a search, or the same in every lane of a match."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import accumulate
from typing import Any

import numpy as np

from arena.referee.factories import Batch, PlayerFactory
from arena.rules.adapters import start_player
from arena.rules.arrays import Array
from arena.rules.players import LaneAdversary, LanePlayer
from arena.rules.registry import GAMES
from arena.search.tactics import Phase, Script, Step, Tactic, Tactics


def fitted(script: Script, rounds: int) -> Script:
    """Scale a script's phases to whole numbers that add up to `rounds`, and join equal
    neighbours.
    """
    sums = list(accumulate(phase.rounds for phase in script))
    phases: list[Phase] = []
    start = 0
    for phase, total in zip(script, sums, strict=True):
        end = round(total / sums[-1] * rounds)
        if phases and phases[-1].steps == phase.steps:
            phases[-1] = Phase(phases[-1].rounds + end - start, phase.steps)
        elif end > start:
            phases.append(Phase(end - start, phase.steps))
        start = end
    return tuple(phases)


class TacticAssignment:
    """Records which tactic each lane uses at present, either for instances or for labels."""

    def __init__(self, lanes: int) -> None:
        self.holders: list[Tactic | None] = [None] * lanes
        self.masks: dict[Tactic, Array] = defaultdict(lambda: np.zeros(lanes, dtype=bool))
        self.counts: dict[Tactic, int] = defaultdict(int)

    def hand(self, lanes: slice, tactic: Tactic) -> None:
        """Give one script's lanes over to a tactic."""
        if before := self.holders[lanes.start]:
            self.masks[before][lanes] = False
            self.counts[before] -= 1
        self.holders[lanes.start] = tactic
        self.masks[tactic][lanes] = True
        self.counts[tactic] += 1

    def answer(self, method: str, *arguments: Any) -> Any:
        """Call `method` on every tactic in use, and take each lane's answer from its own tactic."""
        merged = None
        for tactic, count in self.counts.items():
            if count and (own := getattr(tactic, method)(*arguments)) is not None:
                if merged is not None:
                    own = np.where(self.masks[tactic], np.asarray(own).T, np.asarray(merged).T).T
                merged = own
        return merged


class ScriptPlayer(LaneAdversary):
    """An adversary that plays several scripts at once, each in an equal share of the lanes."""

    def __init__(self, tactics: Tactics, scripts: Sequence[Script]) -> None:
        self.tactics, self.scripts = tactics, scripts

    def start(self) -> None:
        self.ledger = self.tactics.ledger(self.tactics, self.lanes)
        self.age = np.zeros(self.lanes, dtype=np.int64)
        self.shows, self.plays = TacticAssignment(self.lanes), TacticAssignment(self.lanes)
        copies = self.lanes // len(self.scripts)
        rows: dict[type[Tactic], dict[Step, int]] = defaultdict(dict)
        self.changes: dict[int, list[tuple[slice, list[tuple[type[Tactic], int]]]]] = {}
        for number, script in enumerate(self.scripts):
            lanes, first = slice(number * copies, (number + 1) * copies), 0
            for rounds, steps in fitted(script, self.rules.rounds):
                places = [
                    (s.tactic, rows[s.tactic].setdefault(s, len(rows[s.tactic]))) for s in steps
                ]
                self.changes.setdefault(first, []).append((lanes, places))
                first += int(rounds)
        self.tables = {kind: _tables(kind, list(steps)) for kind, steps in rows.items()}
        self.oblivious = not any(kind.reacts for kind in rows)
        self.iid = all(kind.iid for kind in rows) and len(self.changes) == 1
        self.started = {kind: self._started(kind) for kind in rows}
        self.listeners = [t for t in self.started.values() if type(t).update is not Tactic.update]

    def _started(self, kind: type[Tactic]) -> Tactic:
        values = {name: _for_lanes(table, self.lanes) for name, table in self.tables[kind].items()}
        tactic = kind(self.tactics, self.lanes, values)
        tactic.game = GAMES[self.rules.game](self.rules, self.lanes)
        tactic.ledger, tactic.age, tactic.rng = self.ledger, self.age, self.rng
        tactic.start()
        return tactic

    def instance(self) -> Any:
        for lanes, places in self.changes.get(self.ledger.round, ()):
            self.age[lanes] = 0
            for kind, row in places:
                for name, table in self.tables[kind].items():
                    if len(table) > 1:
                        getattr(self.started[kind], name)[lanes] = table[row]
            self.shows.hand(lanes, self.started[places[0][0]])
            self.plays.hand(lanes, self.started[places[-1][0]])
        self.posed = self.shows.answer("instance")
        return self.posed

    def reveal(self, x: Any, shown: Any) -> Any:
        self.shown = shown
        label = self.plays.answer("reveal", x, shown)
        verbatim = [self.plays.masks[t] for t, n in self.plays.counts.items() if n and t.verbatim]
        if not verbatim:
            return self.ledger.settle(x, label)
        if (lanes := np.any(verbatim, axis=0)).all():
            return label
        return np.where(lanes, label.T, self.ledger.settle(x, label).T).T

    def true_means(self) -> Any:
        means = [script[0].steps[-1].values[0] for script in self.scripts]
        return np.repeat(means, self.lanes // len(self.scripts), axis=0)

    def update(self, x: Any, y: Any) -> None:
        self.ledger.record(self.posed, x, self.shown, y)
        for tactic in self.listeners:
            tactic.update(x, self.shown, y)
        self.ledger.round += 1
        self.age += 1

    def observe_draw(self, draw: Any) -> None:
        for tactic in self.listeners:
            tactic.observe_draw(draw)


def _for_lanes(table: Array, lanes: int) -> Array:
    """Repeat a table's first row for each lane. Lanes lie side by side in memory, for speed."""
    same = np.broadcast_to(table[0], (lanes, *table.shape[1:]))
    return same if len(table) == 1 else np.array(same, order="F")


def _tables(kind: type[Tactic], steps: list[Step]) -> dict[str, Array]:
    """Return an array for each of a tactic's parameters, with its value in every step."""
    columns = zip(*(step.values for step in steps), strict=True)
    declared = zip(kind.parameters.items(), columns, strict=True)
    return {name: parameter.stack(values) for (name, parameter), values in declared}


class ScriptFactory(PlayerFactory):
    """Makes a `ScriptPlayer` of the same scripts for each batch."""

    name = "script"

    def __init__(self, tactics: Tactics, scripts: Sequence[Script]) -> None:
        self.tactics, self.scripts = tactics, scripts

    def player(self, batch: Batch, seed: int) -> LanePlayer:
        player = ScriptPlayer(self.tactics, self.scripts)
        player.game = batch.rules.game  # type: ignore[misc]
        return start_player(lambda: player, batch.rules, batch.lanes, seed)
