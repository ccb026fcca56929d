"""The data folder's `secret_key`. It appears whole or not at all, on any file system."""

import os
import secrets
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path

from filelock import FileLock

from casino.environment import SetupError, make_data_dir, unusable_folder


def new_key() -> str:
    return secrets.token_urlsafe(50)


class KeyFile:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self.path = folder / "secret_key"

    def read(self) -> str:
        """Empty if there is none."""
        try:
            return self.path.read_text().strip()
        except (FileNotFoundError, NotADirectoryError):
            return ""
        except OSError as error:
            raise unusable_folder(self._folder, error) from None

    def read_or_make(self) -> str:
        if key := self.read():
            return key
        with self._locked():
            if not self.path.exists():
                _write(self.path, new_key())
        if key := self.read():
            return key
        raise SetupError(f"{self.path} is empty. Put the site's key in it, or delete it to get a new one.")

    def store(self, key: str) -> Path | None:
        """Returns where another key that was there is kept: it may be some site's only copy."""
        if self.read() == key:
            return None
        kept = self._folder / f"secret_key.replaced-{datetime.now(UTC):%Y%m%d-%H%M%S-%f}"
        with self._locked():
            if replaced := self.read():
                _write(kept, replaced)
            _write(self.path, key)
        return kept if replaced else None

    @contextmanager
    def _locked(self) -> Iterator[None]:
        """So that processes that start together agree on one key."""
        make_data_dir(self._folder)
        try:
            with FileLock(self._folder / "key.lock"):
                yield
        except OSError as error:
            raise unusable_folder(self._folder, error) from None


def _write(path: Path, key: str) -> None:
    descriptor, draft = tempfile.mkstemp(dir=path.parent, prefix=".casino-", suffix=".draft")
    try:
        with os.fdopen(descriptor, "w") as file:
            file.write(key)
            file.flush()
            os.fsync(descriptor)
        Path(draft).replace(path)
    finally:
        Path(draft).unlink(missing_ok=True)
