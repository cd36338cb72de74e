"""Turns the findings of the tutor and the exploiter into views for the workshop."""

from collections.abc import Sequence

from arena.classroom.records import CheckRecord, Growth
from arena.play.cast import EXPLOITER
from arena.play.views import Block, Chart, Note, NoteRow, Plotline, Tone, View
from arena.play.words import figure, has, message, plain, prose, say
from arena.results.records import PlayedMatch


def tutored(record: CheckRecord) -> View:
    """Return the view of the tutor's report: its findings, marks and counterexamples."""
    title = say("workshop.tutor")
    notes = [Note("", message(one.message), code=one.labels or "") for one in record.findings]
    if record.trace:
        notes.append(Note(say("workshop.trace"), (), code=record.trace.rstrip()))
    if record.error:
        return View(title=title, headline=say("workshop.failed"), stage=_stacked(notes))
    flawless = record.points == record.out_of and not record.findings
    for mark in record.marks:
        heading = f"{figure(mark.points)}/{figure(mark.out_of)} · {mark.name}"
        notes.append(Note(heading, message(mark.reason), "right" if mark.met else "wrong"))
    for counterexample in record.witnesses:
        text = f"{counterexample.summary}\n{counterexample.explanation}".strip()
        notes.append(Note(counterexample.opponent, message(text), EXPLOITER.picture))
    growth = record.growth
    return View(
        title=title,
        headline=say("workshop.points", points=figure(record.points), most=figure(record.out_of)),
        text=prose(say("workshop.passes" if flawless else "workshop.legal")),
        stage=_stacked(notes),
        below=(_growth(growth, record.side),) if growth and len(growth.horizons) > 1 else (),
    )


def exploited(played: PlayedMatch) -> View:
    """Return the view of the exploiter's match: the score that it forced, and how."""
    record, curves, measure = played.record, played.curves, played.traits.ranked_by
    assert curves is not None
    values = curves.loss if curves.regret is None else curves.regret
    xs, ys = (0.0, *curves.rounds.tolist()), (0.0, *values.tolist())
    chart = _chart(say("workshop.beside"), [Plotline(_word(measure), xs, ys, "adversary")])
    how = Note(say("workshop.how"), message(played.explanation or ""), EXPLOITER.picture)
    score = figure(getattr(record, measure))
    return View(
        title=say("workshop.exploiter"),
        headline=say("workshop.forced", measure=_word(measure), score=score),
        text=prose(
            say("workshop.proved" if record.exact else "workshop.found", rounds=record.rounds)
        ),
        stage=((NoteRow((how,)),), (chart,)) if played.explanation else ((chart,),),
    )


def _stacked(notes: Sequence[Note]) -> tuple[tuple[Block, ...], ...]:
    return tuple((NoteRow((note,)),) for note in notes)


def _growth(growth: Growth, tone: Tone) -> Chart:
    def line(label: str, field: str, tone: Tone) -> Plotline:
        known = [row for row in growth.horizons if getattr(row, field) is not None]
        xs, ys = tuple(row.rounds for row in known), tuple(getattr(row, field) for row in known)
        # Joining a lone point to 0 would draw a line below what any learner can reach.
        if len(known) < 2:
            return Plotline(label, xs, ys, tone)
        return Plotline(label, (0, *xs), (0, *ys), tone, dashed=field != "value")

    lines = [
        line(say("workshop.yours"), "value", tone),
        line(growth.reference, "reference", "muted"),
        line("minimax", "minimax", "bound"),
    ]
    title = say("workshop.growth", measure=_word(growth.measure))
    return _chart(title, [one for one in lines if one.xs])


def _chart(title: str, lines: Sequence[Plotline]) -> Chart:
    ys = [y for line in lines for y in line.ys]
    right = max((line.xs[-1] for line in lines), default=1)
    top, bottom = 1.1 * max([1.0, *ys]), min([0.0, *ys])
    return Chart(title, tuple(lines), right, top, bottom, say("workshop.rounds"))


def _word(measure: str) -> str:
    key = f"measures.{measure.replace(' ', '_')}"
    return plain(say(key)) if has(key) else measure
