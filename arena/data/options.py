"""The options that say how a data file is read and played."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

FORMATS = ("table", "labels", "libsvm", "arff")


@dataclass(frozen=True)
class ReadOptions:
    """The user's options for reading data. Each field is the option of the same name."""

    label: str | None = None
    shuffle: bool = False
    ignore: tuple[str, ...] = ()
    keep: tuple[str, ...] = ()
    rewards: bool = False
    no_header: bool = False
    format: str | None = None
    options: Mapping[str, Any] = field(default_factory=dict, hash=False)
    """The values that the user gave for the game's own options."""
