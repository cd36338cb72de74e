"""After a win, stretch the player's own tactic to a long game, and draw it under the bound."""

from dataclasses import replace
from itertools import cycle, islice

import numpy as np

from arena.play.history import charted_bound
from arena.play.puzzles.level import Tape
from arena.play.puzzles.playback import Playback, totals
from arena.play.puzzles.wording import line, score_name
from arena.play.views import Chart, Plotline
from arena.rules.errors import Forfeit

LONG_GAME = 1_000
POINTS = 40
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


def stretch(tape: Tape, rounds: int) -> Tape:
    """Play each phase of a tape for the same share of a longer game.

    >>> stretch((0, 1, 0, 1, 1, 1), 12)
    (0, 1, 0, 1, 0, 1, 0, 1, 1, 1, 1, 1)
    """
    longer: list[int] = []
    done = 0
    for pattern, length in phases(tape):
        done += length
        longer += islice(cycle(pattern), done * rounds // len(tape) - len(longer))
    return tuple(longer)


def theorem_chart(playback: Playback, tape: Tape) -> Chart | None:
    """Chart a tape's score beside the learner's own guarantee, if it has one.

    Where the rules limit the mistakes for ever, the tape keeps its length. There is no chart for
    a plugin that fails in a game so much longer than its level.
    """
    level = playback.level
    rules, key = level.rules, "chart.short"
    if not rules.realizable:
        long = level.score != "loss" or rules.constants
        rules = replace(rules, rounds=LONG_GAME if long else 5 * len(tape))
        key = "chart.long" if long else "chart.repeated"
        tape = stretch(tape, LONG_GAME) if long else tape * 5
    ends = np.unique(np.linspace(0, len(tape), POINTS + 1).round().astype(int))[1:].tolist()
    scores, bounds = [0.0], []
    playback.restart_clocks()
    try:
        referees = [playback.referee(f, np.array([tape]), rules=rules) for f in playback.factories]
        for end in ends:
            for referee in referees:
                referee.play_until(end)
            losses, best = totals(referees)
            scores.append(float(level.scores(losses, best)[0]))
            bound = charted_bound(referees[0].guarantee(), rules, float(best[0]))
            if bound is not None and len(referees) == 1:
                bounds.append(bound + (level.score == "loss") * float(best[0]))
    except Forfeit:
        return None
    xs = tuple(map(float, ends))
    lines = [Plotline(score_name(level), (0.0, *xs), tuple(scores), "adversary")]
    if len(bounds) == len(ends):
        lines.append(Plotline(line("chart.bound"), xs, tuple(bounds), "bound", dashed=True))
    heights = [y for plotted in lines for y in plotted.ys]
    title = line(key, rounds=f"{len(tape):,}")
    return Chart(
        title, tuple(lines), xs[-1], max(1.0, *heights), min(heights), line("chart.rounds")
    )
