"""Read a level from TOML, and name the line of any mistake in it."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from hashlib import sha256
from math import isfinite
from pathlib import Path
from typing import Any, get_args

from arena.data.options import ReadOptions
from arena.data.toml_files import parse_toml, read_toml_text
from arena.play.puzzles import decks
from arena.play.puzzles.decks import MOST_CARDS, TOO_LARGE, Card
from arena.play.puzzles.level import Deck, Goal, Level, Scoring
from arena.players.resolve import PLUGIN, resolve
from arena.players.spec import PlayerSpec
from arena.rules.errors import UsageError, unknown
from arena.rules.options import whole_number
from arena.rules.registry import GAMES
from arena.rules.values import Rules
from arena.sandbox.limits import Limits

MOST_ROUNDS = 24
LONGEST_TEXT = 300
NEEDED = {"learner": '"hedge"', "rounds": "10", "goal": '"most"'}
TEXTS = ("title", "brief", "question", "principle", "theorem")
KEYS = (
    *NEEDED,
    *("game", "score", "card", "supply", "locked", "open_questions", "blind", "dare"),
    *TEXTS,
)
CARD_HEADER = re.compile(r"""\s*\[\[\s*["']?card["']?\s*\]\]""")


def read_level(path: str | os.PathLike[str], limits: Limits | None = None) -> Level:
    """Read a user's level. The files that it names are looked for beside it.

    Its stars are saved under a hash of the level and its learners, so an edit starts afresh.
    """
    text, file = read_toml_text(path), Path(path).expanduser()
    level = parse_level(text, os.fspath(path), file.parent, limits)
    sources = (text, *(spec.fingerprint for spec in level.learners if not spec.built_in))
    return replace(level, name=file.name, key=f"file-{sha256(repr(sources).encode()).hexdigest()}")


def parse_level(text: str, name: str, folder: Path = Path(), limits: Limits | None = None) -> Level:
    """Turn the text of a level's file into a level, or raise a `UsageError` with the line.

    >>> parse_level('learner = "hedge"\\nrounds = 10\\ngoal = "most"', "mine").deck.names
    ('0', '1')
    """
    return LevelFile(text, name, folder, limits or Limits()).level()


class LevelFile:
    """A level's text, which is checked key by key."""

    def __init__(self, text: str, name: str, folder: Path, limits: Limits) -> None:
        self.name, self.folder, self.limits = name, folder, limits
        self.lines = text.split("\n")
        self.table = parse_toml(text, name)

    def level(self) -> Level:
        """Build the level, or raise a `UsageError` at the first mistake."""
        self._check_keys()
        goal = self._word("goal", get_args(Goal), "most")
        rounds = self._rounds()
        learners = self._learners()
        game = self._game(learners)
        with self._at("learner"):
            learners = [spec.for_game(game, ReadOptions()) for spec in learners]
        rules = self._rules(game, rounds, learners)
        deck = self._deck(rules)
        level = Level(
            self.name,
            tuple(learners),
            rules,
            deck,
            goal,
            self._scoring(rules, len(learners)),
            self._supply(deck),
            self._locked(deck, rounds),
            self._flag("open_questions"),
            self._flag("blind"),
            self._dare(),
            {key: self._text(key) for key in TEXTS if key in self.table},
            self.limits,
            self._place("rounds"),
            self.name,
        )
        self._check_playable(level)
        return level

    def _check_keys(self) -> None:
        for key in self.table:
            if key not in KEYS and not self._is_option(key):
                options = (option for game in GAMES.values() for option in game.options)
                with self._at(key):
                    raise unknown("key", key, dict.fromkeys([*KEYS, *options]))
        for key, example in NEEDED.items():
            if key not in self.table:
                raise UsageError(
                    f"{self._place(key)}: a level needs `{key}`; "
                    f"add a line such as {key} = {example}, above any [[card]]"
                )

    def _is_option(self, key: str) -> bool:
        named = self.table.get("game")
        if isinstance(named, str) and named in GAMES and key in GAMES[named].options:
            return True  # This saves loading every game.
        return any(key in game.options for game in GAMES.values())

    def _rounds(self) -> int:
        with self._at("rounds"):
            rounds = self.table["rounds"]
            if type(rounds) is int and rounds > MOST_ROUNDS:
                raise ValueError(f"{TOO_LARGE}; a level may have at most {MOST_ROUNDS} rounds")
            return whole_number("rounds", rounds, 1, MOST_ROUNDS)

    def _learners(self) -> list[PlayerSpec]:
        with self._at("learner"):
            given = self.table["learner"]
            names = given if isinstance(given, list) else [given]
            if not (1 <= len(names) <= 2 and all(isinstance(name, str) for name in names)):
                raise ValueError('learner is a name or a file in "quotes", or a list of two')
            return [self._learner(name) for name in names]

    def _learner(self, name: str) -> PlayerSpec:
        if plugin := PLUGIN.fullmatch(name):
            name = self._beside(plugin["path"]) + name[plugin.end("path") :]
        elif name.lower().endswith(".zip") or "/" in name:
            name = self._beside(name)
        found = resolve(name, "learner", self.limits)
        if len(found) != 1:
            raise ValueError(f"{name} holds {len(found)} learners; name one file")
        if failure := getattr(found[0], "failure", None):
            raise failure
        return found[0]

    def _beside(self, name: str) -> str:
        return str(self.folder / Path(name).expanduser())

    def _game(self, learners: list[PlayerSpec]) -> str:
        """Without a `game`, choose the first that suits the learners and the options."""
        shared = [game for game in learners[0].games if game in learners[-1].games]
        if "game" not in self.table:
            options = self.table.keys() - {*KEYS}
            shared.sort(
                key=lambda game: (bool(options - {*GAMES[game].options}), GAMES[game].order)
            )
            with self._at("learner"):
                if not shared:
                    raise ValueError("these two learners have no game in common")
            return shared[0]
        with self._at("game"):
            game = str(self.table["game"]).lower()
            if game not in GAMES:
                raise unknown("game", game, GAMES)
            for spec in learners:
                if game not in spec.games:
                    raise ValueError(f"{spec.name} plays {', '.join(spec.games)}, and not {game}")
            return game

    def _rules(self, game: str, rounds: int, learners: list[PlayerSpec]) -> Rules:
        kind = GAMES[game]
        options = {name: option for name, option in kind.options.items() if name != "source"}
        values = {name: option.default for name, option in options.items()}
        with self._at("learner"):
            for spec in learners:
                values |= {k: v for k, v in spec.preferred_options().items() if k in options}
        given = [key for key in self.table if key not in KEYS]
        for key in given:
            with self._at(key):
                if key not in options:
                    raise ValueError(f"a level of the game {game} takes no `{key}`")
                value = options[key].check(key, self.table[key])
                values[key] = self._data(key, value) if options[key].file else value
        with self._at(self._size_key()):
            rules = kind.configure(Rules(game, rounds, 1), values)
            if rules.size > kind.max_size:
                raise ValueError(f"{TOO_LARGE}; use far fewer {kind.unit}")
        with self._at("learner"):
            for spec in learners:
                if not spec.supports(rules, self.limits):
                    raise ValueError(
                        f"{spec.name} cannot play under these rules; "
                        "`arena list` says what each learner needs"
                    )
        return rules

    def _data(self, key: str, value: Any) -> Any:
        """Pass on a name or a table as it is, and look for a file beside the level."""
        if not isinstance(value, str | list):
            raise ValueError(f'{key} is a name or a file in "quotes", or a list of rows')
        is_file = isinstance(value, str) and Path(value).suffix[1:].isalpha()
        return self._beside(str(value)) if is_file else value

    def _size_key(self) -> str:
        """Name the key that is most likely at fault if the game's options do not make a level."""
        keys = ("hypotheses", "loss", "size", "game")
        return next((key for key in keys if key in self.table), "learner")

    def _deck(self, rules: Rules) -> Deck:
        if "card" not in self.table:
            with self._at(self._size_key()):
                return decks.deck_of([decks.checked(c, rules) for c in decks.every_move(rules)])
        tables = self.table["card"]
        with self._at("card"):
            if not (isinstance(tables, list) and all(type(table) is dict for table in tables)):
                raise ValueError("start each card with a line [[card]]")
            if not 2 <= len(tables) <= MOST_CARDS:
                raise ValueError(f"a level has from 2 to {MOST_CARDS} cards, not {len(tables)}")
        cards: list[Card] = []
        for number, table in enumerate(tables):
            cards.append(self._card(number, table, rules, [card.name for card in cards]))
        return decks.deck_of(cards)

    def _card(self, number: int, table: dict[str, Any], rules: Rules, taken: list[str]) -> Card:
        for key in table.keys() - {"name", "x", "y"}:
            with self._at(key, number):
                raise ValueError(f"a card has `name`, `x` and `y`; put `{key}` above the cards")
        name = table.get("name", "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdef"[number])
        with self._at("name", number):
            if not (isinstance(name, str) and re.fullmatch(r"[\w+:-]{1,8}", name)):
                raise ValueError('a card\'s name is up to 8 letters or digits, in "quotes"')
            if name in taken:
                raise ValueError(f"two cards are called {name!r}; rename one")
        try:
            if "y" not in table:
                raise ValueError("a card needs a label `y`")
            return decks.checked(Card(name, table.get("x"), table["y"]), rules)
        except ValueError as error:
            with self._at("x" if "`x`" in str(error) else "y", number):
                raise

    def _scoring(self, rules: Rules, learners: int) -> Any:
        traits = GAMES[rules.game].traits(rules)
        score = self._word("score", get_args(Scoring), "regret" if traits.has_regret else "loss")
        with self._at("score"):
            if score == "regret" and not traits.has_regret:
                raise ValueError(f'the game {rules.game} has no regret; write score = "loss"')
            if score == "gap" and learners != 2:
                raise ValueError('a gap needs two learners, as in learner = ["hedge", "coin"]')
        return score

    def _supply(self, deck: Deck) -> dict[int, int]:
        with self._at("supply"):
            supply = self.table.get("supply", {})
            if not isinstance(supply, dict):
                raise ValueError(f'write supply = {{ "{deck.names[-1]}" = 3 }} to limit that card')
            return {
                deck.find(name): whole_number("supply", most, 0, MOST_ROUNDS)
                for name, most in supply.items()
            }

    def _locked(self, deck: Deck, rounds: int) -> dict[int, int]:
        if "locked" not in self.table:
            return {}
        with self._at("locked"):
            text = self.table["locked"]
            if not isinstance(text, str) or len(names := deck.split(text)) != rounds:
                raise ValueError(
                    f'locked is {rounds} cards in "quotes", with a dot for each free round'
                )
            return {t: deck.find(name) for t, name in enumerate(names) if name != "."}

    def _check_playable(self, level: Level) -> None:
        with self._at("open_questions"):
            if level.open_questions and not level.rules.realizable:
                raise ValueError("open_questions needs realizable = true")
        with self._at("locked"):
            if len(level.locked) == level.rules.rounds:
                raise ValueError("every round is locked; put a dot for each free round")
            for card, most in level.supply.items():
                if sum(locked == card for locked in level.locked.values()) > most:
                    raise ValueError(f"{level.deck.names[card]!r} is locked beyond its supply")
        with self._at("supply" if level.supply else "realizable"):
            if not level.options(level.mend(())):
                raise ValueError("these rules leave the player no move to make")

    def _word(self, key: str, choices: tuple[str, ...], default: str) -> Any:
        with self._at(key):
            if (word := str(self.table.get(key, default)).lower()) not in choices:
                raise ValueError(f"{key} is one of {', '.join(choices)}, and not {word!r}")
            return word

    def _flag(self, key: str) -> bool:
        with self._at(key):
            if not isinstance(flag := self.table.get(key, False), bool):
                raise ValueError(f"{key} is true or false, without quotes")
            return flag

    def _dare(self) -> float | None:
        with self._at("dare"):
            dare = self.table.get("dare")
            if dare is not None and not (type(dare) in (int, float) and isfinite(dare)):
                raise ValueError("dare is the score to beat, as a number without quotes")
            return None if dare is None else float(dare)

    def _text(self, key: str) -> str:
        with self._at(key):
            text = self.table[key]
            if not (isinstance(text, str) and len(text) <= LONGEST_TEXT):
                raise ValueError(f'{key} is text in "quotes", of at most {LONGEST_TEXT} letters')
            return "".join(filter(str.isprintable, " ".join(text.split())))

    @contextmanager
    def _at(self, key: str, card: int | None = None) -> Iterator[None]:
        """Put the file and the line in front of a complaint, which calls an option by its key."""
        try:
            yield
        except ValueError as error:
            cause = re.sub(r"(?<![\w-])--(?=[a-z])", "", str(error))
            raise UsageError(f"{self._place(key, card)}: {cause}") from None

    def _place(self, key: str, card: int | None = None) -> str:
        """Find where a key stands, or else where its card begins. The parser keeps no places."""
        starts = [n for n, line in enumerate(self.lines) if CARD_HEADER.match(line)]
        if card is not None and card >= len(starts):  # The cards are written inline.
            return self._place("card")
        first, end = (0, None) if card is None else [*starts, None][card : card + 2]
        sign = re.compile(rf"""[\s\[]*["']?{re.escape(key)}["']?\s*[=.\]]""")
        found = (n for n, line in enumerate(self.lines[first:end]) if sign.match(line))
        return f"{self.name}, line {1 + (first or 0) + next(found, 0)}"
