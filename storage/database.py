"""TinyDB on a file that is read once, and replaced whole."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from tinydb.storages import Storage

from storage.files import replace_file

Tables = dict[str, dict[str, Any]]


def read_documents(path: Path, table: str, fields: frozenset[str]) -> dict[str, Any]:
    """Raises `ValueError` if the file is not a database whose documents have these fields."""
    try:
        documents: dict[str, Any] = json.loads(path.read_bytes())[table]
        if all(key.isdecimal() and doc.keys() >= fields for key, doc in documents.items()):
            return documents
    except (LookupError, TypeError, AttributeError, RecursionError) as error:
        raise ValueError(f"no table of {table}") from error
    raise ValueError("a document lacks a field")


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
        """A document at a time: one `dumps` of them all holds the GIL and stalls every table."""
        yield "{"
        for position, (name, documents) in enumerate(self._tables.items()):
            yield f'{"," if position else ""}"{name}": {{'
            for row, (key, document) in enumerate(documents.items()):
                yield f'{"," if row else ""}\n"{key}": {json.dumps(document, ensure_ascii=False)}'
            yield "\n}"
        yield "}\n"
