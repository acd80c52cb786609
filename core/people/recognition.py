"""Who is at a browser, and whether two of them are one person. Two are never merged on a guess.

Format 1 knew only browsers. One that holds seats from then is a person already, who is saved the
first time that anything about them changes.
"""

import time
from collections.abc import Iterable

from core import limits
from core.basics.person import Device, Person
from core.basics.text import likeness
from core.basics.tokens import derived_id, new_id
from core.people.people import People
from core.people.visitor import Visitor


def people_at(people: People, browser: str) -> list[Person]:
    known = people.on(browser)
    names = [] if people.get(browser) else _nicknames_of(people, browser)
    if not names:
        return known
    same = [person for person in known if all(could_be(name, person.name) for name in names)]
    if len(same) == 1:
        return [person.with_ids(browser) if person in same else person for person in known]
    name = next(filter(None, names), "")
    former = Person(derived_id(browser), name, None, (browser,), nickname=True)
    return [*known, former.with_ids(browser)]


async def settle(people: People, browsers: Iterable[str]) -> None:
    """Save whoever format 1 left at these browsers. For whoever holds `people.writing`."""
    for browser in browsers:
        for person in people_at(people, browser):
            await people.save(person)


def could_be(nickname: str, name: str) -> bool:
    return likeness(nickname) in ("", likeness(name))


def newcomer(name: str) -> Person:
    return Person(new_id(), name, None, nickname=True)


def arriving(person: Person, visitor: Visitor, *, announced: bool = True) -> Person:
    return person.with_device(visitor.browser, Device(visitor.agent, int(time.time()), announced))


def _nicknames_of(people: People, browser: str) -> list[str]:
    """Of the seats without a key that a log gives to this very browser, the latest first."""
    index = people.index
    summaries = index.unfinished_of(browser)[::-1] + index.finished_of(browser, limits.RECENT)
    seats = (seat for summary in summaries for seat in summary["seats"])
    return [seat["name"] for seat in seats if browser in seat["browsers"] and not seat["player"]]
