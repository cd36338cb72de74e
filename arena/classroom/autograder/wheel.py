"""Build a wheel of the arena that is running, whether from a checkout or from an install."""

import io
import zipfile
from base64 import urlsafe_b64encode
from hashlib import sha256
from importlib.metadata import distribution
from importlib.util import find_spec
from pathlib import Path

PACKAGES = ("arena", "arena_strategies", "arena_assets")
WHEEL = "Wheel-Version: 1.0\nGenerator: regret-arena\nRoot-Is-Purelib: true\nTag: py3-none-any\n"


def zipped(members: dict[str, bytes], executable: tuple[str, ...] = ()) -> bytes:
    """Return a ZIP of these files, in which those named in `executable` may be run."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in members.items():
            info = zipfile.ZipInfo(name)
            info.create_system = 3  # Claim Unix, since unzip ignores the modes of any other.
            info.external_attr = (0o100755 if name in executable else 0o100644) << 16
            archive.writestr(info, content, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


def own_wheel() -> tuple[str, bytes]:
    """Build the wheel, and return its file name and its bytes."""
    installed = distribution("regret-arena")
    stem = f"regret_arena-{installed.version}"
    members = {name: content for package in PACKAGES for name, content in _files(package).items()}
    about = {
        "METADATA": installed.read_text("METADATA") or installed.read_text("PKG-INFO"),
        "entry_points.txt": installed.read_text("entry_points.txt"),
        "licenses/LICENSE": installed.read_text("licenses/LICENSE"),
        "WHEEL": WHEEL,
    }
    members |= {f"{stem}.dist-info/{name}": text.encode() for name, text in about.items() if text}
    record = f"{stem}.dist-info/RECORD"
    lines = [f"{name},sha256={_digest(data)},{len(data)}\n" for name, data in members.items()]
    members[record] = "".join([*lines, f"{record},,\n"]).encode()
    return f"{stem}-py3-none-any.whl", zipped(members)


def _files(package: str) -> dict[str, bytes]:
    spec = find_spec(package)
    assert spec is not None
    assert spec.origin is not None
    root = Path(spec.origin).parent
    paths = sorted(path.relative_to(root) for path in root.rglob("*") if path.is_file())
    return {
        f"{package}/{path.as_posix()}": (root / path).read_bytes()
        for path in paths
        if not any(part == "__pycache__" or part.startswith(".") for part in path.parts)
    }


def _digest(data: bytes) -> str:
    return urlsafe_b64encode(sha256(data).digest()).rstrip(b"=").decode()
