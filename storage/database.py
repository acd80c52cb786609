"""TinyDB in files that carry a checksum, and that are replaced whole."""

import logging
import re
import threading
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from tinydb import TinyDB
from tinydb.storages import Storage

from storage.checksums import as_json, decode, is_sealed, seal
from storage.contents import spare_of
from storage.files import keep_damaged, read_file, replace_file

Document = dict[str, Any]
Tables = dict[str, dict[str, Any]]

_VERSION = re.compile(rb'\{"version":\{"1":\{"number":(\d+)')

logger = logging.getLogger(__name__)


class _InMemory(Storage):
    def __init__(self, tables: Tables) -> None:
        self.tables = tables

    def read(self) -> Tables:
        return self.tables

    def write(self, data: Tables) -> None:
        self.tables = data


def tables_in(data: bytes) -> TinyDB:
    """Raises `ValueError` if the file is damaged."""
    return TinyDB(decode(data), storage=_InMemory)


def file_of(tables: Mapping[str, Iterable[Any]], version: int = 1) -> bytes:
    """A document to a line, so that a person can read it."""
    database = TinyDB({}, storage=_InMemory)
    for name, documents in tables.items():
        database.table(name).insert_multiple(map(dict, documents))  # without their old numbers
    written = [b'"version":{"1":{"number":%d}}' % version]
    for name, rows in (database.storage.read() or {}).items():
        lines = (b'\n"%s":%s' % (key.encode(), as_json(row)) for key, row in rows.items())
        written.append(b'\n"%s":{%s\n}' % (name.encode(), b",".join(lines)))
    return seal(b"{%s}" % b",".join(written))


class SparedFile:
    """A file that no log could bring back, so it has a spare. The later of the two counts."""

    def __init__(self, folder: Path, name: str) -> None:
        self._folder, self.names = folder, (name, spare_of(name))
        self._lock = threading.Lock()

    def read(self) -> TinyDB | None:
        """None if neither is sound."""
        return tables_in(data) if (data := self._latest()) else None

    def save(self, tables: Mapping[str, Iterable[Any]]) -> None:
        with self._lock:
            data = file_of(tables, _version_of(self._latest()) + 1)
            for name in self.damaged():
                keep_damaged(self._folder, name, read_file(self._folder / name))
            replace_file(self._folder / self.names[0], [data])
            try:
                replace_file(self._folder / self.names[1], [data])
            except OSError as error:  # the change is saved, so it must not be refused
                logger.error("Could not write %s: %s", self.names[1], error.strerror)

    def damaged(self) -> list[str]:
        """A spare that is merely behind or missing is not: a kill can leave it so."""
        main, spare = (read_file(self._folder / name) for name in self.names)
        spare_is_bad = (self._folder / self.names[1]).exists() and not is_sealed(spare)
        expected = spare_is_bad or bool(spare) or (self._folder / self.names[0]).exists()
        main_is_bad = expected and _version_of(main) < max(1, _version_of(spare))
        return [
            name for name, bad in zip(self.names, (main_is_bad, spare_is_bad), strict=True) if bad
        ]

    def mend(self) -> None:
        with self._lock:
            latest, damaged = self._latest(), self.damaged()
            for name in self.names:
                path = self._folder / name
                if name in damaged:
                    keep_damaged(self._folder, name, read_file(path))
                if not latest:
                    path.unlink(missing_ok=True)
                elif read_file(path) != latest:
                    replace_file(path, [latest])

    def _latest(self) -> bytes:
        copies = (read_file(self._folder / name) for name in self.names)
        return max(filter(is_sealed, copies), key=_version_of, default=b"")


def _version_of(data: bytes) -> int:
    found = _VERSION.match(data)
    return int(found[1]) if found and is_sealed(data) else 0
