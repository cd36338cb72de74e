"""Recognize the classic errors of online learning from how a plugin played.

Slips in the Python itself get their help in every command, from `arena.referee.cures` and
`arena.plugins.spelling`.
"""

from dataclasses import replace

import numpy as np

from arena.classroom.grading.growth import LINEAR, growth_of, is_linear
from arena.classroom.grading.opponents import MatchTemplate
from arena.classroom.grading.plan import GradingPlan, PlayerResult
from arena.classroom.records import Finding
from arena.players.plugins import PluginSpec
from arena.players.spec import PlayerSpec
from arena.referee.cures import EARLIEST_UNDERFLOW, likely_mistake
from arena.referee.factories import Batch, LocalFactory
from arena.referee.match import KeepOptions
from arena.referee.recording import Recording
from arena.referee.referee import Referee
from arena.referee.replays import Replay
from arena.results.records import PlayedMatch
from arena.rules.arrays import Array, Bools
from arena.rules.errors import Forfeit
from arena.rules.players import Learner
from arena.rules.registry import GAMES
from arena.rules.text import figure
from arena.sandbox.errors import retried
from arena.tournament.plan import Pairing
from arena.tournament.play import play_pairing

COPIES = 16
"""This many copies of a learner play the same game, to show whether it flips its own coin."""
MOSTLY = 0.9
"""A learner is predictable if it is certain of its move in this share of the rounds."""
FEWEST_SCORES = 20
"""A classifier is called one-sided only after this many scores."""
MOST_LABELS_SHOWN = 100
"""The length of the game whose labels a student is shown, at most."""
MISSPELT = (
    "The arena calls a method only under its exact name, such as start, predict or update, and "
    "only if its def stands directly inside the class."
)
UNDERFLOW_CURE = (
    "A float cannot hold a number below about 1e-308 or above 1e308, so a product of many factors "
    "ends up as 0 or infinity. Keep each total loss rather than each weight, and subtract the "
    "smallest before you exponentiate; or divide the weights by their sum in every round."
)


def diagnose(side: PlayerResult, grading_plan: GradingPlan, probing: bool = True) -> list[Finding]:
    """Return the classic errors that a plugin's matches show.

    With `probing`, a learner also plays one short game, which shows whether it is predictable.
    """
    findings = _misspellings(side.player_spec)
    if side.likeness and side.unchanged:
        findings.append(Finding("unchanged", side.likeness.notice))
    if side.failure:
        return findings + explain_failure(side.failure.played)
    if grading_plan.role != "learner" or not side.graded_matches:
        return findings
    rounds = min(MOST_LABELS_SHOWN, int(grading_plan.opening.rounds or 0))
    if probing and (pairing := probing_match(side, grading_plan, rounds)):
        for game in play_pairing(pairing, KeepOptions(replays=True)).replays:
            if not GAMES[grading_plan.game].randomized:
                findings += _one_sided(game)
            elif grading_plan.rubric.settings.sees != "draw":
                findings += _predictability(pairing, game)
    return findings + _broken_guarantee(side) + _linear(side)


def probing_match(side: PlayerResult, grading_plan: GradingPlan, rounds: int) -> Pairing | None:
    """Return one game against the game's reference adversary, under a public seed.

    Return None if the rubric has no such opponent, or if the learner declines the game.
    """
    rival = grading_plan.players.reference("adversary")
    opponents = [match.template.opponent for match in side.graded_matches]
    if not rival or not any(each.player_spec.searches or each.spec == rival for each in opponents):
        return None
    # The seed is a public one, since the student is shown this game.
    settings = replace(grading_plan.main.settings, rounds=rounds, repeat=1, sees="odds", seed=0)
    template = MatchTemplate.against(grading_plan.players.one(rival, "adversary"), rival, settings)
    learner = grading_plan.admitted(side.player_spec)
    return template.filled(learner, learner.name) if template and template.suits(learner) else None


def explain_failure(played: PlayedMatch) -> list[Finding]:
    """Explain at length the usual mistake that ended a match, if it was one of those."""
    if (failure := played.failure) is None:
        return []
    mistake = likely_mistake(failure, played.record.game)
    if mistake is None:
        return []
    advice = {
        "no-return": (
            f"{failure.method} ended without returning anything. End every branch of it with "
            "`return`; printing a value or storing it is not enough."
        ),
        "no-game": (
            f"A class that names no game plays {Learner.game}, where a move is one number. "
            'For another game, give the class a line such as `game = "experts"`.'
        ),
        "slow-start": (
            "It ran out of time before round 1. The file is run afresh for every game, so put "
            'trials of your own under `if __name__ == "__main__":`, and keep start quick.'
        ),
        "underflow": (
            f"It played until round {failure.round or 0:,}, so its weights probably underflow "
            f"or overflow. {UNDERFLOW_CURE}"
        ),
    }
    return [Finding(mistake, advice[mistake])]


