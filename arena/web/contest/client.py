"""The client behind `arena submit`, which sends a file to a contest and waits for its verdict.

This module must work without the extra `serve`.
"""

import re
import secrets
import time
from collections.abc import Callable
from http.client import HTTPException
from pathlib import Path
from typing import Any
from urllib.error import HTTPError
from urllib.request import Request, urlopen

import msgspec

from arena.classroom.autograder.wheel import zipped
from arena.plugins.archives import is_python, read_archive, read_file
from arena.plugins.imports import with_siblings
from arena.rules.errors import UsageError
from arena.web.contest.uploads import LARGEST_UPLOAD, TOO_LARGE, file_name

TIMEOUT = 60
"""The seconds that one request may take."""
PAUSE = 0.5
"""The seconds between two requests for the verdict."""
PATIENCE = 60
"""The seconds to wait for a server that has gone away to come back."""
LINK = re.compile(r"(?P<url>https?://[^\s#?]+)/student#(?P<token>\w+)", re.A)


class Unreachable(UsageError):
    """The server did not answer, or asked for a pause."""


def packed(path: Path) -> tuple[str, bytes]:
    """Return the name and the content of the file to upload for `path`.

    A folder is sent as a ZIP, and so is a file that imports others beside it.
    """

    def sibling(name: str) -> dict[str, bytes]:
        file, folder = path.with_name(f"{name}.py"), path.with_name(name)
        if file.is_file():
            return {file.name: read_file(file)}
        inside = read_archive(folder) if folder.is_dir() else {}
        return {f"{name}/{inner}": source for inner, source in inside.items()}

    files: dict[str, bytes] = {}
    if path.is_dir():
        if not (files := read_archive(path)):
            raise UsageError(f"{path}: it has no .py file or notebook")
    elif is_python(path.name):
        files = with_siblings(path.name, read_file(path), sibling)
    if path.is_dir() or len(files) > 1:
        name, content = f"{path.resolve().stem}.zip", zipped(files)
    else:
        with path.open("rb") as stream:
            name, content = path.name, stream.read(LARGEST_UPLOAD + 1)
        if len(content) > LARGEST_UPLOAD and files:  # A notebook's outputs need not travel.
            content = files[name]
    if len(content) > LARGEST_UPLOAD:
        raise UsageError(f"{path}: {TOO_LARGE}")
    return file_name(name), content


class ContestClient:
    """Talks to a contest on behalf of the student whose private link it is given."""

    def __init__(self, link: str) -> None:
        if not (parts := LINK.fullmatch(link.strip().strip("<>"))):
            raise UsageError(
                "--to takes the whole of your private link, in quotes: "
                '"https://.../student#..."; your instructor has it'
            )
        self.url, self._token = parts["url"], parts["token"]

    def submit(self, filename: str, content: bytes) -> int:
        """Upload a file, and return the upload's number."""
        page = self._ask("student")
        if page["phase"] != "open" or not page["left"]:
            # Send an empty body first: a large upload that is rejected loses the error.
            self._ask("submissions", b"")
        boundary = secrets.token_hex(16)
        head = f'Content-Disposition: form-data; name="file"; filename="{filename}"'
        body = f"--{boundary}\r\n{head}\r\n\r\n".encode() + content
        body += f"\r\n--{boundary}--\r\n".encode()
        form = {"Content-Type": f"multipart/form-data; boundary={boundary}"}
        return int(self._ask("submissions", body, form)["id"])

    def verdict(self, number: int, show: Callable[[dict[str, Any]], None]) -> dict[str, Any]:
        """Wait until an upload is graded, even across a restart of the server, and return its
        state.

        Args:
            number: The number that `submit` returned.
            show: Is called with each state that the upload has while it waits or runs.
        """
        heard = time.monotonic()
        while True:
            try:
                state, heard = self._ask(f"submissions/{number}"), time.monotonic()
                if state["status"] not in ("waiting", "running"):
                    return state
                show(state)
            except Unreachable as error:
                if time.monotonic() - heard > PATIENCE:
                    raise UsageError(f"{error}. Your upload is safe; see your link later") from None
            time.sleep(PAUSE)

    def _ask(
        self, path: str, body: bytes | None = None, headers: dict[str, str] | None = None
    ) -> dict[str, Any]:
        try:
            request = Request(f"{self.url}/api/{path}", body, headers or {})
            request.add_unredirected_header("Authorization", f"Bearer {self._token}")
            with urlopen(request, timeout=TIMEOUT) as response:
                return msgspec.json.decode(response.read(), type=dict[str, Any])
        except HTTPError as error:
            with error:
                sentence = _sentence(error) or f"{self.url} answered {error.code} {error.reason}"
            passing = error.code == 429 or error.code >= 500
            raise (Unreachable if passing else UsageError)(sentence) from None
        except msgspec.DecodeError:
            raise UsageError(f"{self.url} is no contest of the arena; check your link") from None
        except (OSError, HTTPException, ValueError) as error:
            cause = getattr(error, "reason", error)
            raise Unreachable(f"{self.url} cannot be reached ({cause})") from None


def _sentence(error: HTTPError) -> str:
    """Return the reason that the server gave for a refusal, or "" if it gave none."""
    try:
        return msgspec.json.decode(error.read(), type=dict[str, str]).get("error", "")
    except (msgspec.DecodeError, OSError, HTTPException):
        return ""
