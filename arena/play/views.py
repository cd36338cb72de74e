"""What a screen shows, as values that `msgspec.json.encode` turns into JSON.

A front end draws a `View`, and sends back the `action` of whatever was pressed. Every string is
plain text in the reader's language, except the names of actions, pictures, sounds and tones.
An empty string, or None, means that there is nothing to draw.
"""

from collections.abc import Iterator
from typing import Literal, Protocol

from msgspec import Struct

Tone = Literal["ink", "muted", "learner", "adversary", "bound", "gold", "par"]
"""A tone is the name of a colour in `assets/theme.toml`."""

TICK = "tick"
"""The action that a front end sends by itself, `View.tick` seconds after it shows a view."""
FREE_PLAY = "free"
"""A front end carries out this action itself, by opening its free play."""
PUZZLES = "puzzles"
"""A front end carries out this action itself, by opening the map of the puzzles."""


class Span(Struct, frozen=True):
    """A run of prose. A newline in it breaks the line."""

    text: str
    bold: bool = False
    meaning: str = ""
    """The glossary's line for this term, to be shown on hover or focus."""
    code: bool = False


Prose = tuple[Span, ...]


class Choice(Struct, frozen=True):
    """A button, a chip or a key, which sends its `action` when it is pressed."""

    action: str
    label: str
    picture: str = ""
    keys: tuple[str, ...] = ()
    """The keys that press it: characters, or `left`, `right`, `backspace` and `return`."""
    primary: bool = False
    chosen: bool = False
    done: bool = False
    """If True, the choice has been tried or finished, and bears a tick."""
    enabled: bool = True
    hint: str = ""


class Actor(Struct, frozen=True):
    """A character at one side of the screen."""

    name: str
    picture: str
    tone: Tone
    rule: str = ""
    says: str = ""
    score: str = ""
    score_name: str = ""


class Card(Struct, frozen=True):
    """A card bears a picture or a short text. With neither, it is the place where one will lie."""

    caption: str
    tone: Tone
    picture: str = ""
    text: str = ""
    hint: str = ""
    action: str = ""


class Cell(Struct, frozen=True):
    """One box of a grid or a tape. It can be pressed if it has an `action`."""

    text: str = ""
    picture: str = ""
    tone: Tone = "ink"
    heat: float = 0.0
    """How strongly the tone fills the cell, from 0 to 1."""
    faded: bool = False
    action: str = ""
    hint: str = ""
    """The cell's content in words, for a tooltip and for a screen reader."""


class Row(Struct, frozen=True):
    """A row of cells, with a label and a picture before them and a total after them."""

    label: str
    cells: tuple[Cell, ...]
    tone: Tone = "ink"
    picture: str = ""
    total: str = ""
    hint: str = ""


class Bar(Struct, frozen=True):
    """One bar of a bar chart, with `text` at its end."""

    label: str
    share: float
    """The bar's length, from 0 to 1."""
    text: str
    tone: Tone
    picture: str = ""


class Plotline(Struct, frozen=True):
    """One line of a chart."""

    label: str
    xs: tuple[float, ...]
    ys: tuple[float, ...]
    tone: Tone
    dashed: bool = False


class Note(Struct, frozen=True):
    """A short text with a heading, and optionally a picture and a piece of code."""

    heading: str
    text: Prose
    picture: str = ""
    code: str = ""


class Tagged(Struct, frozen=True, tag_field="kind", tag=str.lower):
    """The base class of the blocks. In JSON, `kind` is the class's name in lower case, or its
    `tag`.
    """


class Cards(Tagged, frozen=True):
    """A row of large cards. A card can be pressed if it has an `action`."""

    cards: tuple[Card, ...]


class Dial(Tagged, frozen=True):
    """A needle that points `share` of the way from the left end to the right."""

    share: float
    label: str
    ends: tuple[Cell, Cell]


class Grid(Tagged, frozen=True):
    """Rows with equal numbers of cells: a game's rounds, a table of answers or a leaderboard."""

    rows: tuple[Row, ...]
    head: tuple[Cell, ...] = ()


class Bars(Tagged, frozen=True):
    """A bar chart."""

    title: str
    bars: tuple[Bar, ...]


class Chart(Tagged, frozen=True):
    """A line chart, whose x axis runs from 0 to `right`. Each line is named at its end."""

    title: str
    lines: tuple[Plotline, ...]
    right: float
    top: float
    bottom: float = 0.0
    x_label: str = ""


class Slider(Tagged, frozen=True):
    """A slider at a whole `step` from 0 to `steps`. Moving it to step 7 sends `ACTION:7`."""

    action: str
    label: str
    step: int
    steps: int
    ends: tuple[str, str]


class Buttons(Tagged, frozen=True):
    """The moves of a game. They keep their place when it ends, so a late click does no harm."""

    choices: tuple[Choice, ...]


class NoteRow(Tagged, frozen=True, tag="notes"):
    """Short texts, side by side."""

    notes: tuple[Note, ...]


class Column(Struct, frozen=True):
    """One round of a tape. The whole column is pressed as one, and `label` is its number."""

    label: str
    action: str = ""
    cursor: bool = False
    """True if the next move goes here."""
    locked: bool = False
    flagged: bool = False
    """True if a hint points at this round."""
    hint: str = ""


class Tape(Tagged, frozen=True):
    """A puzzle's rounds. Every row has a cell for each column, with a picture, a text or both."""

    columns: tuple[Column, ...]
    rows: tuple[Row, ...]


