"""Any number of TinyDB documents, in files that stay small.

A file's name is the first bits of the hashes of its documents' ids: `_` holds them all until it
grows too large, and gives way to `_0` and `_1`, and so on. The shortest name that exists counts.
"""

import hashlib
import json
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from pydantic_core import from_json

from storage.contents import DAMAGED
from storage.database import Database
from storage.files import PRIVATE_FOLDER, keep_aside, sync_folder
from storage.shapes import Check

LARGEST = 16_000
"""In bytes. Only a single document makes a larger file."""
_BITS = 40


def bits_of(key: str) -> str:
    """Documents that are written in this order share their files."""
    digest = hashlib.sha256(key.encode(errors="surrogatepass")).digest()
    return f"{int.from_bytes(digest[: _BITS // 8]):0{_BITS}b}"


class _Item(NamedTuple):
    bits: str
    size: int
    document: Any


class Shelf:
    """One thread may write while others read."""

    def __init__(
        self, folder: Path, table: str, is_sound: Check, on_damage: Callable[[], object]
    ) -> None:
        """What a damaged or lost file held counts as absent, and `on_damage` is called."""
        self.folder = folder
        self._table = table
        self._is_sound = is_sound
        self._on_damage = on_damage

    def get(self, key: str) -> Any:
        try:
            return self._find(bits_of(key))[1].get(key)
        except ValueError:
            self._on_damage()
            return None

    def all(self) -> Iterator[Any]:
        for _, database in self._walk():
            if isinstance(database, Database):
                yield from database.all()
            else:
                self._on_damage()

    def put(self, changes: Mapping[str, Any]) -> None:
        """None takes a document away. A file in which nothing changes is not written."""
        waiting = sorted(((bits_of(key), key) for key in changes), reverse=True)
        while waiting:
            name, database = self._find_or_mend(waiting[-1][0])
            keys = []
            while waiting and waiting[-1][0].startswith(name):
                keys.append(waiting.pop()[1])
            if changed := {key: changes[key] for key in keys if database.get(key) != changes[key]}:
                database.put(changed)
                self._save(name, database)

    def mend(self) -> None:
        """Puts an empty file in the place of each that is damaged or lost."""
        for name, problem in self._walk():
            if not isinstance(problem, Database):
                self.folder.mkdir(mode=PRIVATE_FOLDER, exist_ok=True)
                if self._path(name).exists():
                    keep_aside(self._path(name), self.folder.parents[1] / DAMAGED, problem)
                self._new(name, ()).save()
                sync_folder(self.folder.parent)

    def _find(self, bits: str) -> tuple[str, Database]:
        for length in range(_BITS):
            if database := self._read(bits[:length]):
                return bits[:length], database
        raise ValueError("a file is lost")

    def _find_or_mend(self, bits: str) -> tuple[str, Database]:
        try:
            return self._find(bits)
        except ValueError:
            self._on_damage()
            self.mend()
            return self._find(bits)

    def _walk(self) -> Iterator[tuple[str, Database | ValueError]]:
        names = [path.stem.removeprefix("_") for path in self.folder.glob("_*.json")]
        split = {name[:length] for name in names for length in range(len(name))}
        waiting = [""]
        while waiting:
            name = waiting.pop()
            try:
                found = self._read(name)
            except ValueError as error:
                yield name, error
                continue
            if found is None and name in split:
                waiting += name + "1", name + "0"
            else:
                yield name, found or ValueError("it is lost")

    def _save(self, name: str, database: Database) -> None:
        if database.fits(LARGEST):
            database.save()
        else:
            documents = database.all()
            self._split(name, [_Item(bits_of(d["id"]), len(json.dumps(d)), d) for d in documents])

    def _split(self, name: str, items: Sequence[_Item]) -> None:
        """A file goes only once both its halves are safe. Until then, nobody looks at them."""
        if len(items) < 2 or sum(item.size for item in items) <= LARGEST:
            self._new(name, (item.document for item in items)).save()
            return
        for half in (name + "0", name + "1"):
            self._path(half).unlink(missing_ok=True)  # as a kill may have left it
            self._split(half, [item for item in items if item.bits.startswith(half)])
        self._path(name).unlink(missing_ok=True)
        sync_folder(self.folder)

    def _read(self, name: str) -> Database | None:
        try:
            # It shares keys between files, which halves what a document takes in memory.
            return Database.read(self._path(name), self._table, self._is_sound, from_json)
        except FileNotFoundError:
            return None

    def _new(self, name: str, documents: Iterable[Any]) -> Database:
        return Database.new(self._path(name), self._table, documents)

    def _path(self, name: str) -> Path:
        return self.folder / f"_{name}.json"
