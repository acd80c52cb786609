"""How the host names a player, a match or a seat."""

from collections.abc import Iterable

from core.basics.person import Person
from core.basics.text import identity, tidy
from core.host.naming import CODE_LENGTH, code_in, person_at
from core.matches.summary import SeatSummary, Summary
from core.store import Admin
from ui.terminal.screen import Mistake


def find_person(admin: Admin, name: str) -> Person:
    """Whoever has that name with a key, or else the only one who has it."""
    called = [
        each for each in admin.people() if each.name and identity(each.name) == identity(name)
    ]
    found = [each for each in called if not each.nickname] or called
    if not found:
        raise Mistake(f"No player is called {name!r}. `sobremesa matches` shows everyone's seats.")
    if len(found) > 1:
        raise Mistake(
            f"{len(found)} players are called {name!r}. Name a match and its seat instead."
        )
    return found[0]


def find_owner(admin: Admin, seat: SeatSummary) -> Person:
    recorded = {each: person for person in admin.people() for each in person.ids}
    if person := person_at(seat, recorded.get):
        return person
    raise Mistake("The computer plays that seat.")


def find_match(matches: Iterable[Summary], code_or_link: str) -> Summary:
    code = code_in(code_or_link)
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


def name_of(seat: SeatSummary) -> str:
    return tidy(seat["name"]) or ("(computer)" if seat["computer"] else "(no name)")


def seats_of(match: Summary) -> str:
    return ", ".join(f"{number} {name_of(seat)}" for number, seat in enumerate(match["seats"], 1))
