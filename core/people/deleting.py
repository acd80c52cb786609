"""What is left of a person whom the host deletes.

Logs are never rewritten, so they go on naming guests and, in format 1, browsers. With no record at
all, those would have the seats again.
"""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from core.basics.person import Person
from core.basics.tokens import derived_id, is_id
from core.matches.summary import Summary
from core.matches.tallies import owner_of
from core.people.people import People


def remains_of(holder: str, people: People, matches: Iterable[Summary]) -> Person:
    """A record with no name, key or device, which keeps their seats and lets nobody in."""
    person = people.get(holder) or _unrecorded(holder)
    # Format 1 names a browser where there is no key. A shared one may have played for another.
    alone = [b for b in person.browsers if people.on(b) == [person] and not people.get(b)]
    ids = {*person.ids, *alone}
    seats = [seat for match in matches for seat in match["seats"]]
    logged = {each for seat in seats for each in seat["browsers"]}
    let_in = {each for seat in seats if owner_of(seat) in ids for each in seat["browsers"]}
    return Person(
        person.id,
        name="",
        key_hash=None,
        nickname=True,
        former_ids=(*person.former_ids, *(browser for browser in alone if browser in logged)),
        turned_out=tuple(sorted(let_in - {person.id})),
    )


def forgetting(gone: Person, others: Iterable[Person]) -> Iterator[Person]:
    """Each of the others who had stopped their invitations, and so kept their name, without it."""
    for other in others:
        stopped = {holder: name for holder, name in other.stopped.items() if holder not in gone.ids}
        if stopped != other.stopped:
            yield replace(other, stopped=stopped)


def _unrecorded(holder: str) -> Person:
    if is_id(holder):
        return Person(holder, "", None)
    return Person(derived_id(holder), "", None, former_ids=(holder,))
