"""The blocks of a level's screen: the tape, the hand, the race and the meter."""

from collections.abc import Sequence

import numpy as np
from msgspec.structs import replace

from arena.play.puzzles.attempt import Attempt
from arena.play.puzzles.boards import EMPTY, Board, CostBoard, QuestionBoard, WeatherBoard
from arena.play.puzzles.decks import COST_GAMES
from arena.play.puzzles.level import Level
from arena.play.puzzles.planes import ArrowBoard, PointBoard
from arena.play.puzzles.playback import Trace
from arena.play.puzzles.solver import TIE, Marks
from arena.play.puzzles.wording import line, look, name_of, number, score_name, signed
from arena.play.views import (
    Bar,
    Cell,
    Choice,
    Column,
    Hand,
    Mark,
    Meter,
    Move,
    Race,
    Row,
    Tape,
    Tone,
)

CARD_KEYS = "1234567890abdefg"
RUN_UP = 0.35
"""This share of a meter comes before its first mark."""
MOST_ROWS = 5
"""With more experts than this, the tape has no row for each."""


def board_of(level: Level) -> Board:
    """Choose the look that suits a level's rules."""
    rules = level.rules
    if rules.constants:
        return WeatherBoard(level)
    if rules.hypotheses is not None:
        return QuestionBoard(level)
    if rules.game in COST_GAMES and rules.size <= MOST_ROWS and len(level.learners) == 1:
        return CostBoard(level)
    if rules.game == "classification" and rules.size == 2:
        return PointBoard(level)
    flat = rules.size == 2 and rules.options == {"domain": "ball", "loss": "linear"}
    return ArrowBoard(level) if rules.game == "convex" and flat else Board(level)


def is_secret(attempt: Attempt) -> bool:
    """Say whether the learner's moves are hidden, as in a blind level until its tape is full."""
    return attempt.level.blind and not attempt.finished


def tape_block(attempt: Attempt, board: Board, flagged: int | None) -> Tape:
    """Lay out every round: the learner's move, the card, its gain, and the ghost's card."""
    level, trace, secret = attempt.level, attempt.trace, is_secret(attempt)
    played, rounds = len(attempt.tape), level.rules.rounds
    cards = [*attempt.tape, *(level.locked.get(t) for t in range(played, rounds))]
    moves = trace.moves
    if attempt.previews and attempt.cursor == played:  # The learner has moved in the next round.
        moves = next(iter(attempt.previews.values())).moves
    rows = board.rows(None if secret else moves, cards)
    gains = () if secret else tuple(_gain_cell(level, trace, t) for t in range(played))
    rows.append(Row(line("tape.change"), gains, hint=line("tape.change_hint")))
    if level.dare is None and not isinstance(board, QuestionBoard):
        ghost = tuple(replace(board.card(card), faded=True) for card in attempt.solution.ghost)
        rows.append(Row(line("ghost"), ghost, "muted", "ghost", hint=line("ghost_hint")))
    reached = played if attempt.finished else played + 1
    columns = tuple(
        Column(
            str(t + 1),
            f"round:{t}" if t < reached and t not in level.locked else "",
            cursor=t == attempt.cursor and bool(attempt.previews),
            locked=t in level.locked,
            flagged=t == flagged,
            hint=_column_hint(board, t, card),
        )
        for t, card in enumerate(cards)
    )
    filled = (replace(row, cells=(*row.cells, *[EMPTY] * rounds)[:rounds]) for row in rows)
    return Tape(columns, tuple(filled))


def _column_hint(board: Board, round: int, card: int | None) -> str:
    if card is None:
        return line("tape.empty", round=round + 1)
    key = "tape.locked" if round in board.level.locked else "tape.played"
    return line(key, round=round + 1, card=board.label(card))


def _gain_cell(level: Level, trace: Trace, round: int) -> Cell:
    gain = float(trace.scores[round + 1] - trace.scores[round])
    return Cell(signed(gain), tone=_tone(level, gain), hint=_explained(level, trace, round))


def _tone(level: Level, gain: float) -> Tone:
    return "bound" if level.sign * gain > TIE else "muted"


def _details(level: Level, trace: Trace, round: int) -> list[str]:
    """Say what a round adds to each of the totals that the score is made of."""
    added = trace.losses[:, round + 1] - trace.losses[:, round]
    lines = [
        f"{name_of(spec)} {signed(loss)}" for spec, loss in zip(level.learners, added, strict=True)
    ]
    if level.rules.realizable:
        lines.append(
            line("question.fit", count=int(level.survivors(trace.tape[: round + 1]).sum()))
        )
    elif level.score == "regret":
        best = trace.best_losses[round + 1] - trace.best_losses[round]
        lines.append(f"{_best_name(level)} {signed(best)}")
    return lines