class Move(Struct, frozen=True):
    """A card that can be played. Its face is its `pips` if it has any, and else its `choice`'s."""

    choice: Choice
    """The card's `hint` is the whole preview, and it is `chosen` if it lies under the cursor."""
    gain: str = ""
    """What the card would add to the score, such as "+0.37". This is always drawn."""
    tone: Tone = "ink"
    """The colour of `gain`."""
    details: tuple[str, ...] = ()
    """Short lines that explain the gain. They are drawn where there is room."""
    pips: tuple[bool, ...] = ()
    """For each expert in turn, whether the card charges it."""
    supply: str = ""
    """How many are left, if the level limits them."""


class Hand(Tagged, frozen=True):
    """The moves of a puzzle: usually 2 to 6, in some levels 14, and never more than 32."""

    moves: tuple[Move, ...]


class Race(Tagged, frozen=True):
    """Bars on one scale. The gap between the ends of the two at `between` is marked and named."""

    bars: tuple[Bar, ...]
    gap: str = ""
    between: tuple[int, int] = (0, 1)


class Mark(Struct, frozen=True):
    """A place on a meter. Its picture is `star`, `no_star`, `ghost` or `flag`."""

    share: float
    text: str
    picture: str
    hint: str


class Meter(Tagged, frozen=True):
    """A puzzle's score, as a track that is filled to `share`. Marks may lie very close together."""

    label: str
    text: str
    share: float
    marks: tuple[Mark, ...]


class Spot(Struct, frozen=True):
    """A dot on a plane, or a picture in its place, or the head of an arrow from `tail`."""

    x: float
    y: float
    tone: Tone
    label: str = ""
    picture: str = ""
    tail: tuple[float, float] | None = None
    faded: bool = False
    action: str = ""
    hint: str = ""


class Plane(Tagged, frozen=True):
    """A square from (−1, −1) to (1, 1), with y upwards. Later spots lie on top."""

    spots: tuple[Spot, ...]
    hint: str
    circle: float = 0.0
    """The radius of a circle around the middle, if there is one."""
    shaded: tuple[tuple[float, float], ...] = ()
    """The corners of the region where the learner says +, to be tinted in its colour."""


class Stop(Struct, frozen=True):
    """A level on the map. Its `choice` is `primary` if it is the one to try next."""

    choice: Choice
    stars: int
    """How many of its three stars are won."""


class Trail(Struct, frozen=True):
    """A row of levels on the map."""

    title: str
    stops: tuple[Stop, ...]


class Map(Tagged, frozen=True):
    """Three trails of up to 7 stops, which all lead to `finale`, and `extras` that stand apart."""

    trails: tuple[Trail, ...]
    finale: Stop
    extras: Trail

    def stops(self) -> Iterator[Stop]:
        """Yield every level on the map."""
        for trail in (*self.trails, Trail("", (self.finale,)), self.extras):
            yield from trail.stops


PuzzleBlock = Tape | Hand | Race | Meter | Plane | Map
Block = Cards | Dial | Grid | Bars | Chart | Slider | Buttons | NoteRow | PuzzleBlock


class View(Struct, frozen=True, kw_only=True):
    """One screen. From the top: title and menus, headline and text, `stage`, `below`, `choices`."""

    screen: str = ""
    """A name that changes when a new screen begins, which is the moment for a fade."""
    title: str = ""
    chapters: tuple[Choice, ...] = ()
    tools: tuple[Choice, ...] = ()
    headline: str = ""
    text: Prose = ()
    left: Actor | None = None
    right: Actor | None = None
    stage: tuple[tuple[Block, ...], ...] = ()
    """Rows of blocks that stand side by side, between the two actors."""
    below: tuple[Block, ...] = ()
    """Blocks that stand side by side under the stage, across the whole width."""
    choices: tuple[Choice, ...] = ()
    shortcuts: tuple[Choice, ...] = ()
    """Actions that have keys and no button, such as moving a tape's cursor."""
    account: str = ""
    """One sentence on the last round, for a screen reader."""
    sound: str = ""
    """A sound to play once, when the view arrives. It is empty while the sound is muted."""
    tick: float | None = None
    """If set, the front end sends the action `TICK` after this many seconds."""
    copy: str = ""
    """Text to put on the clipboard once, when the view arrives."""

    def blocks(self) -> Iterator[Block]:
        """Yield every block, from the top left."""
        for row in (*self.stage, self.below):
            yield from row

    def actions(self) -> Iterator[str]:
        """Yield every action that is on offer."""
        choices = [*self.chapters, *self.tools, *self.choices, *self.shortcuts]
        for block in self.blocks():
            if isinstance(block, Buttons):
                choices += block.choices
            elif isinstance(block, Cards):
                yield from (card.action for card in block.cards if card.action)
            elif isinstance(block, Slider):
                yield from (f"{block.action}:{step}" for step in range(block.steps + 1))
            elif isinstance(block, Grid):
                cells = (*block.head, *(cell for row in block.rows for cell in row.cells))
                yield from (cell.action for cell in cells if cell.action)
            elif isinstance(block, Tape):
                yield from (column.action for column in block.columns if column.action)
            elif isinstance(block, Hand):
                choices += (move.choice for move in block.moves)
            elif isinstance(block, Map):
                choices += (stop.choice for stop in block.stops())
        yield from (choice.action for choice in choices if choice.enabled)
        if self.tick is not None:
            yield TICK


class Playable(Protocol):
    """The story, the puzzles, or a game of free play."""

    def view(self) -> View:
        """Return what the screen shows now."""

    def act(self, action: str) -> View:
        """Carry out an action, and return the next view. An action that is not on offer
        is ignored.
        """
