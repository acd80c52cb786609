"""Decisions before the start: who sits, and on what terms.

A decision reads a match and returns the entries to log, or raises `Refusal`. `Table.do` runs it.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

from core.basics.text import clean_name, identity
from core.game import AnyGame, Level
from core.matches.entries import Entry, SitEntry
from core.matches.log import terms_fields
from core.matches.match import OPENER, Chair, Match, Status, Terms
from core.matches.stalling import can_go_on_without_one
from core.refusal import Why, require


class Applicant(NamedTuple):
    """Someone who asks for a seat."""

    browser: str
    name: str = ""
    player: str | None = None
    person: str | None = None
    """Whose seat it will be. With nobody, it is that browser's."""

    @property
    def holders(self) -> tuple[str]:
        return (self.person or self.browser,)


def check_terms(game: AnyGame, terms: Terms) -> Terms:
    require(terms.clock is None or terms.clock in game.clocks, Why.BAD_SETTING, setting="clock")
    return terms._replace(settings=game.settings(terms.players, terms.settings))


def sit_entry(chair: Chair) -> SitEntry:
    return {
        "do": "sit",
        "chair": chair.id,
        "name": chair.name,
        "player": chair.player,
        "computer": chair.computer,
        "browsers": list(chair.logged),
    }


def carry_over(chair: Chair) -> list[Entry]:
    """Seat it at a new table."""
    handed: Entry = {"do": "hand_over", "chair": chair.id, "browser": chair.owner or ""}
    return [sit_entry(chair), handed] if chair.handed_over else [sit_entry(chair)]


def hand_over(match: Match, chair_id: int, holder: str) -> list[Entry]:
    """For the host's link, which outranks whoever held the seat."""
    require(not match.chair(chair_id).computer, Why.NOT_ALLOWED)
    return [{"do": "hand_over", "chair": chair_id, "browser": holder}]


def terms_entry(terms: Terms) -> Entry:
    return {"do": "terms", **terms_fields(terms)}


def sit(match: Match, applicant: Applicant, revision: int, *, another: bool = False) -> list[Entry]:
    """A browser takes a second seat only by asking for `another`."""
    require(another or not match.seats_of(applicant.browser), Why.ALREADY_SEATED)
    require(match.free_seats, Why.TABLE_FULL)
    require(revision == match.revision, Why.TERMS_CHANGED)
    require(applicant.player or not match.game.keyed, Why.NOT_ALLOWED)
    name = clean_name(applicant.name)
    taken = {identity(chair.name) for chair in match.chairs if chair.name}
    require(identity(name) not in taken, Why.NAME_AT_TABLE, name=name)
    return [sit_entry(Chair(match.next_chair, name, applicant.player, browsers=applicant.holders))]


def sit_with_computers(match: Match, applicant: Applicant, level: Level) -> list[Entry]:
    """One person alone needs no key, since nothing is tallied."""
    require(level in match.game.levels, Why.BAD_SETTING, setting="level")
    chair = Chair(OPENER, clean_name(applicant.name), applicant.player, browsers=applicant.holders)
    computers = (Chair(number, computer=level) for number in range(1, match.terms.players))
    return list(map(sit_entry, (chair, *computers)))


def agree(match: Match, browser: str, revision: int) -> list[Entry]:
    """Accept the terms for every chair that this browser holds."""
    require(match.seats_of(browser), Why.NOT_ALLOWED)
    require(revision == match.revision, Why.TERMS_CHANGED)
    waiting = [c for c in match.chairs if browser in c.browsers and not c.agreed]
    require(not waiting or match.status is Status.SEATING, Why.TOO_LATE)
    return [{"do": "agree", "chair": chair.id} for chair in waiting]


def sit_again(match: Match, old: Match, browser: str, chairs: Sequence[Chair] = ()) -> list[Entry]:
    """For a rematch, of these chairs or else the same. Restating the terms asks the others."""
    chairs = chairs or old.chairs
    entries = [entry for chair in chairs for entry in carry_over(chair)]
    by = old.chairs[old.seats_of(browser)[0]]
    opener = old.opener if any(chair.id == old.opener for chair in chairs) else by.id
    if opener != OPENER:
        entries.append({"do": "opener", "chair": opener})
    offer: Entry = {"do": "offer", "offer": {"kind": "rematch", "chair": by.id, "after": old.id}}
    return [
        *entries,
        *ask_the_others_again(replace(old, chairs=tuple(chairs)), browser, match.terms),
        offer,
    ]


def link_rematch(match: Match, rematch_id: str) -> list[Entry]:
    return [] if match.rematch == rematch_id else [{"do": "rematch", "id": rematch_id}]


