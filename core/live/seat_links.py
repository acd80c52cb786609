"""Private links that give one seat, once: a player's lets a guest in, the host's hands it over."""

from core.live.table import Table
from core.matches import admission
from core.matches.match import Match, Status
from core.people.guests import holder_for
from core.people.visitor import Visitor
from core.refusal import Why, require
from core.store import PrivateLinks, host_subject, seat_subject

_UNFINISHED = Status.SEATING, Status.PLAYING


async def issue(table: Table, browser: str, chair_id: int) -> str:
    table.match.own_chair(browser, chair_id)
    require(table.match.status in _UNFINISHED, Why.MATCH_OVER)
    return await table.services.links.issue(seat_subject(table.match.id, chair_id))


async def is_valid(table: Table, chair_id: int, secret: str) -> bool:
    return await _subject_of(table, chair_id, secret) is not None


async def redeem(table: Table, browser: str, chair_id: int, secret: str, agent: str = "") -> None:
    async with table.admitting:
        subject = await _subject_of(table, chair_id, secret)
        require(subject, Why.LINK_SPENT)
        services, match = table.services, table.match
        holder = await holder_for(
            services.people, Visitor(browser, "", agent), match.chair(chair_id)
        )
        if subject == host_subject(match.id, chair_id):
            await table.do(admission.hand_over, chair_id, holder)
            await services.links.void(subject)
        else:
            await table.do(admission.admit, chair_id, holder)
        await services.links.void(seat_subject(match.id, chair_id))


async def void_the_spent(links: PrivateLinks, before: Match, after: Match) -> None:
    """A listener: a player's link ends with its chair, or with the match."""
    ended = before.status in _UNFINISHED and after.status not in _UNFINISHED
    kept = set() if ended else {chair.id for chair in after.chairs}
    for chair in before.chairs:
        if chair.id not in kept:
            await links.void(seat_subject(after.id, chair.id))


async def _subject_of(table: Table, chair_id: int, secret: str) -> str | None:
    for subject_of in (host_subject, seat_subject):
        subject = subject_of(table.match.id, chair_id)
        if await table.services.links.is_valid(subject, secret):
            return subject
    return None
