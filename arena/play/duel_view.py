"""Builds the view of a game of `binary`, from nothing but what the person may know."""

import numpy as np
from msgspec.structs import replace

from arena.play.blocks import BITS, MOST_ROUNDS, faces_for
from arena.play.cast import character_of, look_of
from arena.play.duel import Duel
from arena.play.opponents import display_name
from arena.play.score import goal
from arena.play.views import (
    Actor,
    Block,
    Buttons,
    Cards,
    Cell,
    Chart,
    Choice,
    Grid,
    Plotline,
    Row,
    View,
)
from arena.play.words import figure, message, plain, prose, say
from arena.rules.errors import Role

MOST_ROWS, MOST_COLUMNS = 16, 16
"""At most this many hypotheses and points of a class are shown."""
MOST_POINTS = 200


def duel_view(duel: Duel) -> View:
    """Return a game's view, whose actions are `instance:POINT`, `move:CHANCE` and `label:BIT`."""
    state = duel.state
    names = {role: _name(duel, role) for role in duel.names}
    view = View(
        title=plain(say("view.title", learner=names["learner"], adversary=names["adversary"])),
        left=_actor(duel, "learner"),
        right=_actor(duel, "adversary"),
    )
    if state.error:
        fault = state.at_fault
        headline = say("view.forfeit", name=names[fault]) if fault else say("view.failed")
        return replace(view, headline=plain(headline), text=message(state.error))
    headline, text = _result(duel) if duel.over else _prompt(duel)
    recent = duel.history.recent(state.played, MOST_ROUNDS)
    wins = [duel.history.went_well(each.number, duel.seat) for each in recent]
    faces = faces_for(duel.rules)
    rows = _hypotheses(duel), _cards(duel), _moves(duel)
    return replace(
        view,
        headline=plain(headline),
        text=prose(text),
        stage=tuple(row for row in rows if row),
        below=(faces.rounds(recent, duel.rules.rounds, wins), _chart(duel)),
        account=faces.account(recent[-1]) if recent else "",
    )


def _prompt(duel: Duel) -> tuple[str, str]:
    state, rules = duel.state, duel.rules
    key = f"label_{rules.sees}" if state.asks == "label" else state.asks or "watch"
    headline = say("view.round", round=state.played + 1, rounds=rules.rounds)
    if state.refused is not None:
        return headline, say("view.refused")
    prompt = say(f"weather.{key}" if rules.constants and duel.seat else f"view.{key}")
    return headline, f"{prompt}\n{goal(duel.seat)}" if duel.seat else prompt


def _result(duel: Duel) -> tuple[str, str]:
    standing = duel.state.standing
    text = say("view.result", mistakes=figure(standing.loss), best=figure(standing.best_loss))
    if duel.rules.sees != "draw":
        text += say("view.expected", expected=figure(standing.expected_loss))
    if duel.skipped:
        text += "\n" + say("free.skipped", rounds=duel.skipped)
    return say("view.over", regret=figure(standing.regret)), text


def _name(duel: Duel, role: Role) -> str:
    return say("view.you") if role == duel.seat else display_name(duel.names[role], role)


def _actor(duel: Duel, role: Role) -> Actor:
    state, name = duel.state, duel.names[role]
    character = character_of(name)
    mood, says = "out" if state.at_fault == role else "calm", ""
    if state.played and not state.error:
        won = duel.history.learner_won(state.played) == (role == "learner")
        mood = "glad" if won else "upset"
        says = character.remark(won, state.played) if character else ""
    # Regret is the person's score in either seat, so it stands on their own card.
    if role == (duel.seat or "adversary"):
        score, measure = state.standing.regret, "view.regret"
    else:
        score = state.standing.loss
        measure = "view.mistakes" if role == "learner" else "measures.forced"
    picture = f"{look_of(name, role)}.{mood}"
    return Actor(
        _name(duel, role), picture, role, "", says, figure(score), say(measure, count=score)
    )


