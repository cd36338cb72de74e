import pytest

pytest.importorskip("starlette", reason="the extra `serve` is not installed")
