"""Saves a person's games as results files, and their best scores in `bests.json`."""

import re
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from hashlib import sha256
from pathlib import Path

from platformdirs import user_data_path

from arena.play.person import opponent_of, seat_of
from arena.play.record import played_of
from arena.play.score import Result, ScoreKeeper
from arena.referee.match import Totals
from arena.referee.replays import Replay
from arena.report.files import replacing
from arena.results.records import Heading
from arena.results.schedule import ScheduledMatch
from arena.results.store import Store
from arena.rules.packing import pack
from arena.rules.registry import GAMES
from arena.tournament.plan import Pairing


def data_folder() -> Path:
    """Return the folder in which this user's games and progress are kept."""
    return user_data_path("regret-arena", appauthor=False)


@dataclass
class SavedGame:
    """The results file of one game. It is made at the first save, so an unplayed game
    leaves none.
    """

    heading: Heading
    pairing: Pairing
    path: Path | None = None
    store: Store | None = None

    def save(self, replay: Replay, totals: Totals) -> None:
        """Write the game so far, in place of what was saved before."""
        pairing = self.pairing
        if self.path is None:
            name = re.sub(r"\W+", "-", opponent_of(pairing).name)[:40]
            folder = data_folder() / "games"
            folder.mkdir(parents=True, exist_ok=True)
            self.path = folder / f"{datetime.now():%Y-%m-%d-%H%M%S}-{name}.arena"
        self.store = self.store or Store(self.path)
        slot = ScheduledMatch("", pairing.learner_name, pairing.adversary_name, 0, 1, pairing.seed)
        self.store.save_game(self.heading, played_of(slot.blank(self.heading), replay, totals))

    def close(self) -> None:
        """Close the file, if one was made. A later save adds a new run to it."""
        if self.store:
            self.store.close()
        self.store = None


def score_keeper(pairing: Pairing) -> ScoreKeeper:
    """Make the score-keeper for a person's game, with the bests that are stored."""
    keeper = ScoreKeeper(seat_of(pairing), _key(pairing))
    _read_bests(keeper)
    return keeper


def record_score(keeper: ScoreKeeper, result: Result) -> None:
    """Finish a game, and store its score if that is the best yet."""
    _read_bests(keeper)
    before = keeper.best
    keeper.finish(result)
    if keeper.best != before:
        store("bests.json", keeper.saved)


def store(name: str, text: str) -> None:
    """Replace a file in the data folder. Raises `OSError` or `UsageError` if that fails."""
    data_folder().mkdir(parents=True, exist_ok=True)
    with replacing(data_folder() / name) as draft:
        draft.write_text(text, "utf-8")


def _read_bests(keeper: ScoreKeeper) -> None:
    with suppress(OSError):
        keeper.read((data_folder() / "bests.json").read_bytes())


def _key(pairing: Pairing) -> str:
    """Name an opponent and rules in `bests.json`.

    An edited plugin is a new opponent, but a built-in stays the same one across versions.
    """
    other = opponent_of(pairing)
    version = "" if other.installed else other.fingerprint
    # Field by field, so that a rule added in a later version does not orphan the stored bests.
    rules = pairing.rules
    terms = (rules.game, rules.rounds, rules.size, rules.sees, rules.realizable, rules.comparator)
    tables = (rules.hypotheses, rules.source and (rules.source.x, rules.source.y))
    declared = GAMES[rules.game].options
    options = sorted(
        (k, v) for k, v in rules.options.items() if k in declared and v != declared[k].default
    )
    version += repr(options) if options else ""
    digest = sha256(version.encode() + pack((terms, tables))).hexdigest()[:16]
    return f"{other.role} {other.name!a} {digest}"
