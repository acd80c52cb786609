"""TinyDB on a file that is replaced whole, so that a kill leaves the old one or the new."""

import json
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import accumulate
from pathlib import Path
from typing import Any, Self

from tinydb import TinyDB, where
from tinydb.storages import Storage

from storage.files import replace_file
from storage.shapes import Check

Tables = dict[str, dict[str, Any]]
Loads = Callable[[bytes], Any]

_ROW = re.compile("[1-9][0-9]{0,17}")


def read_documents(
    data: bytes, table: str, is_sound: Check, loads: Loads = json.loads
) -> dict[str, Any]:
    """Raises `ValueError` if the file is not a database of sound documents, each with its id."""
    try:
        documents: dict[str, Any] = loads(data)[table]
        sound = all(_ROW.fullmatch(key) and is_sound(doc) for key, doc in documents.items())
    except (LookupError, TypeError, AttributeError, RecursionError) as error:
        raise ValueError(f"no table of {table}") from error
    if not sound:
        raise ValueError("a document has a missing or impossible field")
    if len({document["id"] for document in documents.values()}) < len(documents):
        raise ValueError("two documents have one id")
    return documents


class AtomicStorage(Storage):
    """TinyDB works on memory; `save` puts any number of changes on disk at once."""

    def __init__(self, path: Path, tables: Tables) -> None:
        self._path = path
        self._tables = tables

    def read(self) -> Tables:
        return self._tables

    def write(self, data: Tables) -> None:
        self._tables = data

    def save(self) -> None:
        replace_file(self._path, (chunk.encode() for chunk in self._chunks()))

    def _chunks(self) -> Iterator[str]:
        """A document to a line, so that a person can read it."""
        yield "{"
        for position, (name, documents) in enumerate(self._tables.items()):
            yield f'{"," if position else ""}"{name}": {{'
            for row, (key, document) in enumerate(documents.items()):
                yield f'{"," if row else ""}\n"{key}": {json.dumps(document, ensure_ascii=False)}'
            yield "\n}"
        yield "}\n"


class Database:
    """A file with one table, of documents that each have an `id`."""

    def __init__(self, path: Path, table: str, rows: dict[str, Any]) -> None:
        self._storage = AtomicStorage(path, {table: rows})
        self._table = TinyDB(storage=lambda: self._storage).table(table, cache_size=0)

    @classmethod
    def read(cls, path: Path, table: str, is_sound: Check, loads: Loads = json.loads) -> Self:
        """Raises `ValueError` if it is damaged."""
        return cls(path, table, read_documents(path.read_bytes(), table, is_sound, loads))

    @classmethod
    def new(cls, path: Path, table: str, documents: Iterable[Any]) -> Self:
        database = cls(path, table, {})
        database._table.insert_multiple(map(dict, documents))
        return database

    def get(self, key: str) -> Any:
        return self._table.get(where("id") == key)

    def all(self) -> list[Any]:
        return self._table.all()

    def put(self, changes: Mapping[str, Any]) -> None:
        """By id. None takes a document away."""
        self._table.remove(where("id").test(changes.__contains__))
        self._table.insert_multiple(map(dict, filter(None, changes.values())))

    def fits(self, size: int) -> bool:
        sizes = accumulate(len(json.dumps(document)) for document in self._table)
        return all(so_far <= size for so_far in sizes)

    def save(self) -> None:
        self._storage.save()
