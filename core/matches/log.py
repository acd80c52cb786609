"""A match is the fold of its log: the same code for live play and for recovery.

Whether an entry is allowed is decided before it is written, and storage checks the shape of one
that it reads.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import Any, TypedDict

from core.game import Event, Level
from core.games import GAMES
from core.matches.entries import (
    BrowserEntry,
    CancelEntry,
    ChairEntry,
    ChatEntry,
    Entry,
    EventEntry,
    HeardEntry,
    ListEntry,
    OpenEntry,
    PauseEntry,
    QueueEntry,
    ReadEntry,
    RematchEntry,
    SitEntry,
    StartEntry,
    TermsEntry,
    TermsFields,
)
from core.matches.match import ELSEWHERE, Chair, Match, Message, PlayedFor, Status, Terms
from core.refusal import Refusal, Why

FORMAT = 4


class Line(TypedDict):
    """An action and all that it causes, which are saved together or not at all."""

    at: int
    entries: Sequence[Entry]


def fold(lines: Iterable[Line]) -> Match:
    match = None
    for line in lines:
        at, entries = line["at"], line["entries"]
        match = stamp(enter_all(match or open_match(entries[0], at), entries), at, entries)
    if match is None:
        raise Refusal(Why.DAMAGED)
    return match


def opening_entry(match_id: str, game: str, terms: Terms) -> OpenEntry:
    return {"do": "open", "format": FORMAT, "id": match_id, "game": game, **terms_fields(terms)}


def terms_fields(terms: Terms) -> TermsFields:
    return {"players": terms.players, "settings": terms.settings, "clock": terms.clock}


def event_entry(event: Event) -> EventEntry:
    return {"do": "event", "event": event}


def open_match(entry: Entry, at: int) -> Match:
    if entry["do"] != "open":
        raise Refusal(Why.DAMAGED)
    return Match(entry["id"], GAMES[entry["game"]], at, at, terms_of(entry))


def stamp(match: Match, at: int, entries: Iterable[Entry] = ()) -> Match:
    moved = at if any(entry["do"] == "event" for entry in entries) else match.moved
    follows = match.follows
    starts = any(entry["do"] == "start" for entry in entries)
    if follows and starts and at > follows.get("until", at):
        follows = {**follows, "evening": match.id, "number": 1}  # that night's debts may be paid
    warned = (match.warned or at) if match.warners else None
    return replace(
        match, updated=at, moved=moved, lines=match.lines + 1, follows=follows, warned=warned
    )


def enter_all(match: Match, entries: Iterable[Entry]) -> Match:
    for entry in entries:
        match = _ENTRIES[entry["do"]](match, entry)
    return match


def terms_of(entry: TermsFields) -> Terms:
    return Terms(entry["players"], entry["settings"], entry.get("clock"))


def _change_terms(match: Match, entry: TermsEntry) -> Match:
    chairs = tuple(replace(chair, agreed=bool(chair.computer)) for chair in match.chairs)
    return replace(match, terms=terms_of(entry), revision=match.revision + 1, chairs=chairs)


def _sit(match: Match, entry: SitEntry) -> Match:
    level = entry.get("computer")
    chair = Chair(
        id=entry["chair"],
        name=entry["name"],
        player=entry.get("player"),
        computer=Level(level) if level else None,
        browsers=tuple(entry["browsers"]),
        agreed=entry.get("agreed", True),
    )
    return replace(
        match,
        chairs=(*match.chairs, chair),
        next_chair=max(match.next_chair, chair.id + 1),
        declined=(),
        queue=tuple(each for each in match.queue if each["holder"] not in chair.browsers),
    )


def _agree(match: Match, entry: ChairEntry) -> Match:
    agreed = replace(match.chair(entry["chair"]), agreed=True)
    return _with_chair(_bring_back(match, entry), agreed)


def _decline(match: Match, entry: ChairEntry) -> Match:
    declined = (*match.declined, match.chair(entry["chair"]))
    return replace(_put_away(match, entry), declined=declined)


def _stand(match: Match, entry: ChairEntry) -> Match:
    chairs = tuple(chair for chair in match.chairs if chair.id != entry["chair"])
    withdrawn = match.offer and match.offer["chair"] == entry["chair"]
    return replace(match, chairs=chairs, offer=None if withdrawn else match.offer)


def _list(match: Match, entry: ListEntry) -> Match:
    return replace(match, listed=entry["listed"])


def _start(match: Match, entry: StartEntry) -> Match:
    return replace(
        match,
        status=Status.PLAYING,
        chairs=tuple(map(match.chair, entry["order"])),
        state=match.game.start(len(entry["order"]), match.terms.settings),
        listed=False,
        queue=(),
    )


def _event(match: Match, entry: EventEntry) -> Match:
    event = entry["event"]
    state = match.game.apply(match.state, event)
    dealt = match.game.deals(state) != match.deals
    played_for = match.played_for
    if event.get("by") in ("clock", "stand_in"):
        played = PlayedFor(match.turn_number, match.deals, event["seat"], event)
        played_for = (*played_for, played)
    return replace(
        match,
        state=state,
        events=(*match.events, event),
        dealt_at=match.turn_number + 1 if dealt else match.dealt_at,
        played_for=played_for,
        status=Status.OVER if match.game.outcome(state).over else Status.PLAYING,
        put_away=frozenset(),
        warners=frozenset(),
    )


def _pause(match: Match, entry: PauseEntry) -> Match:
    return replace(match, paused=entry["paused"], paused_by=entry.get("chair"))


def _chat(match: Match, entry: ChatEntry) -> Match:
    """Whoever writes has read what came before."""
    chat = (*match.chat, Message(match.chair(entry["chair"]), entry["text"]))
    return replace(match, chat=chat, read={**match.read, entry["chair"]: len(chat)})


def _heard(match: Match, entry: HeardEntry) -> Match:
    message = Message(Chair(ELSEWHERE, entry["name"]), entry["text"])
    return replace(match, chat=(*match.chat, message))


def _unqueue(match: Match, entry: QueueEntry) -> Match:
    return replace(match, queue=tuple(each for each in match.queue if each != entry["who"]))


def _read(match: Match, entry: ReadEntry) -> Match:
    return replace(match, read={**match.read, entry["chair"]: entry["messages"]})


def _admit(match: Match, entry: BrowserEntry) -> Match:
    chair = match.chair(entry["chair"])
    return _with_chair(match, replace(chair, browsers=(*chair.browsers, entry["browser"])))


def _revoke(match: Match, entry: BrowserEntry) -> Match:
    """Those that came later go too, since this browser may have let them in."""
    chair = match.chair(entry["chair"])
    browsers = chair.browsers[: chair.browsers.index(entry["browser"])]
    return _with_chair(match, replace(chair, browsers=browsers))


def _share_chat(match: Match, entry: ChairEntry) -> Match:
    others, own = match.sharing_chat - {entry["chair"]}, {entry["chair"]}
    return replace(match, sharing_chat=others | own if entry["do"] == "share_chat" else others)


def _autoplay(match: Match, entry: ChairEntry) -> Match:
    others, own = match.autoplaying - {entry["chair"]}, {entry["chair"]}
    return replace(match, autoplaying=others | own if entry["do"] == "autoplay" else others)


def _warn(match: Match, entry: ChairEntry) -> Match:
    """It comes back on every list, so that the warning is seen."""
    return replace(match, warners=match.warners | {entry["chair"]}, put_away=frozenset())


def _put_away(match: Match, entry: ChairEntry) -> Match:
    return replace(match, put_away=match.put_away | {entry["chair"]})


def _bring_back(match: Match, entry: ChairEntry) -> Match:
    return replace(match, put_away=match.put_away - {entry["chair"]})


def _cancel(match: Match, entry: CancelEntry) -> Match:
    abandoned = bool(entry.get("abandoned"))
    return replace(match, status=Status.CANCELLED, listed=False, abandoned=abandoned)


def _rematch(match: Match, entry: RematchEntry) -> Match:
    return replace(match, rematch=entry["id"])


def _hand_over(match: Match, entry: BrowserEntry) -> Match:
    chair, only = match.chair(entry["chair"]), (entry["browser"],)
    return _with_chair(match, replace(chair, browsers=only, handed_over=True))


def _with_chair(match: Match, changed: Chair) -> Match:
    return replace(match, chairs=tuple(changed if c.id == changed.id else c for c in match.chairs))


_ENTRIES: dict[str, Callable[[Match, Any], Match]] = {
    "open": lambda match, _: match,
    "terms": _change_terms,
    "sit": _sit,
    "agree": _agree,
    "decline": _decline,
    "stand": _stand,
    "list": _list,
    "start": _start,
    "event": _event,
    "pause": _pause,
    "chat": _chat,
    "read": _read,
    "share_chat": _share_chat,
    "hide_chat": _share_chat,
    "autoplay": _autoplay,
    "by_hand": _autoplay,
    "warn": _warn,
    "hand_over": _hand_over,
    "put_away": _put_away,
    "bring_back": _bring_back,
    "cancel": _cancel,
    "rematch": _rematch,
    "offer": lambda match, entry: replace(match, offer=entry["offer"]),
    "opener": lambda match, entry: replace(match, opener=match.chair(entry["chair"]).id),
    "follow": lambda match, entry: replace(match, follows=entry["follows"]),
    "heard": _heard,
    "queue": lambda match, entry: replace(match, queue=(*match.queue, entry["who"])),
    "unqueue": _unqueue,
    "circle": lambda match, entry: replace(match, circle=entry["id"]),
    # Only logs of formats 1 to 3 have guests.
    "admit": _admit,
    "trust": lambda match, _: match,
    "revoke": _revoke,
}
