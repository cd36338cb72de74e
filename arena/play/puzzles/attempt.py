"""A player's tape on one level, with its cursor, its undo and what each next move would do."""

from arena.play.puzzles.level import Tape
from arena.play.puzzles.playback import Playback, Trace
from arena.play.puzzles.solver import TIE, Solution


class Attempt:
    """After every change, the whole tape and each card at the cursor are played again.

    >>> from arena.play.puzzles.files import parse_level
    >>> level = parse_level('learner = "hedge"\\nrounds = 2\\ngoal = "most"', "mine")
    >>> attempt = Attempt(Solution(playback := Playback(level)), playback)
    >>> attempt.play(0), attempt.play(0), attempt.stars
    (None, None, 3)
    """

    trace: Trace
    previews: dict[int, Trace]
    """For each card that may be played at the cursor, the tape up to and including it."""

    def __init__(self, solution: Solution, playback: Playback) -> None:
        self.solution, self.playback, self.level = solution, playback, solution.level
        self.history: list[tuple[Tape, int]] = []
        self.tried: set[Tape] = set()
        """Every tape that has been finished."""
        self.conceded: Tape | None = None
        """The tape with which the player rightly called the level's dare impossible."""
        self._show(self.level.mend(()), 0)

    @property
    def tape(self) -> Tape:
        """The cards played so far."""
        return self.trace.tape

    @property
    def stars(self) -> int:
        """The stars that this tape earns, which are none until it is finished."""
        if not self.finished:
            return 0
        if self.can_concede:
            return 3 if self.conceded == self.tape else 0
        return self.solution.marks.earned(self.trace.score)

    @property
    def can_concede(self) -> bool:
        """True if the level has a dare, and this finished tape falls short of it."""
        dare = self.level.dare
        if dare is None or not self.finished:
            return False
        return self.level.sign * (self.trace.score - dare) <= TIE

    def play(self, card: int) -> None:
        """Put a card under the cursor, keep the later rounds, and move on."""
        self._change(self._with(self.cursor, card), self.cursor + 1)

    def press(self, round: int) -> None:
        """Swap a round's card if there is just one other to play, or else put the cursor there."""
        others = {*self.level.options(self.tape[:round])} - {*self.tape[round : round + 1]}
        if round < len(self.tape) and len(self.level.deck) == 2 and others:
            self._change(self._with(round, *others), round if self.finished else len(self.tape))
        else:
            self._show(self.tape, round)

    def step(self, direction: int) -> None:
        """Move the cursor to the nearest free round on one side."""
        end = len(self.tape) + (not self.finished)
        side = range(self.cursor + direction, end if direction > 0 else -1, direction)
        self._show(self.tape, next((t for t in side if t not in self.level.locked), self.cursor))

    def erase(self) -> None:
        """Take back the last card that the player chose."""
        free = [t for t in range(len(self.tape)) if t not in self.level.locked]
        self.load(self.tape[: max(free, default=0)])

    def load(self, tape: Tape) -> None:
        """Replace the whole tape, and put the cursor after it."""
        self._change(tape, self.level.rules.rounds)

    def undo(self) -> None:
        """Go back to the tape and the cursor before the last change."""
        self._show(*self.history.pop())

    def concede(self) -> bool:
        """Call the dare impossible. The call stands only if no tape is better than this one."""
        if self.can_concede and self.solution.is_optimal(self.tape):
            self.conceded = self.tape
        return self.conceded == self.tape

    def _with(self, round: int, card: int) -> Tape:
        return (*self.tape[:round], card, *self.tape[round + 1 :])

    def _change(self, wanted: Tape, cursor: int) -> None:
        before = self.tape, self.cursor
        self._show(self.level.mend(wanted), cursor)
        if self.tape != before[0]:
            self.history.append(before)

    def _show(self, tape: Tape, cursor: int) -> None:
        level = self.level
        while cursor in level.locked:
            cursor += 1
        cursor = min(cursor, len(tape))
        cards = level.options(tape[:cursor])
        whole, *previews = self.playback.traces([tape, *((*tape[:cursor], c) for c in cards)])
        self.trace, self.cursor = whole, cursor
        self.previews = dict(zip(cards, previews, strict=True))
        self.finished = not level.options(tape)
        if self.finished:
            self.tried.add(tape)
