"""Guests: people who are let into one seat of someone else's, and nothing more."""

from collections.abc import Iterator
from typing import NamedTuple

from core.basics.person import Person
from core.basics.tokens import new_id
from core.matches.match import Chair
from core.matches.summary import Summary
from core.people.people import People
from core.people.recognition import arriving, could_be, newcomer, settle
from core.people.visitor import Visitor
from core.store import PrivateLinks, seat_subject


class GuestSeat(NamedTuple):
    summary: Summary
    chair: int
    guests: list[str]


async def holder_for(people: People, visitor: Visitor, chair: Chair) -> str:
    """The id under which to let this visitor into the chair. It may make a person of them."""
    async with people.writing:
        await settle(people, [visitor.browser])
        here = people.on(visitor.browser)
        alike = [p for p in here if could_be(p.name, chair.name) or could_be(chair.name, p.name)]
        guest = arriving(alike[0] if len(alike) == 1 else newcomer(chair.name), visitor)
        owner = people.get(chair.logged[0])
        # Whoever was turned out gets a new id, or all their old seats would open again.
        if owner and set(guest.ids) <= set(owner.turned_out):
            guest = guest.with_ids(new_id())
        await people.save(guest)
        return next(each for each in guest.ids if not owner or each not in owner.turned_out)


def seats_of(people: People, person: Person, finished: int = 0) -> Iterator[GuestSeat]:
    """Each seat that this person owns, in all their unfinished matches and so many others."""
    for summary in people.index.matches_of(person.ids, finished):
        for seat in people.in_summary(summary)["seats"]:
            owner, *others = seat["holders"] or [""]
            if owner in person.ids:
                own = {*person.ids, *person.browsers}
                yield GuestSeat(summary, seat["chair"], [h for h in others if h not in own])


async def void_links(people: People, links: PrivateLinks, person: Person) -> None:
    """Whoever is put out may have made a link to get back in. The host's links stay."""
    for summary in people.index.matches_of(person.ids):
        for seat in summary["seats"]:
            if {seat["player"], *seat["browsers"]}.intersection(person.ids):
                await links.void(seat_subject(summary["id"], seat["chair"]))


def ids_of(people: People, holder: str) -> tuple[str, ...]:
    return guest.ids if (guest := people.get(holder)) else (holder,)
