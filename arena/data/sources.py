"""The related task that a transfer learner starts from."""

import os
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from arena.data.files import read_rounds
from arena.data.reading import Reading
from arena.data.rounds import Rounds
from arena.data.symbols import Classes
from arena.data.table import header_key
from arena.rules.errors import UsageError
from arena.rules.values import Source

Columns = tuple[str, ...] | None


@dataclass(frozen=True, eq=False)
class RecordedSource(Source):
    classes: Classes | None = None


def read_source(data: Any, label: str | None = None) -> tuple[Source, Columns]:
    """The examples in a file, in `(X, y)` or in a data frame, and their features' names."""
    if isinstance(data, str | os.PathLike):
        data = Path(data).expanduser()
    rounds = read_rounds(data, "classification", Reading(label))
    assert rounds.instances is not None
    source = RecordedSource(rounds.instances, rounds.labels.astype(float), rounds.classes)
    return source, rounds.columns


def check_source(
    source: Source, source_columns: Columns, target_size: int, target_columns: Columns
) -> None:
    """Refuse a source whose features are neither the target's nor the first of them."""
    wanted = "a source has the target's columns, or only the first of them, in the same order"
    if (size := source.x.shape[1]) > target_size:
        raise UsageError(f"--source has {size} features and the target {target_size}; {wanted}")
    pairs = zip(source_columns or (), target_columns or (), strict=False)
    for number, (own, theirs) in enumerate(pairs, start=1):
        if header_key(own) != header_key(theirs):
            raise UsageError(
                f"--source: feature {number} is {own!r}, and the target's is {theirs!r}; {wanted}"
            )


def check_classes(source: Source | None, target: Rounds) -> None:
    """Refuse a source whose labels might become -1 and +1 the other way round."""
    if isinstance(source, RecordedSource) and source.classes != target.classes:
        own, theirs = (" and ".join(map(repr, c or ())) for c in (source.classes, target.classes))
        raise UsageError(
            f"--source has the classes {own}, and {target.places.name} has {theirs}; "
            "write the same two labels in both"
        )
