"""Decisions between the matches of an evening, while people come and go.

`seating` says what a decision is.
"""

from collections.abc import Callable, Collection
from dataclasses import replace
from typing import NamedTuple

from core import limits
from core.basics.text import clean_name, identity
from core.game import AnyGame
from core.matches.entries import Entry, Follows, Latecomer
from core.matches.log import enter_all
from core.matches.match import ELSEWHERE, Chair, Match, Message, Status, Terms
from core.matches.seating import (
    Applicant,
    ask_the_others_again,
    check_terms,
    sit_again,
    sit_entry,
    terms_entry,
)
from core.refusal import Refusal, Why, require

Proposal = Callable[[Terms, int], Terms]
"""The terms that a game proposes for another number of players."""


class LineUp(NamedTuple):
    """For the next match."""

    game: AnyGame
    chairs: tuple[Chair, ...]
    terms: Terms
    queue: tuple[Latecomer, ...]
    """Those for whom there is no room."""


class NextGame(NamedTuple):
    """Another game than the last."""

    game: AnyGame
    terms: Terms
    player_id: Callable[[Chair], str | None]
    """The id of a chair's person, if they have a key."""


def same_settings(terms: Terms, players: int) -> Terms:
    return terms._replace(players=players)


def laid_for(game: AnyGame, terms: Terms, players: int, propose: Proposal) -> Terms | None:
    """None if so many cannot play."""
    try:
        laid = terms if players == terms.players else check_terms(game, propose(terms, players))
    except Refusal:
        return None
    return laid if laid.players == players else None


def line_up(old: Match, browser: str, propose: Proposal) -> LineUp:
    """Those who stayed to the end, and then as many latecomers as fit."""
    left = old.game.left(old.state)
    stayed = tuple(c for n, c in enumerate(old.chairs) if n not in left or browser in c.browsers)
    chairs = stayed + tuple(_chair_for(who, old.next_chair + n) for n, who in enumerate(old.queue))
    for count in range(len(chairs), len(stayed) - 1, -1):
        if terms := laid_for(old.game, old.terms, count, propose):
            return LineUp(old.game, chairs[:count], terms, old.queue[count - len(stayed) :])
    return LineUp(
        old.game, stayed, old.terms, old.queue
    )  # too few: the empty seats wait for others


def line_up_for(next_game: NextGame, old: Match, browser: str, propose: Proposal) -> LineUp:
    """Those who do not fit queue. Whoever needs a key is left a free seat, to choose one."""
    game, before = next_game.game, line_up(old, browser, same_settings)
    waiting = (
        _chair_for(who, old.next_chair + len(old.queue) + n) for n, who in enumerate(before.queue)
    )
    everyone = sorted(
        (*before.chairs, *waiting), key=lambda c: (browser not in c.browsers, bool(c.computer))
    )
    sizes = (laid_for(game, next_game.terms, n, propose) for n in range(len(everyone), 1, -1))
    terms = next(filter(None, sizes), next_game.terms)
    chairs = [
        replace(
            chair,
            player=next_game.player_id(chair) if game.keyed else chair.player,
            computer=chair.computer
            and (chair.computer if chair.computer in game.levels else game.levels[0]),
        )
        for chair in everyone
    ]
    alone = sum(not chair.computer for chair in chairs) == 1
    able = [chair for chair in chairs if chair.player or chair.computer or alone or not game.keyed]
    require(any(c.id == old.chairs[old.seats_of(browser)[0]].id for c in able), Why.NEEDS_A_KEY)
    queue = tuple(
        Latecomer(holder=chair.owner, name=chair.name, player=chair.player)
        for chair in able[terms.players :]
        if chair.owner
    )
    return LineUp(game, tuple(able[: terms.players]), terms, queue)


def follow_on(
    match: Match, old: Match, browser: str, lined_up: LineUp, *, anew: bool
) -> list[Entry]:
    """For a new table: its players, its place in the evening, and the talk so far."""
    chat = old.chat[-limits.RECENT :]
    entries = sit_again(match, old, browser, lined_up.chairs)
    if anew or old.number >= limits.MATCHES_AN_EVENING:
        entries.append(new_evening(match.id, old.id))
    else:
        follows: Follows = {"after": old.id, "evening": old.evening, "number": old.number + 1}
        entries.append({"do": "follow", "follows": follows})
    entries += map(_heard, chat)
    for chair in lined_up.chairs if chat else ():
        entries.append({"do": "read", "chair": chair.id, "messages": len(chat)})
    for chair in (each for each in lined_up.chairs if each.id in old.autoplaying):
        entries.append({"do": "autoplay", "chair": chair.id})
    for who in lined_up.queue:
        entries.append({"do": "queue", "who": who})
    return entries


