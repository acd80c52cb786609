"""A browser becomes someone: a newcomer, or a person who has proved who they are."""

import time

from core import limits
from core.basics.person import Arrival, Device, Person, Way
from core.basics.tokens import new_id
from core.people.visitor import Visitor


def newcomer(name: str) -> Person:
    return Person(new_id(), name, None, nickname=True)


def arriving(person: Person, visitor: Visitor) -> Person:
    """A device that they already have keeps its description, if it has one."""
    if person.device(visitor.browser).agent:
        return person
    if visitor.browser in person.browsers:
        return person.changing_device(visitor.browser, agent=visitor.agent)
    return person.with_device(visitor.browser, Device(visitor.agent, int(time.time())))


def coming_back(person: Person, visitor: Visitor, way: Way) -> Person:
    """Whatever the proof was, it gives everything, and their other devices are told."""
    if visitor.browser not in person.browsers:
        person = person.without_devices(*person.browsers[: 1 - limits.DEVICES])
        person = person.telling(person.browsers, Arrival(visitor.browser, visitor.agent, way))
    return arriving(person, visitor).changing_device(visitor.browser, is_new=True)
