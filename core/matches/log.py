"""A match is the fold of its log: the same code for live play and for recovery.

Whether an entry is allowed is decided before it is written. docs/storage.md lists the entries.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import Any, TypedDict

from core.fields import Json, read
from core.game import Event, Level
from core.games import GAMES
from core.matches.match import Chair, Match, Message, Status, Terms
from core.refusal import Refusal, Why, require

FORMAT = 1

Entry = Json


class Line(TypedDict):
    """An action and all that it causes, which are saved together or not at all."""

    at: int
    entries: Sequence[Entry]


def fold(lines: Iterable[Line]) -> Match:
    match = None
    for line in lines:
        at, entries = read(line, "at", int), line["entries"]
        match = stamp(enter_all(match or open_match(entries[0], at), entries), at)
    if match is None:
        raise Refusal(Why.DAMAGED)
    return match


def opening_entry(match_id: str, game: str, terms: Terms) -> Entry:
    return {"do": "open", "format": FORMAT, "id": match_id, "game": game, **terms._asdict()}


def event_entry(event: Event) -> Entry:
    return {"do": "event", "event": event}


def open_match(entry: Entry, at: int) -> Match:
    require(entry["do"] == "open", Why.DAMAGED)
    return Match(read(entry, "id", str), GAMES[entry["game"]], at, at, _terms(entry))


def stamp(match: Match, at: int) -> Match:
    return replace(match, updated=at, lines=match.lines + 1)


def enter_all(match: Match, entries: Iterable[Entry]) -> Match:
    for entry in entries:
        match = _ENTRIES[entry["do"]](match, entry)
    return match


def _terms(entry: Entry) -> Terms:
    players = read(entry, "players", int)
    return Terms(players, read(entry, "settings", dict), entry["clock"])


def _change_terms(match: Match, entry: Entry) -> Match:
    chairs = tuple(replace(chair, agreed=bool(chair.computer)) for chair in match.chairs)
    return replace(match, terms=_terms(entry), revision=match.revision + 1, chairs=chairs)


def _sit(match: Match, entry: Entry) -> Match:
    chair = Chair(
        id=read(entry, "chair", int),
        name=read(entry, "name", str),
        player=entry["player"],
        computer=entry["computer"] and Level(entry["computer"]),
        browsers=tuple(read(entry, "browsers", list)),
    )
    next_chair = max(match.next_chair, chair.id + 1)
    return replace(match, chairs=(*match.chairs, chair), next_chair=next_chair)


def _stand(match: Match, entry: Entry) -> Match:
    return replace(match, chairs=tuple(c for c in match.chairs if c.id != entry["chair"]))


def _start(match: Match, entry: Entry) -> Match:
    return replace(
        match,
        status=Status.PLAYING,
        chairs=tuple(map(match.chair, entry["order"])),
        state=match.game.start(len(entry["order"]), match.terms.settings),
        listed=False,
    )


def _event(match: Match, entry: Entry) -> Match:
    state = match.game.apply(match.state, entry["event"])
    return replace(
        match,
        state=state,
        events=(*match.events, entry["event"]),
        status=Status.OVER if match.game.outcome(state).over else Status.PLAYING,
        put_away=frozenset(),
    )


def _chat(match: Match, entry: Entry) -> Match:
    message = Message(match.chair(entry["chair"]), read(entry, "text", str))
    return replace(match, chat=(*match.chat, message))


def _admit(match: Match, entry: Entry) -> Match:
    chair, browser = match.chair(entry["chair"]), read(entry, "browser", str)
    browsers, newcomers = (*chair.browsers, browser), chair.newcomers | {browser}
    return _with_chair(match, entry, browsers=browsers, newcomers=newcomers)


def _trust(match: Match, entry: Entry) -> Match:
    newcomers = match.chair(entry["chair"]).newcomers - {entry["browser"]}
    return _with_chair(match, entry, newcomers=newcomers)


def _revoke(match: Match, entry: Entry) -> Match:
    """Those that came later go too, since this browser may have let them in."""
    chair = match.chair(entry["chair"])
    browsers = chair.browsers[: chair.browsers.index(entry["browser"])]
    newcomers = chair.newcomers.intersection(browsers)
    return _with_chair(match, entry, browsers=browsers, newcomers=newcomers)


def _with_chair(match: Match, entry: Entry, **changes: Any) -> Match:
    chairs = (replace(c, **changes) if c.id == entry["chair"] else c for c in match.chairs)
    return replace(match, chairs=tuple(chairs))


_ENTRIES: dict[str, Callable[[Match, Entry], Match]] = {
    "open": lambda match, entry: match,
    "terms": _change_terms,
    "sit": _sit,
    "agree": lambda match, entry: _with_chair(match, entry, agreed=True),
    "stand": _stand,
    "list": lambda match, entry: replace(match, listed=read(entry, "listed", bool)),
    "start": _start,
    "event": _event,
    "pause": lambda match, entry: replace(match, paused=read(entry, "paused", bool)),
    "chat": _chat,
    "admit": _admit,
    "trust": _trust,
    "revoke": _revoke,
    "put_away": lambda match, entry: replace(match, put_away=match.put_away | {entry["chair"]}),
    "cancel": lambda match, entry: replace(match, status=Status.CANCELLED, listed=False),
    "rematch": lambda match, entry: replace(match, rematch=read(entry, "id", str)),
}
