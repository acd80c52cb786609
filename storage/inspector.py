"""Looking a data folder over while people play. It takes no lock, and writes nothing."""

import contextlib
import os
import shlex
import shutil
import stat
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from core.basics.tokens import ID_LENGTH, is_id
from core.store import BackupState, Survey
from storage import archive, last_backup
from storage.contents import CONTENTS, DAMAGED, SUFFIX, WORDS, saved
from storage.files import FolderError
from storage.folder import id_of, require_data
from storage.last_address import read_address
from storage.logs import LogFiles
from storage.owner import user_for
from storage.register import each_registered


class FolderInspector:
    def __init__(self, path: Path) -> None:
        self.path = path

    def problem(self) -> str:
        try:
            require_data(self.path)
        except FolderError as error:
            return str(error)
        except OSError as error:
            return f"Cannot read {self.path}: {error.strerror}. Run this as its owner."
        return ""

    def flaws(self) -> list[str]:
        folder, quoted, flaws = self.path.stat(), shlex.quote(str(self.path)), []
        if not os.access(self.path, os.W_OK):
            flaws.append(f"{self.path} is read-only. A failing card does this: see dmesg.")
        if os.name == "posix" and stat.S_IMODE(folder.st_mode) & 0o077:
            flaws.append(f"Other users can look into it. Run: chmod 700 {quoted}")
        for path in (self.path / item.name for item in CONTENTS):
            if path.is_symlink() and not path.exists():
                flaws.append(f"{path} leads nowhere. Plug in its disk, or restore a backup.")
        if stray := next(self._not_owned_by(folder.st_uid), None):
            chown = f"sudo chown -R {user_for(self.path)} {quoted}"
            flaws.append(f"{self._name(stray)} belongs to another user. Run: {chown}")
        return flaws

    def survey(self) -> Survey:
        """By the test that a backup applies. Live comes before done, so no log slips between."""
        logs, damaged = set(), []
        for item in (item for item in saved() if item.name not in (WORDS, DAMAGED)):
            for path in item.files(self.path):
                if path.suffix == SUFFIX:
                    logs.add(path.stem)
                if not self._is_sound(path):
                    damaged.append(self._name(path))
        aside = sorted((self.path / DAMAGED).glob("[!.]*"))
        known = logs | {path.name[:ID_LENGTH] for path in aside}
        return Survey(len(logs), damaged, self._lost(known), list(map(self._name, aside)))

    def free_bytes(self) -> int:
        return shutil.disk_usage(self.path).free

    def backups(self) -> BackupState:
        return last_backup.backup_state(self.path)

    def has_changed(self) -> bool:
        return last_backup.has_changed(self.path)

    def last_address(self) -> dict[str, Any] | None:
        try:
            return read_address(self.path)
        except (FolderError, OSError):
            return None

    def folder_id(self) -> str:
        return id_of(self.path)

    def _is_sound(self, path: Path) -> bool:
        try:
            archive.check(path.relative_to(self.path).as_posix(), path.read_bytes())
        except FileNotFoundError:
            return True  # moved on, or cleared away, since it was listed
        except (ValueError, FolderError, OSError):
            return False
        return True

    def _lost(self, known: set[str]) -> list[str]:
        try:
            played = {s["id"] for s in each_registered(self.path) if s["started"]}
        except (OSError, ValueError):
            return []  # the next start makes it again from the logs
        logs = LogFiles(self.path)
        return sorted(f"{key:.6}" for key in played - known if not logs.exists(key))

    def _not_owned_by(self, owner: int) -> Iterator[Path]:
        """Root can use anyone's files, and anyone can read a word list that root has copied in."""
        for item in (item for item in CONTENTS if owner != 0 and item.name != WORDS):
            for path in (self.path / item.name, *item.files(self.path)):
                with contextlib.suppress(FileNotFoundError):
                    if path.stat().st_uid != owner:
                        yield path

    def _name(self, path: Path) -> str:
        """The whole of a log's name would open its table, to whoever is shown this report."""
        short = path.with_name(f"{path.name:.6}*") if is_id(path.name.split(".")[0]) else path
        return short.relative_to(self.path).as_posix()