def _cards(duel: Duel) -> tuple[Block, ...]:
    """Show the round in progress if the learner has moved in it, and otherwise the last one."""
    state, faces = duel.state, faces_for(duel.rules)
    if state.asks == "label" and (now := state.pending):
        if now.draw is None:
            guess = faces.face_down(now.seal, "cup" if duel.rules.constants else "back")
        else:
            guess = faces.card("guess", now.draw)
        cards = Cards((guess, faces.card("label", None)))
        return (faces.dial(now.shown), cards) if duel.rules.sees == "odds" else (cards,)
    if not duel.rules.constants:
        return ()
    last = duel.history.round(state.played) if state.played else None
    draw, label = (last.draw, last.label) if last else (None, None)
    return (Cards((faces.card("guess", draw), faces.card("label", label))),)


def _moves(duel: Duel) -> tuple[Block, ...]:
    if duel.seat is None:
        return ()
    question = "move" if duel.seat == "learner" else "label"
    faces = faces_for(duel.rules)
    moves = [Choice(f"{question}:0", faces.name(0), faces.pictures[0], ("left", "0"))]
    if duel.seat == "learner":
        moves.append(Choice("move:0.5", say("view.toss"), "coin.calm", ("t",)))
    moves.append(Choice(f"{question}:1", faces.name(1), faces.pictures[1], ("right", "1")))
    enabled = duel.state.asks == question
    return (Buttons(tuple(replace(move, primary=True, enabled=enabled) for move in moves)),)


def _hypotheses(duel: Duel) -> tuple[Block, ...]:
    """Show what the hypotheses with the fewest errors say, at each point or in this round."""
    rules, state = duel.rules, duel.state
    if rules.constants or (rules.hypotheses is None and state.pending is None):
        return ()
    errors = state.standing.comparator_losses
    errors = np.zeros(rules.size) if errors is None else errors
    leaders = sorted(np.argsort(errors, kind="stable")[:MOST_ROWS].tolist())
    if rules.hypotheses is None:
        assert state.pending
        advice = state.pending.x[leaders].tolist()
        names = tuple(Cell(say("view.hypothesis", number=h)) for h in leaders)
        return (Grid((BITS.sequence(say("view.advice"), advice, "ink"),), names),)
    asked = state.pending.instance if state.pending else None
    count = rules.hypotheses.shape[1]
    points = set(np.linspace(0, count - 1, min(count, MOST_COLUMNS)).round().astype(int).tolist())
    columns = sorted(points if asked is None else points | {asked})
    head = tuple(
        Cell(
            str(point),
            tone="adversary" if point == asked else "gold",
            heat=float(point == asked or state.asks == "instance"),
            action=f"instance:{point}" if state.asks == "instance" else "",
            hint=say("view.point", point=point),
        )
        for point in columns
    )
    rows = []
    for h in leaders:
        out = bool(rules.realizable and errors[h])
        answers = rules.hypotheses[h, columns].tolist()
        cells = tuple(Cell(str(bit), heat=0.3 * bit, tone="learner", faded=out) for bit in answers)
        rows.append(Row(say("view.hypothesis", number=h), cells, total=figure(float(errors[h]))))
    return (Grid(tuple(rows), head),)


def _chart(duel: Duel) -> Chart:
    history, lines = duel.history, []
    for line, name in ((history.bound, "bound"), (history.regret, "regret")):
        rounds, values = line.until(duel.state.played)
        if len(rounds):
            step = 1 + len(rounds) // MOST_POINTS
            kept = slice((len(rounds) - 1) % step, None, step)  # The last round is always kept.
            xs, ys = tuple(rounds[kept].tolist()), tuple(values[kept].tolist())
            bound = name == "bound"
            lines.append(
                Plotline(say(f"view.{name}"), xs, ys, "bound" if bound else "adversary", bound)
            )
    ys = (0.0, *(y for line in lines for y in line.ys))
    top = max(2.0, 1.15 * max(ys))
    return Chart(
        say("view.chart"), tuple(lines), duel.rules.rounds, top, min(ys), say("view.rounds")
    )
