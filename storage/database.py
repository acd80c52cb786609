"""TinyDB on a file that is read once, and replaced whole."""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from tinydb.storages import Storage

from storage.files import replace_file
from storage.shapes import Check

Tables = dict[str, dict[str, Any]]

_ROW = re.compile("[1-9][0-9]{0,17}")


def read_documents(data: bytes, table: str, is_sound: Check) -> dict[str, Any]:
    """Raises `ValueError` if the file is not a database of sound documents, each with its id."""
    try:
        documents: dict[str, Any] = json.loads(data)[table]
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
        """A document at a time: one `dumps` of them all holds the GIL and stalls every table."""
        yield "{"
        for position, (name, documents) in enumerate(self._tables.items()):
            yield f'{"," if position else ""}"{name}": {{'
            for row, (key, document) in enumerate(documents.items()):
                yield f'{"," if row else ""}\n"{key}": {json.dumps(document, ensure_ascii=False)}'
            yield "\n}"
        yield "}\n"
