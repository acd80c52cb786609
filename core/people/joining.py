"""Two who turn out to be one person become one. It is never done on a guess."""

import sys
from dataclasses import replace

from core.basics.person import Arrival, Person, Way
from core.basics.text import likeness
from core.matches.summary import has_computer
from core.matches.tallies import owner_of
from core.people.people import People
from core.refusal import Why, require


def have_met(people: People, one: Person, other: Person) -> bool:
    """Whether they have had two seats at one table, which one person cannot."""
    matches = people.index.matches_of(other.ids, finished=sys.maxsize)
    owners = ({owner_of(seat) for seat in match["seats"]} for match in matches)
    return any(each & {*one.ids} and each & {*other.ids} for each in owners)


def is_blank(people: People, person: Person) -> bool:
    """With no name and no match against anyone, they are whoever next gives a name there."""
    if person.name:
        return False
    matches = people.index.matches_of(person.ids, finished=sys.maxsize)
    return all(has_computer(match) or len(match["seats"]) < 2 for match in matches)


def perhaps_also(people: People, person: Person, browser: str) -> Person | None:
    """Whom to ask about, of the others at this browser: the only one, or the one of that name."""
    others = [other for other in people.on(browser) if other.id != person.id]
    alike = [other for other in others if likeness(other.name) == likeness(person.name)]
    return next((found[0] for found in (others, alike) if len(found) == 1), None)


def joined(people: People, person: Person, other: Person, browser: str) -> Person:
    """`browser` is where it is done. Every other device is told of those that are new to it."""
    require(not have_met(people, person, other), Why.TWO_PEOPLE)
    one = person.taking_in(other)
    if person.nickname and not other.nickname:
        name = other.name if people.named_like(person.name) or not person.name else person.name
        one = replace(one, name=name, key_hash=other.key_hash, nickname=False)
    for old, new in ((person, other), (other, person)):
        come = (each for each in new.browsers if each not in old.browsers)
        arrivals = (Arrival(each, new.device(each).agent, Way.JOINED) for each in come)
        one = one.telling({*old.browsers} - {browser, *new.browsers}, *arrivals)
    return one
