"""The entries of a word list, by the rules in docs/hosts/word-lists.md."""

import csv
import json
import re
from collections.abc import Iterable, Iterator

_WORD = re.compile(r"(?:[^\W\d_]|[\u0300-\u036f'’·.-])+")
_CELL = re.compile(r'[^\s,;"]+')
_NUMBER = re.compile(r"[-+]?\d[\d.)%e+-]*|[-*•]")
_HEADINGS = "word", "palabra", "paraula"


def entries(text: str) -> Iterator[str]:
    """Raises `ValueError`, with the line and the cause."""
    lines = [(n, line) for n, line in enumerate(text.splitlines(), 1) if _has_entries(line)]
    for number, line in _column(lines):
        cells = [cell for cell in _CELL.findall(line) if not _NUMBER.fullmatch(cell)]
        if len(cells) > 1:
            raise ValueError(
                f"line {number} has several words: put one on a line, or head their column “word”"
            )
        if cells and not _WORD.fullmatch(cells[0]):
            raise ValueError(f"line {number} is not a word: {cells[0]!r:.40}")
        yield from cells


def entries_of_json(text: str) -> Iterator[str]:
    try:
        document = json.loads(text)
    except json.JSONDecodeError as error:
        raise ValueError(f"line {error.lineno} is not JSON") from error
    except RecursionError:
        document = None
    if not isinstance(document, list | dict) or not all(isinstance(each, str) for each in document):
        raise ValueError("it needs a list of words, or an object whose keys are the words")
    if isinstance(document, dict) and any(isinstance(each, list) for each in document.values()):
        raise ValueError("its keys or its lists could be the words: leave only a list of them")
    return iter(document)


def _has_entries(line: str) -> bool:
    return bool(line.strip()) and not line.lstrip().startswith(("#", "sep="))


def _column(lines: list[tuple[int, str]]) -> Iterable[tuple[int, str]]:
    """The one that the first line heads, or else the whole lines. A phrase in it is no entry."""
    for delimiter in "\t;,":
        first = next(csv.reader([line for _, line in lines[:1]], delimiter=delimiter), [])
        named = [n for n, cell in enumerate(first) if cell.strip().lower() in _HEADINGS]
        if named and len(first) > 1:
            rows = ((n, next(csv.reader([line], delimiter=delimiter))) for n, line in lines[1:])
            cells = ((n, "".join(row[named[0] : named[0] + 1]).strip()) for n, row in rows)
            return ((n, cell) for n, cell in cells if " " not in cell)
    return lines
