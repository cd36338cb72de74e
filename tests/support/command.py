"""Run the `arena` command in this process."""

import json
from contextlib import redirect_stderr, redirect_stdout
from dataclasses import dataclass
from io import BytesIO, TextIOWrapper

import pytest

from arena.cli import main


@dataclass
class Finished:
    status: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out, parse_constant=pytest.fail)


def arena(line, *more):
    """`arena("match hedge", path)`: the line is split at spaces, and the rest are whole words."""
    streams = [TextIOWrapper(BytesIO(), encoding="utf-8", write_through=True) for _ in range(2)]
    with redirect_stdout(streams[0]), redirect_stderr(streams[1]), pytest.raises(SystemExit) as end:
        main([*line.split(), *map(str, more)])
    return Finished(end.value.code, *(stream.buffer.getvalue().decode() for stream in streams))
