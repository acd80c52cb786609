"""Deleting a match or a person: one way, from the host's page and from the terminal."""

import logging
import sys
from contextlib import suppress

from core.basics.person import Person
from core.live.lobby import Lobby
from core.matches.evening import first_of
from core.matches.summary import Summary
from core.matches.tallies import owner_of
from core.notices.subscribers import Subscribers
from core.people.deleting import forgetting, remains_of
from core.people.people import People
from core.refusal import Refusal
from core.store import Eraser, PrivateLinks, key_subject, seat_subject

logger = logging.getLogger(__name__)


async def delete_match(lobby: Lobby, eraser: Eraser, match_id: str) -> None:
    services = lobby.services

    async def action() -> None:
        await lobby.withdraw(match_id, lambda: _strike_off(lobby, match_id))
        for key in services.notes.all():
            if match_id in key:
                services.notes.put(key, None)
        await eraser.erase_match(match_id)
        logger.info("Table %.6s: deleted by the host", match_id)

    await services.run_to_end(action())


async def delete_person(
    lobby: Lobby, eraser: Eraser, subscribers: Subscribers, holder: str
) -> None:
    """Takes any holder that a log names."""
    services, people = lobby.services, lobby.services.people

    async def action() -> None:
        async with people.writing:
            matches = _all_around(people, holder)
            remains = remains_of(people.get(holder) or Person(holder, "", None), matches)
            # A tablet that they shared subscribes again at its next page.
            for browser in people.browsers_of(holder):
                await subscribers.remove(browser)
            await _void_links(services.links, remains, matches)
            for other in forgetting(remains, people.all()):
                await people.save(other)
            # Last, so that after a kill the host can still name them, and do it again.
            await eraser.erase_person(remains)
            people.note(remains)
            # A log of format 1 may name browsers that no record of theirs did.
            services.inbox.tell(remains.turned_out)
        logger.info("A person was deleted by the host")

    await services.run_to_end(action())


async def _strike_off(lobby: Lobby, match_id: str) -> None:
    services, index = lobby.services, lobby.services.index
    summary = index.get(match_id)
    if circle := summary and lobby.circles.counting(summary):
        await lobby.circles.count(circle.id)  # its ledger keeps a result, but must have it first
    await services.logs.delete(match_id)
    index.remove(match_id)
    with suppress(Refusal):  # the next start sees that it was deleted
        await index.flush()
    if summary:
        services.inbox.hear_of_removal(services.people.in_summary(summary))
        lobby.viewers.tell(first_of(summary))
    if circle:
        lobby.viewers.tell(circle.id)


def _all_around(people: People, holder: str) -> list[Summary]:
    """Every match in which a log may name them, or a browser of theirs."""
    person, index = people.get(holder), people.index
    names = (*person.ids, *person.browsers) if person else (holder,)
    return index.unplayed() + index.matches_of(names, finished=sys.maxsize)


async def _void_links(links: PrivateLinks, person: Person, matches: list[Summary]) -> None:
    for each in person.ids:
        await links.void(key_subject(each))
    for match in matches:
        for seat in (seat for seat in match["seats"] if owner_of(seat) in person.ids):
            await links.void(seat_subject(match["id"], seat["chair"]))
