"""Users' own data: recorded streams, source tasks and truth tables."""

from arena.entrants.streams.sources import check_source, read_source
from arena.entrants.streams.stream import Stream, stream
from arena.entrants.streams.truth_tables import read_truth_table

__all__ = ["Stream", "check_source", "read_source", "read_truth_table", "stream"]
