"""After a win, stretch the player's own tactic to a long game, and draw it under the bound."""

from dataclasses import replace
from itertools import combinations, cycle, islice

import numpy as np

from arena.play.history import charted_bound
from arena.play.puzzles.level import Tape
from arena.play.puzzles.playback import Playback, totals
from arena.play.puzzles.wording import line, score_name
from arena.play.views import Chart, Plotline
from arena.rules.errors import Forfeit
from arena.rules.values import Rules

LONG_GAME = 1_000
REPEATS = 5
STEP = 24
"""A long game is charted at this interval. Every pattern divides it, so the line is smooth."""
LONGEST_PATTERN = 3


def phases(tape: Tape) -> list[tuple[Tape, int]]:
    """Cut a tape into phases, each a short pattern and the number of rounds that it repeats for.

    >>> phases((0, 1, 0, 1, 0, 1, 1, 1, 1, 1))
    [((0, 1), 6), ((1,), 4)]
    """
    found = []
    while tape:
        runs = []
        for period in range(1, LONGEST_PATTERN + 1):
            pairs = enumerate(zip(tape, cycle(tape[:period]), strict=False))
            length = next((t for t, (card, due) in pairs if card != due), len(tape))
            if period == 1 or length >= 2 * period:
                runs.append((tape[:period], length))
        found.append(max(runs, key=lambda run: run[1]))
        tape = tape[found[-1][1] :]
    return found


def stretches(tape: Tape, rounds: int) -> list[Tape]:
    """List the ways to read a tape as a tactic for a longer game.

    Every phase may grow in proportion, or only one or two of them. A phase grows by whole
    patterns, and the last one fills the rounds that are left over.

    >>> ["".join(map(str, longer)) for longer in stretches((0, 1, 0, 1, 1, 1), 12)]
    ['010101011111', '010101010111', '010111111111']
    """
    found = phases(tape)
    every = range(len(found))
    ways = []
    for growing in (tuple(every), *combinations(every, 1), *combinations(every, 2)):
        share = (rounds - len(tape)) / sum(found[index][1] for index in growing)
        longer: list[int] = []
        for index, (pattern, length) in enumerate(found):
            repeats = int(share * length / len(pattern)) if index in growing else 0
            if index == every[-1]:
                repeats = rounds
            longer += islice(cycle(pattern), length + repeats * len(pattern))
        ways.append(tuple(longer[:rounds]))
    return list(dict.fromkeys(ways))


def theorem_chart(playback: Playback, tape: Tape) -> Chart | None:
    """Chart a tape's score beside the learner's own guarantee, if it has one.

    Where the mistakes have a limit for all time, the game stays short. There is no chart for a
    plugin that fails in a game so much longer than its level.
    """
    level = playback.level
    playback.restart_clocks()
    try:
        if level.rules.realizable:
            return _chart(playback, tape, level.rules, "chart.short")
        if level.rules.game == "classification":
            rules = replace(level.rules, rounds=REPEATS * len(tape))
            return _chart(playback, tape * REPEATS, rules, "chart.repeated")
        rules = replace(level.rules, rounds=LONG_GAME)
        return _chart(playback, _best_stretch(playback, tape, rules), rules, "chart.long")
    except Forfeit:
        return None


def _best_stretch(playback: Playback, tape: Tape, rules: Rules) -> Tape:
    ways = stretches(tape, rules.rounds)
    if len(ways) == 1:
        return ways[0]
    merits = playback.level.sign * playback.level.scores(
        *playback.play(np.array(ways), rules=rules)
    )
    return ways[int(merits.argmax())]


def _chart(playback: Playback, tape: Tape, rules: Rules, title: str) -> Chart:
    level, referees = playback.level, playback.referees(np.array([tape]), rules=rules)
    step = STEP if len(tape) == LONG_GAME else 1
    ends = [*range(step, len(tape), step), len(tape)]
    scores, bounds = [0.0], []
    for end in ends:
        for referee in referees:
            referee.play_until(end)
        losses, best_loss = totals(referees)
        scores.append(float(level.scores(losses, best_loss)[0]))
        bound = charted_bound(referees[0].guarantee(), rules, float(best_loss[0]))
        if bound is not None and len(referees) == 1:
            bounds.append(bound + float(best_loss[0]) if level.score == "loss" else bound)
    xs = tuple(map(float, ends))
    lines = [Plotline(score_name(level), (0.0, *xs), tuple(scores), "adversary")]
    if len(bounds) == len(ends):
        lines.append(Plotline(line("chart.bound"), xs, tuple(bounds), "bound", dashed=True))
    heights = [y for plotted in lines for y in plotted.ys]
    title = line(title, rounds=f"{len(tape):,}")
    return Chart(
        title, tuple(lines), xs[-1], max(1.0, *heights), min(heights), line("chart.rounds")
    )
