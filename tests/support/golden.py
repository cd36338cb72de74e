"""Exact values worked out independently of the arena; fractions are strings in the file."""

import json
import re
from fractions import Fraction
from math import log
from pathlib import Path


def _numbers(value):
    if isinstance(value, dict):
        return {key: _numbers(item) for key, item in value.items()}
    if isinstance(value, list):
        return [_numbers(item) for item in value]
    if isinstance(value, str) and re.fullmatch(r"-?\d+/\d+", value):
        return float(Fraction(value))
    return log(2) if value == "ln 2" else value


GOLDEN, MORE = (
    _numbers(json.loads(Path(__file__).with_name(name).read_text()))
    for name in ("golden.json", "golden-more.json")
)
