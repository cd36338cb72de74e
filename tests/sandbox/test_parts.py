"""Fetching the pinned parts, with a script in pip's place."""

from hashlib import sha256

import pytest

from arena import UsageError
from arena.sandbox.wasm import parts
from arena.sandbox.wasm.parts import Wheel

SUMS = Wheel("sums", "1.0", sha256(b"sums==1.0").hexdigest())
FETCHING = "open('sums.whl', 'w').write(sys.argv[-1])"


@pytest.fixture
def pip(tmp_path, monkeypatch):
    monkeypatch.setattr(parts, "user_cache_path", lambda *_, **__: tmp_path / "cache")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    monkeypatch.setenv("PYTHONDONTWRITEBYTECODE", "1")
    return lambda script: (tmp_path / "pip.py").write_text(f"import sys\n{script}")


def test_a_part_is_fetched_once_and_again_only_if_it_is_damaged(pip, capsys):
    pip(FETCHING)
    parts.fetch([SUMS])
    pip("sys.exit('ERROR: the network is down')")
    parts.fetch([SUMS])
    assert capsys.readouterr().err == "Fetching sums 1.0...\n"
    SUMS.path.write_bytes(b"damaged")
    with pytest.raises(UsageError, match=r"fetch sums 1\.0 \(ERROR: the network is down\); check"):
        parts.fetch([SUMS])
    pip(FETCHING)
    parts.fetch([SUMS])
    assert SUMS.cached


def test_a_part_that_is_not_the_pinned_one_is_refused(pip):
    pip("open('sums.whl', 'w').write('other')")
    with pytest.raises(UsageError, match="not the pinned one"):
        parts.fetch([SUMS])
    assert not SUMS.path.exists()
