"""Reads `--source`, the related task that a transfer learner starts from."""

import os
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from arena.data.files import read_rounds
from arena.data.options import ReadOptions
from arena.data.rounds import Rounds
from arena.data.structure import header_key
from arena.data.trained import GivenSource, is_trained, read_trained
from arena.rules.errors import UsageError
from arena.rules.sparse import Sparse, compact
from arena.rules.values import Rules, Source

WANTED = "a source has the target's columns, or only the first of them, in the same order"


def with_source(
    rules: Rules, given: Any, reading: ReadOptions, size: int | None, recorded: bool
) -> Rules:
    """Read a source task, and return the rules with it.

    Args:
        rules: The rules without a source.
        given: The value of `--source`: a path, examples in memory, or a trained model.
        reading: The options that say how to read a table.
        size: The value of `--size`. If it is None, the source sets the size.
        recorded: True if the target is data, which sets the size itself.
    """
    if isinstance(given, str | os.PathLike):
        given = Path(given).expanduser()
    source = read_trained(given, rules.size) if is_trained(given) else _examples(given, reading)
    if recorded:  # `aligned` later checks the source against each recorded target.
        return replace(rules, source=source)
    _check_width(source, size or source.x.shape[1])
    return replace(rules, size=size or source.x.shape[1], source=source)


def _examples(data: Any, reading: ReadOptions) -> GivenSource:
    rounds = read_rounds(data, "classification", reading, may_lack_ignored=True)
    return GivenSource(
        rounds.instances,
        rounds.labels.astype(float),
        open_ended=rounds.first_feature is not None,
        columns=rounds.columns,
        classes=rounds.classes,
        first_feature=rounds.first_feature,
        description=rounds.describe("features"),
        options_used=rounds.options_used,
    )


def source_note(rules: Rules) -> str:
    """Return a sentence on what was read as the source, or "" if the user gave none."""
    given = rules.source
    return f"The source is {given.description}." if isinstance(given, GivenSource) else ""


def aligned(source: Source, target: Rounds) -> Source:
    """Return the source with its features numbered as the target's, or refuse it if they differ."""
    if not isinstance(source, GivenSource):
        return source
    assert target.size is not None
    if source.classes not in (None, target.classes):
        own, theirs = (" and ".join(map(repr, c or ())) for c in (source.classes, target.classes))
        raise UsageError(
            f"--source has the classes {own}, and {target.places.name} has {theirs}; "
            "write the same two labels in both"
        )
    if target.first_feature is None:  # a LIBSVM target has every further feature, as 0
        _check_width(source, target.size)
    pairs = zip(source.columns or (), target.columns or (), strict=False)
    for number, (own, theirs) in enumerate(pairs, start=1):
        if header_key(own) != header_key(theirs):
            raise UsageError(
                f"--source: feature {number} is {own!r}, and the target's is {theirs!r}; {WANTED}"
            )
    if {source.first_feature, target.first_feature} != {0, 1}:
        return source
    return replace(source, x=_renumbered(source, target.size), first_feature=target.first_feature)


def _renumbered(source: GivenSource, target_size: int) -> Any:
    """Number a LIBSVM source's features as the target's, when only one of them has an index 0."""
    x = Sparse.of(source.x)
    if source.first_feature == 1:
        return compact(x.columns(-1, x.width))
    last = max(x.width - 1, target_size)  # the target has no feature 0, so that one goes last
    indices = np.where(x.indices == 0, last, x.indices - 1)
    order = np.lexsort((indices, x.rows))
    return compact(Sparse(x.starts, indices[order], x.values[order], last + 1))


def _check_width(source: Source, target_size: int) -> None:
    if (size := source.x.shape[1]) > target_size:
        raise UsageError(f"--source has {size} features and the target {target_size}; {WANTED}")
