"""What the tutor and the exploiter found, as views."""

from collections.abc import Sequence

from arena.classroom.records import CheckRecord, Growth
from arena.play.blocks import bars
from arena.play.cast import EXPLOITER
from arena.play.views import Bars, Block, Chart, Line, Note, Notes, Span, Tone, View
from arena.play.words import figure, has, plain, prose, say
from arena.results.records import Played
from arena.rules.games import GAMES


def tutored(record: CheckRecord) -> View:
    title = say("workshop.tutor")
    notes = [Note("", (Span(one.message),), code=one.labels or "") for one in record.findings]
    if record.trace:
        notes.append(Note(say("workshop.trace"), (), code=record.trace.rstrip()))
    stage = ((Notes(tuple(notes)),),) if notes else ()
    if record.status != "ok":
        return View(title=title, headline=say("workshop.failed"), stage=stage)
    below: list[Block] = [_opponents(record)]
    if record.growth:
        below.append(_growth(record.growth, record.side))
    return View(
        title=title,
        headline=say("workshop.legal" if notes else "workshop.passes"),
        text=() if notes else prose(say("workshop.passes_text")),
        stage=stage,
        below=tuple(below),
    )


def exploited(played: Played) -> View:
    record, curves, measure = played.record, played.curves, played.traits.ranked_by
    assert curves is not None
    values = curves.loss if curves.regret is None else curves.regret
    xs, ys = (0.0, *curves.rounds.tolist()), (0.0, *values.tolist())
    chart = _chart(say("workshop.beside"), [Line(_word(measure), xs, ys, "adversary")])
    how = Note(say("workshop.how"), (Span(played.explanation or ""),), EXPLOITER.picture)
    score = figure(getattr(record, measure))
    return View(
        title=say("workshop.exploiter"),
        headline=say("workshop.forced", measure=_word(measure), score=score),
        text=prose(
            say("workshop.proved" if record.exact else "workshop.found", rounds=record.rounds)
        ),
        stage=((Notes((how,)),), (chart,)) if played.explanation else ((chart,),),
    )


def _opponents(record: CheckRecord) -> Bars:
    game = GAMES[record.game]
    measure = "regret" if game.has_regret else "mistakes" if game.counts_mistakes else "loss"
    tone: Tone = "adversary" if record.side == "learner" else "learner"
    scores = [
        (getattr(match, tone), getattr(match, measure), tone, "")
        for match in record.matches
        if match.status == "ok"
    ]
    title = say("workshop.against", measure=_word(measure), rounds=record.matches[0].rounds)
    return bars(title, max(1.0, *(score for _, score, _, _ in scores)), *scores)


def _growth(growth: Growth, tone: Tone) -> Chart:
    def line(label: str, field: str, tone: Tone) -> Line:
        known = [row for row in growth.horizons if getattr(row, field) is not None]
        xs, ys = (row.rounds for row in known), (getattr(row, field) for row in known)
        return Line(label, (0, *xs), (0, *ys), tone, dashed=field != "value")

    lines = [
        line(say("workshop.yours"), "value", tone),
        line(growth.reference, "reference", "muted"),
        line("minimax", "minimax", "bound"),
    ]
    title = say("workshop.growth", measure=_word(growth.measure))
    return _chart(title, [one for one in lines if len(one.xs) > 1])


def _chart(title: str, lines: Sequence[Line]) -> Chart:
    ys = [y for line in lines for y in line.ys]
    right = max((line.xs[-1] for line in lines), default=1)
    top, bottom = 1.1 * max([1.0, *ys]), min([0.0, *ys])
    return Chart(title, tuple(lines), right, top, bottom, say("workshop.rounds"))


def _word(measure: str) -> str:
    key = f"measures.{measure.replace(' ', '_')}"
    return plain(say(key)) if has(key) else measure
