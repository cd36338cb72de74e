"""Games are written to a results file as they are played; personal bests, to a small table."""

import re
from dataclasses import dataclass
from datetime import datetime
from hashlib import sha256
from pathlib import Path

import msgspec
from platformdirs import user_data_path

from arena.play.person import opponent_of, seat_of
from arena.play.record import played_of
from arena.referee.match import Totals
from arena.referee.replays import Replay
from arena.results.records import Heading
from arena.results.schedule import Slot
from arena.results.store import Store
from arena.rules.games import GAMES
from arena.rules.packing import pack
from arena.tournament.plan import Pairing


def data_folder() -> Path:
    return user_data_path("regret-arena", appauthor=False)


@dataclass
class SavedGame:
    """The file is made at the first save, so a game that is never begun leaves nothing."""

    heading: Heading
    pairing: Pairing
    path: Path | None = None
    store: Store | None = None

    def save(self, replay: Replay, totals: Totals) -> None:
        pairing = self.pairing
        if self.path is None:
            name = re.sub(r"\W+", "-", opponent_of(pairing).name)[:40]
            folder = data_folder() / "games"
            folder.mkdir(parents=True, exist_ok=True)
            self.path = folder / f"{datetime.now():%Y-%m-%d-%H%M%S}-{name}.arena"
        self.store = self.store or Store(self.path)
        slot = Slot("", pairing.learner_name, pairing.adversary_name, 0, 1, pairing.seed)
        self.store.save_game(self.heading, played_of(slot.blank(self.heading), replay, totals))

    def close(self) -> None:
        if self.store:
            self.store.close()


def personal_best(pairing: Pairing) -> float | None:
    return _bests().get(_key(pairing))


def record_best(pairing: Pairing, score: float) -> bool:
    """Keep a finished game's score if it is the best yet: most as adversary, least as learner."""
    bests, key = _bests(), _key(pairing)
    sign = 1 if seat_of(pairing) == "adversary" else -1
    if key in bests and sign * (score - bests[key]) <= 1e-9:
        return False
    data_folder().mkdir(parents=True, exist_ok=True)
    draft = data_folder() / "bests.new"
    draft.write_bytes(msgspec.json.encode(bests | {key: score}))
    draft.replace(data_folder() / "bests.json")
    return True


def _bests() -> dict[str, float]:
    try:
        text = (data_folder() / "bests.json").read_bytes()
        return msgspec.json.decode(text, type=dict[str, float])
    except (OSError, msgspec.DecodeError):
        return {}


def _key(pairing: Pairing) -> str:
    """An edited plugin is a new opponent; a built-in stays the same one across versions."""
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
