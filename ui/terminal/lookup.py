"""How the host names a player, a match or a seat."""

from collections.abc import Sequence

from core.matches.summary import SeatSummary, Summary
from core.matches.tallies import owner_of
from core.person import Person
from core.store import Admin
from core.text import identity, tidy
from ui.terminal.screen import Mistake

CODE_LENGTH = 6
"""As much of a match's id as the log shows: enough to name it, and too little to open it."""


def find_player(admin: Admin, name: str) -> Person:
    for player in admin.players():
        if identity(player.name) == identity(name):
            return player
    raise Mistake(f"No player is called {name!r}. `sobremesa players` lists them.")


def find_owner(admin: Admin, seat: SeatSummary) -> Person:
    """Format 1 kept no record of someone with no key: then their holder stands for one."""
    owner = owner_of(seat)
    if owner is None:
        raise Mistake("The computer plays that seat.")
    recorded = (person for person in admin.people() if owner in person.ids)
    return next(recorded, Person(owner, seat["name"], None, nickname=True))


def find_match(matches: Sequence[Summary], code_or_link: str) -> Summary:
    code = code_or_link.partition("?")[0].strip().rstrip("/").rpartition("/")[2].lower()
    found = [match for match in matches if match["id"].startswith(code)]
    if not found or len(code) < CODE_LENGTH:
        raise Mistake(f"No match has the code {code!r}. `sobremesa matches` lists them.")
    if len(found) > 1:
        longer = " or ".join(match["id"][: 2 * CODE_LENGTH] for match in found)
        raise Mistake(f"{code} could be {longer}. Say which.")
    return found[0]


def find_seat(match: Summary, number_or_name: str) -> SeatSummary:
    """Numbers come first, so that every seat can be reached whatever people call themselves."""
    by_name = {identity(seat["name"]): seat for seat in match["seats"] if seat["name"]}
    by_number = {str(number): seat for number, seat in enumerate(match["seats"], 1)}
    if seat := (by_name | by_number).get(identity(number_or_name)):
        return seat
    raise Mistake(f"That match has no seat {number_or_name!r}. It has: {seats_of(match)}.")


def code_of(match: Summary) -> str:
    return match["id"][:CODE_LENGTH]


def name_of(seat: SeatSummary) -> str:
    return tidy(seat["name"]) or ("(computer)" if seat["computer"] else "(no name)")


def seats_of(match: Summary) -> str:
    return ", ".join(f"{number} {name_of(seat)}" for number, seat in enumerate(match["seats"], 1))
