"""The link from `sobremesa seat-link`, which hands one seat to whoever opens it."""

from core.basics.text import likeness
from core.live.table import Table
from core.matches import seating
from core.people.arriving import newcomer
from core.people.visitor import Visitor
from core.refusal import Why, require
from core.store import seat_subject


async def is_valid(table: Table, chair_id: int, secret: str) -> bool:
    return await table.services.links.is_valid(seat_subject(table.match.id, chair_id), secret)


async def redeem(table: Table, visitor: Visitor, chair_id: int, secret: str) -> None:
    """The seat goes to whoever has its name at that browser, or else to a new person."""
    async with table.admitting:
        require(await is_valid(table, chair_id, secret), Why.LINK_SPENT)
        people, name = table.services.people, table.match.chair(chair_id).name
        alike = (p for p in people.on(visitor.browser) if likeness(p.name) in ("", likeness(name)))
        person = await people.remember(visitor, next(alike, newcomer(name)), name)
        await table.do(seating.hand_over, chair_id, person.id)
        await table.services.links.void(seat_subject(table.match.id, chair_id))
