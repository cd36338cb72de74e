"""The well-known ways to play a level, which its marks are measured against."""

from collections.abc import Iterable
from itertools import cycle, islice, permutations

import numpy as np

from arena.play.puzzles.level import Level, Tape
from arena.play.puzzles.playback import Playback

OBVIOUS = ("contradict", "hold")
"""These are the tricks that anyone tries first. The better one runs as the ghost."""


def tricks(playback: Playback) -> dict[str, list[Tape]]:
    """List the finished tapes that each trick can make.

    To `contradict` is to play whatever costs the learner most in this round (or least, where the
    goal is to be kind). To `hold` is to play one card throughout. To be `greedy` is to play the
    card with the best preview.
    """
    level = playback.level
    cards, rounds = range(len(level.deck)), level.rules.rounds
    # A question cannot be open twice, so there the first card stands for "from left to right".
    held = cards[:1] if level.open_questions else cards
    contrary, greedy = _short_sighted(playback)
    wanted: dict[str, list[Tape]] = {
        "contradict": [contrary],
        "hold": [(card,) * rounds for card in held],
        "greedy": [greedy],
        "contradict, then hold": [
            contrary[:turn] + (card,) * rounds for turn in range(rounds) for card in held
        ],
    }
    if len(cards) <= 4:  # With more cards, trying every pair is a search, and no longer a trick.
        pairs = list(permutations(cards, 2))
        wanted["alternate"] = [tuple(islice(cycle(pair), rounds)) for pair in pairs]
        wanted["switch once"] = [
            (first,) * turn + (second,) * rounds
            for first, second in pairs
            for turn in range(1, rounds)
        ]
    return {name: _finished(level, tapes) for name, tapes in wanted.items()}


def _short_sighted(playback: Playback) -> tuple[Tape, Tape]:
    """Play two tapes a round at a time: one for the learner's loss, and one for the score."""
    level = playback.level
    contrary: Tape = ()
    greedy: Tape = ()
    while True:
        first = [(*contrary, card) for card in level.options(contrary)]
        second = [(*greedy, card) for card in level.options(greedy)]
        if not (first or second):
            return contrary, greedy
        losses, best_loss = playback.play(np.array(first + second))
        if first:
            contrary = first[(level.sign * losses[0, : len(first)]).round(9).argmax()]
        if second:
            merits = level.sign * level.scores(losses, best_loss)
            greedy = second[merits[len(first) :].round(9).argmax()]


def _finished(level: Level, wanted: Iterable[Tape]) -> list[Tape]:
    """Follow each plan, and play the first legal card wherever the rules forbid its own."""
    options: dict[Tape, list[int]] = {}
    finished = []
    for plan in wanted:
        tape: Tape = ()
        while legal := options.get(tape) or options.setdefault(tape, level.options(tape)):
            card = plan[min(len(tape), len(plan) - 1)]
            tape += (card if card in legal else legal[0],)
        finished.append(tape)
    return list(dict.fromkeys(finished))