def _explained(level: Level, trace: Trace, round: int) -> str:
    gain = signed(trace.scores[round + 1] - trace.scores[round])
    return line("comma").join([*_details(level, trace, round), line("you_gain", gain=gain)])


def _best_name(level: Level) -> str:
    return line(f"best.{board_of(level).comparator}")


def hand_block(attempt: Attempt, board: Board) -> Hand:
    """Lay out the cards, each with what it would do at the cursor."""
    level, cursor, moves = attempt.level, attempt.cursor, []
    for card in range(len(level.deck)):
        preview, label = attempt.previews.get(card), board.label(card)
        choice = Choice(
            f"play:{card}",
            label,
            board.card(card).picture,
            tuple(CARD_KEYS[card : card + 1]),
            chosen=attempt.tape[cursor : cursor + 1] == (card,),
            enabled=preview is not None,
        )
        move = Move(choice, pips=board.pips(card))
        if card in level.supply:
            later = [c for t, c in level.locked.items() if t >= len(attempt.tape)]
            left = level.supply[card] - [*attempt.tape, *later].count(card)
            move = replace(move, supply=line("supply", count=left))
        if preview is not None and not is_secret(attempt):
            gain = float(preview.scores[-1] - preview.scores[-2])
            move = replace(
                move,
                choice=replace(choice, hint=_explained(level, preview, cursor)),
                gain=signed(gain),
                tone=_tone(level, gain),
                details=tuple(_details(level, preview, cursor)),
            )
        moves.append(move)
    return Hand(tuple(moves))


def race_block(attempt: Attempt) -> Race | None:
    """Race the totals whose difference is the score. A score that is one total has no race."""
    level, trace = attempt.level, attempt.trace
    if level.score == "loss" or level.rules.realizable or is_secret(attempt):
        return None
    losses = trace.losses[:, -1]
    runners: list[tuple[str, float, Tone, str]] = [
        (name_of(spec), float(loss), "learner", f"{look(spec)}.calm")
        for spec, loss in zip(level.learners, losses, strict=True)
    ]
    between = 0, 1
    if level.score == "regret":
        runners.append((_best_name(level), float(trace.best_losses[-1]), "muted", ""))
        between = int((level.sign * losses).argmin()), len(losses)
    totals = [total for _, total, _, _ in runners]
    # Where a loss can be negative, the bars start well below zero.
    low = min(*totals, -level.rules.rounds / 2 if level.rules.game == "convex" else 0)
    high = max(*totals, level.rules.rounds * 0.75)
    bars = tuple(
        Bar(name, (total - low) / (high - low), number(total), tone, picture)
        for name, total, tone, picture in runners
    )
    return Race(bars, f"{score_name(level)} {number(trace.score)}", between)


def meter_block(
    label: str,
    score: float | None,
    marks: Marks,
    stars: int | None,
    others: Sequence[tuple[float, str, str]],
) -> Meter:
    """Place a score among the marks.

    Args:
        label: What the score is called.
        score: The score, or None while it is secret.
        marks: The level's marks.
        stars: How many of the marks to show as won, or None to hide them all.
        others: More scores to mark, each with its picture and the key of its hint.
    """
    places = [*others]
    if stars is not None:
        for star, mark in enumerate(marks.stars, start=1):
            places.append((mark, "star" if star <= stars else "no_star", f"mark.star{star}"))
    merits = [marks.sign * value for value, _, _ in places]
    high, low = max(merits), min(merits)
    start = 0.0 if low > 0 else low - max(1.0, high - low)
    top = 0.9 if stars is None else 1.0
    # The marks lie close together, so they get most of the track, and the run-up to them the rest.
    knots = ([start, low, high], [0.0, RUN_UP, top]) if high > low else ([start, high], [0.0, top])

    def share(value: float) -> float:
        return float(np.interp(marks.sign * value, [*knots[0], high + 1], [*knots[1], 1.0]))

    shown = ((value, number(value, marks.places), picture, key) for value, picture, key in places)
    return Meter(
        label,
        "?" if score is None else number(score, marks.places),
        0.0 if score is None else share(score),
        tuple(
            Mark(share(v), text, picture, line(key, score=text)) for v, text, picture, key in shown
        ),
    )
