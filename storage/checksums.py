"""Every line of a log, and every other file, is a JSON object that ends in its own checksum."""

import json
from typing import Any, NamedTuple
from zlib import crc32

from pydantic_core import from_json

_ENDING = b',"crc":"%08x"}\n'
_ENDING_LENGTH = len(_ENDING % 0)


class End(NamedTuple):
    """How far a log is known to go. A line's own checksum cannot show that later ones are gone."""

    length: int = 0
    crc: int = 0

    def after(self, data: bytes) -> "End":
        return End(self.length + len(data), crc32(data, self.crc))

    def is_in(self, data: bytes) -> bool:
        return End().after(data[: self.length]) == self


def seal(json_object: bytes) -> bytes:
    body = json_object.rstrip()[:-1]
    return body + _ENDING % crc32(body)


def is_sealed(data: bytes) -> bool:
    return data.endswith(_ENDING % crc32(data[:-_ENDING_LENGTH]))


def as_json(value: object) -> bytes:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":")).encode()


def encode(value: object) -> bytes:
    return seal(as_json(value))


def decode(data: bytes) -> dict[str, Any]:
    """Raises `ValueError` if it is damaged."""
    if not is_sealed(data):
        raise ValueError("its checksum is wrong")
    value: dict[str, Any] = from_json(data)
    del value["crc"]
    return value


def sound_lines(data: bytes, start: int = 0) -> bytes:
    """All that comes before the first line after `start` that is damaged or unfinished."""
    while (end := data.find(b"\n", start) + 1) and is_sealed(data[start:end]):
        start = end
    return data[:start]


def is_cut_short(rest: bytes) -> bool:
    """Whether it could be one last line that a power cut left unfinished, or with a hole."""
    return b"\n" not in rest or (b"\0" in rest and b"\n" not in rest[:-1])
