"""What is left of a person whom the host deletes.

Logs are never rewritten, so they go on naming guests and, in format 1, browsers. With no record at
all, those would have the seats again.
"""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from core.basics.person import Person
from core.matches.summary import Summary
from core.matches.tallies import owner_of


def remains_of(person: Person, matches: Iterable[Summary]) -> Person:
    """A record with no name, key or device, which keeps their seats and lets nobody in."""
    gone = Person(person.id, "", None, nickname=True, former_ids=person.former_ids)
    return gone.turning_out(*guests_of(person, matches))


def guests_of(person: Person, matches: Iterable[Summary]) -> list[str]:
    """The other holders whom logs of formats 1 to 3 let into this person's seats."""
    seats = (seat for match in matches for seat in match["seats"] if owner_of(seat) in person.ids)
    return sorted({each for seat in seats for each in seat["browsers"]} - {person.id})


def forgetting(gone: Person, others: Iterable[Person]) -> Iterator[Person]:
    """Each of the others who had stopped their invitations, and so kept their name, without it."""
    for other in others:
        stopped = {holder: name for holder, name in other.stopped.items() if holder not in gone.ids}
        if stopped != other.stopped:
            yield replace(other, stopped=stopped)