def stand(match: Match, browser: str, chair_id: int) -> list[Entry]:
    """A player stands up, or the opener frees their seat."""
    require(match.status is Status.SEATING, Why.TOO_LATE)
    allowed = browser in match.chair(chair_id).browsers or match.is_opener(browser)
    require(allowed and chair_id != match.opener, Why.NOT_ALLOWED)
    return [{"do": "stand", "chair": chair_id}]


def change_terms(match: Match, browser: str, terms: Terms) -> list[Entry]:
    _require_opener_before_start(match, browser)
    terms = check_terms(match.game, terms)
    require(terms.players >= len(match.chairs), Why.TOO_MANY_SEATED, count=len(match.chairs))
    return [] if terms == match.terms else ask_the_others_again(match, browser, terms)


def start_with_those_here(match: Match, browser: str, terms: Terms) -> list[Entry]:
    """Only for money must the others accept a table that is smaller than the one they sat at."""
    require(terms.players == len(match.chairs), Why.TOO_LATE)
    changed = change_terms(match, browser, terms)
    others = (chair for chair in match.chairs if chair.agreed and browser not in chair.browsers)
    agreed: list[Entry] = [{"do": "agree", "chair": chair.id} for chair in others]
    return changed + agreed if changed and not match.game.money else changed


def fill_with_computers(match: Match, browser: str, level: Level, terms: Terms) -> list[Entry]:
    """The terms come too, since they may say how the computer plays."""
    require(level in match.game.levels, Why.BAD_SETTING, setting="level")
    changed = change_terms(match, browser, terms)
    require(match.free_seats, Why.TABLE_FULL)
    require(terms.players == match.terms.players, Why.TERMS_CHANGED)
    others = any(not chair.computer and browser not in chair.browsers for chair in match.chairs)
    if others and match.game.money and not changed:
        # They sat down to play for money, and with a computer nobody will owe anything.
        changed = ask_the_others_again(match, browser, match.terms)
    ids = range(match.next_chair, match.next_chair + match.free_seats)
    return changed + [sit_entry(Chair(chair_id, computer=level)) for chair_id in ids]


def list_in_lobby(match: Match, browser: str, listed: bool) -> list[Entry]:
    _require_opener_before_start(match, browser)
    return [{"do": "list", "listed": listed}]


def cancel(match: Match, browser: str) -> list[Entry]:
    """For its opener, or before the start for whoever offered it."""
    offer = match.offer if match.status is Status.SEATING else None
    offered_it = offer and browser in match.chair(offer["chair"]).browsers
    require(match.is_opener(browser) or offered_it, Why.NOT_ALLOWED)
    require(match.status is Status.SEATING or can_call_off(match), Why.TOO_LATE)
    return [{"do": "cancel"}]


def close_deserted(match: Match, browser: str, is_deleted: Callable[[str], bool]) -> list[Entry]:
    """Any of its players may, once the host has deleted another."""
    require(match.seats_of(browser), Why.NOT_ALLOWED)
    gone = any(chair.owner and is_deleted(chair.owner) for chair in match.chairs)
    is_stuck = match.status is Status.PLAYING and not can_go_on_without_one(match)
    require(gone and (is_stuck or match.status is Status.SEATING), Why.TOO_LATE)
    return [{"do": "cancel"}]


def can_call_off(match: Match) -> bool:
    """Until everyone has moved once, or money has been settled."""
    if match.status is not Status.PLAYING or _has_settled_money(match):
        return False
    if match.game.keyed and not match.chair(match.opener).player:
        return False  # its new link would seat someone with no key among people
    yet_to_move = set(range(len(match.chairs)))
    for event in match.events:  # every page asks at every move, so it stops at the first round
        if event["type"] in match.game.moves:
            yet_to_move.discard(event["seat"])
        if not yet_to_move:
            return False
    return True


def ask_the_others_again(match: Match, browser: str, terms: Terms) -> list[Entry]:
    own = (chair.id for chair in match.chairs if browser in chair.browsers)
    agreed: list[Entry] = [{"do": "agree", "chair": chair_id} for chair_id in own]
    return [terms_entry(terms), *agreed]


def _has_settled_money(match: Match) -> bool:
    """A round has ended, or someone has gained. Stakes that are only on the table can go back."""
    game, state = match.game, match.state
    round_ended = match.resting or game.deals(state) > 1
    return game.money and (round_ended or max(game.outcome(state).scores) > 0)


def _require_opener_before_start(match: Match, browser: str) -> None:
    require(match.is_opener(browser), Why.NOT_ALLOWED)
    require(match.status is Status.SEATING, Why.TOO_LATE)
