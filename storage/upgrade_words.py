"""Up to format 3 the form of a word list was guessed. The conversion keeps what that gave."""

import csv
import json
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import dropwhile, islice
from pathlib import Path

from core.basics.text import decode
from storage.contents import WORDS
from storage.files import keep_damaged, read_file, replace_file
from storage.words.host_list import entries_of
from storage.words.lists import list_files

_LINE = re.compile(r"[^\r\n]+")
_REMARK = re.compile(r"^\s*(?:#|//|sep=).*|^\s*(?:[-*•+]\s|\d+[.)] ?(?=[^\W\d]))|/.*|\(.*?\)")
"""A comment, Excel's hint, a bullet, Hunspell's flags, or a note in brackets."""
# A space parts cells only beside a number or a dash, so that "a priori" stays one entry.
_BETWEEN_CELLS = re.compile(r"[\t,;|:=]| [-–—] | {2,}|(?<=[0-9%]) +|(?<=[0-9][.)]) +| +(?=[0-9])")
_TAGGED = re.compile(r"[^\s,;]+ [^\s,;]+ [A-Z][A-Z0-9]+")
"""A form, its lemma and a tag, as in FreeLing's and LanguageTool's dictionaries."""
_AROUND_A_CELL = " \"'“”«»[]\ufeff\u200b\xa0\0"
_WORD = re.compile(r"[^\W\d_][^\s\d]+")
_HEADING = re.compile(
    r"(word|term|token|entry|forma?|lemm?a|palabra|voz|vocablo|término|mot)s?|paraul(a|es)", re.I
)

_SAMPLE_ROWS = 2_000
_VARIED = 0.7
"""The words' column has at least this share of the different words that any column has."""
_RUN = 5
"""So many words on a line, and nothing else, are a list in themselves."""

Row = list[str]


def keep_words(folder: Path) -> None:
    """A list that today's rules would read otherwise becomes a plain one, under the same name."""
    for path in list_files(folder / WORDS):
        if path.suffix.lower() == ".dic" or (text := _decoded(data := read_file(path))) is None:
            continue
        words = [word for word in _guessed(text) if word.replace("·", "").isalpha()]
        with suppress(ValueError, csv.Error):
            if set(words) <= set(entries_of(path)):
                continue
        if words:
            keep_damaged(folder, f"{WORDS}/{path.name}", data)
            is_json = path.suffix.lower() == ".json"
            replace_file(path, [(json.dumps(words) if is_json else "\n".join(words)).encode()])


def _decoded(data: bytes) -> str | None:
    """UTF-16 needed no byte order mark."""
    if data[:2].count(0) == 1:
        return data.decode("utf-16-le" if data[0] else "utf-16-be", "ignore")
    return decode(data)


def _guessed(text: str) -> Iterator[str]:
    """One for each row, or each cell where words run on. Some may be no words."""
    text = _unpacked(text)
    sample = list(islice(_rows(text), _SAMPLE_ROWS))
    header = _headed(sample)
    if header is None and _run_on(sample):
        return (cell for row in _rows(text) for cell in row if cell)
    column, above = header or _unheaded(sample)
    return (_cell(row, column) for row in islice(_rows(text), above, None))


def _unpacked(text: str) -> str:
    """JSON as lines: a list's items, the keys of counts, or the one list under a key."""
    with suppress(ValueError, RecursionError):
        document = json.loads(text)
        if isinstance(document, dict):
            lists = [value for value in document.values() if isinstance(value, list)]
            document = lists[0] if len(lists) == 1 else list(document)
        if isinstance(document, list):
            return "\n".join(map(_line_of, document))
    return text


def _line_of(item: object) -> str:
    if isinstance(item, dict):
        item = list(item.values())
    return "\t".join(map(str, item)) if isinstance(item, list) else str(item)


def _rows(text: str) -> Iterator[Row]:
    for line in _LINE.finditer(text):
        if line[0].isalpha():  # as nearly every line of a long list is
            yield [line[0]]
            continue
        bare = _REMARK.sub("", line[0]).strip(" ")
        cells = bare.split() if _TAGGED.fullmatch(bare) else _BETWEEN_CELLS.split(bare)
        row = [cell.strip(_AROUND_A_CELL) for cell in cells]
        if any(map(str.isalpha, "".join(row))):
            yield _without_padding(row, line[0])


def _without_padding(row: Row, line: str) -> Row:
    """An empty cell keeps its column between commas, but not as an indent or a table's edge."""
    if "," in line or ";" in line:
        return row
    return [cell for cell in row if cell]


def _run_on(sample: list[Row]) -> bool:
    cells = [cell for row in sample for cell in row if cell]
    varied = len(set(cells)) >= _VARIED * len(cells)
    wide = len(cells) > (_RUN - 1) * len(sample) or (len(sample) == 1 and len(cells) > 2)
    return wide and varied and not any(map(_is_number, cells))


def _headed(sample: list[Row]) -> tuple[int, int] | None:
    """The column that a header names, and how many rows come before its first word."""
    for number, row in enumerate(sample[:5]):
        if any(map(_is_number, row)):
            break
        for column, cell in enumerate(row):
            if _HEADING.fullmatch(cell) and (len(row) > 1 or number == 0):
                return column, number + 1
    return None


def _unheaded(sample: list[Row]) -> tuple[int, int]:
    """The first column of varied words. Where rows have numbers, what is above them is a title."""
    width = max(map(len, sample), default=1)
    words = [
        len({cell for row in sample if _WORD.fullmatch(cell := _cell(row, column))})
        for column in range(min(width, 20))
    ]
    column = next(n for n, count in enumerate(words) if count >= _VARIED * max(words))
    numbered = [any(map(_is_number, row)) for row in sample]
    data = list(dropwhile(lambda has_number: not has_number, numbered))
    return column, len(sample) - len(data) if 2 * sum(numbered) >= len(sample) else 0


def _cell(row: Row, column: int) -> str:
    return row[column] if column < len(row) else ""


def _is_number(cell: str) -> bool:
    return cell[:1].isdigit()
