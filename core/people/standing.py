"""How a person has done, under all the ids that they have had."""

from core.basics.person import Person
from core.matches.tallies import HeadToHead, Tallies, Tally, add_up, by_opponent
from core.people.people import People


def tallies_of(people: People, person: Person) -> Tallies:
    return add_up(map(people.index.tallies, person.ids))


def opponents_in(tally: Tally, people: People, person: Person) -> list[HeadToHead]:
    """One for each person, under today's name. Those played most come first, then the latest."""
    records = by_opponent(
        (known.id if (known := people.get(holder)) else holder, record)
        for holder, record in tally["against"].items()
    )
    records.pop(person.id, None)
    named: list[HeadToHead] = [
        {**record, "name": known.name} if (known := people.get(holder)) and known.name else record
        for holder, record in reversed(records.items())
    ]
    return sorted(named, key=lambda record: -record["won"] - record["drawn"] - record["lost"])