def stopped_learning(long_game: PlayedMatch) -> list[Finding]:
    """Report odds that froze during a long game, which is how weights underflow without
    an error.
    """
    # Under truthful labels a learner that has found the truth rightly stands still.
    if not long_game.replays or long_game.replays[0].rules.realizable:
        return []
    moves = long_game.replays[0].moves
    changes = np.flatnonzero((moves[1:] != moves[:-1]).reshape(len(moves) - 1, -1).any(axis=1))
    if len(changes) < EARLIEST_UNDERFLOW or changes[-1] > 0.9 * len(moves):
        return []
    lead = f"In a game of {len(moves):,} rounds its odds froze in round {changes[-1] + 2:,}"
    cause = "Unless it stops learning there on purpose, its weights probably underflow"
    return [Finding("underflow", f"{lead}. {cause}. {UNDERFLOW_CURE}")]


def _misspellings(player: PlayerSpec) -> list[Finding]:
    """Report the misspelt or misplaced method that kept a plugin from loading, if one did."""
    if isinstance(player, PluginSpec) and player.unfit and player.unfit.kind == "misspelt":
        return [Finding("misspelt", MISSPELT)]
    return []


def _one_sided(game: Replay) -> list[Finding]:
    """Report a classifier that answers False, or a probability, when it means -1."""
    signs = GAMES[game.rules.game].counts_mistakes and game.labels.min() < 0
    if not signs or len(game.moves) < FEWEST_SCORES or game.moves.min() < 0:
        return []
    advice = (
        "Its score was never negative, so it always predicted +1: that is what 0, False and any "
        "probability mean here. Return a number below 0 to predict -1."
    )
    return [Finding("one-sided", advice)]


def _broken_guarantee(side: PlayerResult) -> list[Finding]:
    for match in side.graded_matches:
        if match.record.verdict == "violated":
            advice = f"Its guarantee is false: against {match.template.name} it broke its bound."
            return [Finding("violated", advice)]
    return []


def _linear(side: PlayerResult) -> list[Finding]:
    growth = growth_of(side.metric, side.graded_matches, side.reference)
    if not is_linear(growth) or (growth.reference_exponent or 0) > LINEAR:
        return []
    shorter, longest = growth.horizons[-2:]
    advice = (
        f"Its {growth.measure} grows in step with the game: {figure(shorter.value)} in "
        f"{shorter.rounds:,} rounds, and {figure(longest.value)} in {longest.rounds:,}. "
        "A sound learner's regret per round shrinks toward 0, and this one's does not."
    )
    return [Finding("linear", advice)]


def _predictability(pairing: Pairing, game: Replay) -> list[Finding]:
    """Report a learner whose odds give its move away, since it has no coin or flips its own."""
    rules = game.rules
    if _certain_rounds(game).mean() < MOSTLY:
        return []
    try:
        flips = _flips_a_coin(pairing, game)
    except Forfeit:  # The graded matches went well, and this game was only a probe.
        return []
    score = game.score()
    cost = f"loses {figure(score.expected_loss[-1, 0])} in {rules.rounds:,} rounds"
    if score.regret is not None:
        cost += f", a regret of {figure(score.regret[-1, 0])}"
    if flips:
        advice = (
            "It flips its own coin: after the same history, it is certain of different moves. "
            f"The adversary sees what predict returns, and so sees the coin; it {cost}. "
            "Return the odds that you were drawing from, and let the referee draw."
        )
        return [Finding("own-coin", advice)]
    if rules.realizable:  # Where labels tell the truth, no coin is needed.
        return []
    labels, what = game.labels, "these labels"
    if labels.ndim > 1:
        unit = GAMES[rules.game].unit
        labels, what = labels.argmax(axis=1), f"a cost of 1 for each of these {unit} in turn"
    advice = (
        "It is deterministic: it stakes everything on one move, which an adversary can foresee and "
        "punish in every round. This is Cover's impossibility, and the way out is to return odds "
        f"that leave room for doubt. Against {what} it {cost}:"
    )
    between = "" if labels.dtype.kind == "i" and labels.max() <= 9 else " "
    return [Finding("deterministic", advice, between.join(map(str, labels)))]


def _certain_rounds(game: Replay) -> Bools:
    """Return, for each round, whether the odds gave the draw away."""
    rounds = len(game.moves)
    scorer = GAMES[game.rules.game](game.rules, rounds)
    doubt = np.abs(scorer.show_odds(game.moves) - scorer.show_draw(game.moves, game.draws))
    return np.asarray(doubt.reshape(rounds, -1).max(axis=1) < 1e-9)


@retried
def _flips_a_coin(pairing: Pairing, game: Replay) -> bool:
    """Replay a game to copies of the learner, and return whether two with the same past differ."""

    def copied(rows: Array) -> Array:
        return rows[:, None].repeat(COPIES, axis=1)

    instances = None if game.instances is None else copied(game.instances)
    recording = LocalFactory("", lambda: Recording(instances, copied(game.labels)))
    alike = np.ones(COPIES, dtype=bool)
    with pairing.learner.open(pairing.limits) as learner:
        referee = Referee(learner, recording, Batch(game.rules, COPIES), pairing.seed)
        for _ in game.labels:
            referee.pose()
            referee.commit()
            if not np.allclose(referee.move[alike], referee.move[0]):
                return True
            alike &= (referee.draw == referee.draw[0]).reshape(COPIES, -1).all(axis=1)
            referee.reveal()
    return False
