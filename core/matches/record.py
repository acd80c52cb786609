"""A match as one JSON document: the public format that docs/contributors/records.md describes."""

import json
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from core import limits
from core.basics.text import decode
from core.fields import Json
from core.game import AnyGame, Event, Outcome
from core.games import GAMES
from core.refusal import Refusal, Why

FORMAT, NEWEST_FORMAT = 1, 3
"""A record has the oldest that can hold its match."""

_TOKEN = re.compile(r'"(?:[^"\\]|\\.)*+"?|[0-9][-+.eE0-9]*|[\[\]{}]')
"""A string, a number or a bracket."""


class RecordError(Exception):
    """`event` is the first one that breaks the rules, or None if this is no record at all."""

    def __init__(self, cause: str, event: int | None = None) -> None:
        super().__init__(cause)
        self.event = event


@dataclass(frozen=True, slots=True)
class Record:
    game: AnyGame
    players: tuple[str, ...]
    settings: Json
    events: Sequence[Event]

    def states(self) -> Iterator[Any]:
        """The state before the first event, and after each."""
        state = self.game.start(len(self.players), self.settings)
        yield state
        for number, event in enumerate(self.events):
            try:
                if not isinstance(event, dict):
                    raise Refusal(Why.UNKNOWN_EVENT)
                state = self.game.apply(state, event)
            except Refusal as refusal:
                raise RecordError(str(refusal), number) from refusal
            yield state

    def outcome(self) -> Outcome:
        for state in self.states():  # noqa: B007 - only the last one matters
            pass
        return self.game.outcome(state)


def write_record(record: Record, **extras: object) -> str:
    """One event to a line, so that a person can read it."""
    head = {
        "format": record.game.record_format({**record.settings, "players": len(record.players)}),
        "game": record.game.family,
        "players": record.players,
        "settings": record.settings,
        **extras,
    }
    events = ",\n".join(f"  {json.dumps(event, ensure_ascii=False)}" for event in record.events)
    return f'{json.dumps(head, ensure_ascii=False)[:-1]}, "events": [\n{events}\n]}}\n'


def read_record(data: bytes) -> Record:
    document = _parse(data)
    version, name = document.get("format"), str(document.get("game"))
    players, events = document.get("players"), document.get("events")
    settings = document.get("settings", {})
    if type(version) is int and version > NEWEST_FORMAT:
        raise RecordError(f'"format" is {version}, which needs a newer Sobremesa')
    if type(version) is not int or version < FORMAT:
        raise RecordError(f'"format" must be {FORMAT}, not {json.dumps(version):.20}')
    if name not in (names := [each for each in GAMES if not GAMES[each].variant_of]):
        raise RecordError(f'"game" must be one of: {", ".join(names)}')
    if not isinstance(players, list) or not all(isinstance(player, str) for player in players):
        raise RecordError('"players" must be a list of names')
    if not isinstance(settings, dict):
        raise RecordError('"settings" must be an object')
    if not isinstance(events, list):
        raise RecordError('"events" must be a list')
    if len(events) > limits.LOG_LINES:
        raise RecordError(f"more than {limits.LOG_LINES} events")
    try:
        settings = GAMES[name].settings(len(players), settings)
    except Refusal as refusal:
        raise RecordError(str(refusal)) from refusal
    if version != (due := GAMES[name].record_format({**settings, "players": len(players)})):
        newer = ", or the file needs a newer Sobremesa" if version > due else ""
        raise RecordError(f'"format" must be {due} with this game and these settings{newer}')
    return Record(GAMES[name], tuple(players), settings, tuple(events))


def _parse(data: bytes) -> Json:
    if len(data) > limits.RECORD_BYTES:
        raise RecordError(f"larger than {limits.RECORD_BYTES} bytes")
    text = decode(data)
    if text is None:
        raise RecordError("not text: save it as UTF-8")
    if not text.strip():
        raise RecordError("the file is empty")
    depth = parts = 0
    for token in _TOKEN.finditer(text):
        depth += (token[0] in "[{") - (token[0] in "]}")
        if depth > limits.RECORD_NESTING:
            raise RecordError(f"nested more than {limits.RECORD_NESTING} deep")
        # Three bytes of text can make seventy of memory, so they are counted before they are made.
        parts += token[0] not in "]}"
        if parts > limits.RECORD_PARTS:
            raise RecordError(f"more than {limits.RECORD_PARTS} keys and values")
    try:
        document = json.loads(text)
    except ValueError as error:
        raise RecordError(f"not JSON: {error}") from error
    if not isinstance(document, dict):
        raise RecordError("not a JSON object")
    return document
