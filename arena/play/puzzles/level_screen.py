"""The screen on which a level is played."""

from arena.play import words
from arena.play.progress import Solved
from arena.play.puzzles import level_blocks as blocks
from arena.play.puzzles.attempt import Attempt
from arena.play.puzzles.level import Level, Tape
from arena.play.puzzles.playback import Playback
from arena.play.puzzles.screen import KEPT, LOST, PuzzleScreen
from arena.play.puzzles.solver import TIE, Solution
from arena.play.puzzles.theorem import theorem_chart
from arena.play.puzzles.wording import (
    actor_of,
    goal_of,
    line,
    number,
    paragraph,
    score_name,
    text_of,
    title_of,
)
from arena.play.views import Actor, Block, Choice, Meter, Prose, Span, View

TRIES_BEFORE_CONCEDING = 2


class LevelScreen(PuzzleScreen):
    """A level, solved and ready to play.

    Args:
        level: The level.
        tape: A tape to start from, as text.
        rival: A friend's finished tape, whose score is marked on the meter.
    """

    def __init__(self, level: Level, tape: str = "", rival: str = "") -> None:
        super().__init__()
        self.level, self.name, self.key = level, level.name, level.key
        self.look = blocks.board_of(level)
        self.playback = Playback(level)
        try:
            self.solution = Solution(self.playback)
            self.attempt = Attempt(self.solution, self.playback)
            self.attempt.load(level.deck.read(tape))
        except BaseException:
            self.close()
            raise
        theirs = level.mend(level.deck.read(rival))
        self.rival = None if level.options(theirs) else level.sign * self.solution.merit(theirs)
        self.notice = ""
        """The key of a line that answers the last action."""
        self.hinted = self.attempt.tape
        """The tape that the second hint speaks of. An edit ends that hint."""
        self._chart: dict[tuple[Tape, str], Block | None] = {}

    @property
    def title(self) -> str:
        return title_of(self.level)

    def close(self) -> None:
        self.playback.close()

    def solved(self) -> Solved:
        attempt = self.attempt
        merit = round(self.level.sign * attempt.trace.score, 9)
        return Solved(attempt.stars, merit, self.level.deck.write(attempt.tape))

    def summary(self) -> str:
        """Give the score, and a green square for each round that kept the optimum in reach."""
        tape, solution = self.attempt.tape, self.solution
        kept = sum(solution.is_optimal(tape[: t + 1]) for t in range(len(tape)))
        score = number(self.attempt.trace.score, solution.marks.places)
        return f"{KEPT * kept}{LOST * (len(tape) - kept)}\n{score_name(self.level)} {score}"

    def theorem(self) -> tuple[Prose, Block | None]:
        key = self.attempt.tape, words.language()
        if key not in self._chart:
            self._chart = {key: theorem_chart(self.playback, self.attempt.tape)}
        return text_of(self.level, "theorem"), self._chart[key]

    def act(self, verb: str, value: str, best: Solved | None) -> str:
        self.notice = ""
        if verb == "hint":
            self.hinted = self.attempt.tape
        return super().act(verb, value, best)

    def edit(self, verb: str, value: str, best: Solved | None) -> None:
        attempt = self.attempt
        match verb:
            case "play":
                attempt.play(int(value))
            case "round":
                attempt.press(int(value))
            case "step":
                attempt.step(int(value))
            case "erase":
                attempt.erase()
            case "undo":
                attempt.undo()
            case "restart":
                attempt.load(())
            case "best" if best:
                attempt.load(self.level.deck.read(best.tape))
                if best.stars == 3:
                    attempt.concede()
            case "concede" if not attempt.concede():
                self.notice = "dare.not_yet"

    def board(self, best: Solved | None) -> View:
        attempt, look = self.attempt, self.look
        scene = None if blocks.is_secret(attempt) else look.scene(attempt)
        top = (scene, blocks.race_block(attempt), self._meter())
        first, *second = self._actors()
        slip = self.solution.first_slip(attempt.tape) if self._shows_slip() else None
        return View(
            headline=goal_of(self.level),
            text=self._text(slip),
            left=first,
            right=second[0] if second else None,
            stage=(tuple(filter(None, top)), (blocks.tape_block(attempt, look, slip),)),
            below=(blocks.hand_block(attempt, look),),
            choices=self._choices(best),
            shortcuts=(
                Choice("step:-1", line("keys.left"), keys=("left",)),
                Choice("step:1", line("keys.right"), keys=("right",)),
                Choice("erase", line("keys.erase"), keys=("backspace",)),
            ),
            account=self._account(),
        )

    def _has_tried_enough(self) -> bool:
        return len(self.attempt.tried) >= min(TRIES_BEFORE_CONCEDING, len(self.solution.tapes))

    def _shows_slip(self) -> bool:
        return self.hints == 2 and self.hinted == self.attempt.tape

    def _text(self, slip: int | None) -> Prose:
        attempt, level = self.attempt, self.level
        if self.notice:
            return paragraph(self.notice)
        if self._shows_slip():
            return (
                paragraph("hint.no_slip")
                if slip is None
                else paragraph("hint.slip", round=slip + 1)
            )
        if self.hints in (1, 3) and attempt.stars < 3:
            hint = text_of(level, "question" if self.hints == 1 else "principle")
            return Span(line("hint.prefix"), bold=True), *hint
        if not attempt.finished:
            return text_of(level, "brief")
        if attempt.can_concede:
            if attempt.stars:
                return paragraph("dare.right")
            return paragraph("dare.short" if self._has_tried_enough() else "dare.first")
        marks = self.solution.marks
        mark = number(marks.stars[min(2, attempt.stars)], marks.places)
        return paragraph(f"over.stars{attempt.stars}", mark=mark)

    def _meter(self) -> Meter:
        attempt, level, solution = self.attempt, self.level, self.solution
        stars: int | None = attempt.stars
        if level.dare is None:
            others = [(level.sign * solution.merit(solution.ghost), "ghost", "mark.ghost")]
        else:
            others = [(level.dare, "flag", "mark.dare")]
            if not stars:  # Shown any sooner, the marks would tell if the dare can be met.
                stars = None
        if self.rival is not None:
            others.append((self.rival, "flag", "mark.rival"))
        score = None if blocks.is_secret(attempt) else attempt.trace.score
        return blocks.meter_block(score_name(level), score, solution.marks, stars, others)

    def _actors(self) -> list[Actor]:
        """The faces follow the score: a learner is upset when the player hurts it."""
        attempt, level = self.attempt, self.level
        mood, says = "calm", ""
        if attempt.finished:
            hurt = not attempt.can_concede and (attempt.stars > 0) == (level.goal == "most")
            mood = "upset" if hurt else "glad"
            conceded = attempt.conceded == attempt.tape
            says = line("says.conceded" if conceded else f"says.{level.goal}{attempt.stars}")
        elif attempt.tape and not level.blind:
            scores = attempt.trace.scores
            mood = "upset" if scores[-1] - scores[-2] > TIE else "calm"
        first, *others = level.learners
        return [
            actor_of(level, first, mood, says),
            *(actor_of(level, other, mood, "") for other in others),
        ]

    def _choices(self, best: Solved | None) -> tuple[Choice, ...]:
        attempt = self.attempt
        begun = attempt.tape != self.level.mend(())
        choices = [
            Choice("undo", line("undo"), keys=("u", "z"), enabled=bool(attempt.history)),
            Choice("restart", line("restart"), keys=("r",), enabled=begun),
        ]
        if best:
            choices.append(Choice("best", line("my_best"), keys=("y",)))
        if self.level.dare is not None:
            enabled = self._has_tried_enough() and attempt.can_concede and not attempt.stars
            button, hint = line("dare.button"), line("dare.hint")
            choices.append(Choice("concede", button, keys=("i",), enabled=enabled, hint=hint))
        return *choices, *self.common_choices()

    def _account(self) -> str:
        attempt = self.attempt
        score = "?" if blocks.is_secret(attempt) else number(attempt.trace.score)
        return line(
            "account",
            played=len(attempt.tape),
            rounds=self.level.rules.rounds,
            name=score_name(self.level),
            score=score,
        )