def new_evening(match_id: str, after: str) -> Entry:
    return {"do": "follow", "follows": {"after": after, "evening": match_id, "number": 1}}


def pass_on_chat(match: Match, before: Match, after: Match) -> list[Entry]:
    """What is said at a match once the next is open is heard there too."""
    said = (each for each in after.chat[len(before.chat) :] if each.chair.id != ELSEWHERE)
    is_open = match.status in (Status.SEATING, Status.PLAYING)
    return list(map(_heard, said)) if is_open and len(match.chat) < limits.CHAT_MESSAGES else []


def ask_for_next(match: Match, applicant: Applicant, propose: Proposal) -> list[Entry]:
    """A rematch that has yet to start makes room if it can. Otherwise the applicant queues."""
    between = match.status is Status.SEATING and match.follows is not None
    require(between or match.status in (Status.PLAYING, Status.OVER), Why.TOO_LATE)
    require(applicant.player or not match.game.keyed, Why.NOT_ALLOWED)
    (holder,), name = applicant.holders, clean_name(applicant.name)
    if any(each["holder"] == holder for each in match.queue):
        return []
    require(all(holder not in chair.logged for chair in match.chairs), Why.ALREADY_SEATED)
    names = (*(chair.name for chair in match.chairs), *(each["name"] for each in match.queue))
    require(not name or identity(name) not in map(identity, names), Why.NAME_AT_TABLE, name=name)
    require(len(match.queue) < limits.LATECOMERS, Why.QUEUE_FULL, most=limits.LATECOMERS)
    entries: list[Entry] = [
        {"do": "queue", "who": {"holder": holder, "name": name, "player": applicant.player}}
    ]
    if between and not match.free_seats:
        larger = laid_for(match.game, match.terms, match.terms.players + 1, propose)
        entries += [terms_entry(larger)] if larger else []
    return entries + fill_from_queue(enter_all(match, entries))


def leave_queue(match: Match, holders: Collection[str]) -> list[Entry]:
    return [{"do": "unqueue", "who": who} for who in match.queue if who["holder"] in holders]


def fill_from_queue(match: Match) -> list[Entry]:
    """They have yet to see the terms, so they are asked like anyone else."""
    seated = enumerate(match.queue[: match.free_seats], match.next_chair)
    return [{**sit_entry(_chair_for(who, number)), "agreed": False} for number, who in seated]


def start_with_the_willing(
    match: Match, browser: str, absent: Collection[int], propose: Proposal
) -> list[Entry]:
    """For anyone who has accepted. `absent` are the chairs that their screen said were awaited."""
    require(match.status is Status.SEATING and match.follows, Why.TOO_LATE)
    require(set(absent) == {chair.id for chair in match.chairs if not chair.agreed}, Why.TOO_LATE)
    freed = unseat(match, absent)
    without = enter_all(match, freed)
    require(without.seats_of(browser), Why.NOT_ALLOWED)
    entries = freed + fill_from_queue(without)
    seated = enter_all(match, entries)
    terms = laid_for(match.game, match.terms, len(seated.chairs), propose)
    if terms is None:
        raise Refusal(Why.TOO_LATE)
    return entries + ([] if terms == match.terms else ask_the_others_again(seated, browser, terms))


def unseat(match: Match, gone: Collection[int]) -> list[Entry]:
    """If the opener or whoever made the offer goes, someone who stays takes their place."""
    staying = [chair for chair in match.chairs if chair.id not in gone and not chair.computer]
    require(staying, Why.NOT_ALLOWED)
    heir = max(staying, key=lambda chair: chair.agreed).id
    entries: list[Entry] = [{"do": "opener", "chair": heir}] if match.opener in gone else []
    if match.offer and match.offer["chair"] in gone:
        entries.append({"do": "offer", "offer": {**match.offer, "chair": heir}})
    for chair_id in gone:
        entries.append({"do": "stand", "chair": chair_id})
    return entries


def _chair_for(who: Latecomer, chair_id: int) -> Chair:
    return Chair(chair_id, who["name"], who["player"], browsers=(who["holder"],))


def _heard(message: Message) -> Entry:
    return {"do": "heard", "name": message.chair.name, "text": message.text}
