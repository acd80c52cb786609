"""Private links that put a seat in another browser, once."""

from core.live.table import Table
from core.matches import admission
from core.refusal import Why, require
from core.store import seat_subject


async def issue(table: Table, browser: str, chair_id: int) -> str:
    table.match.own_chair(browser, chair_id)
    return await table.services.tickets.issue(seat_subject(table.match.id, chair_id))


async def is_valid(table: Table, chair_id: int, secret: str) -> bool:
    return await table.services.tickets.is_valid(seat_subject(table.match.id, chair_id), secret)


async def redeem(table: Table, browser: str, chair_id: int, secret: str) -> None:
    async with table.admitting:
        require(await is_valid(table, chair_id, secret), Why.LINK_SPENT)
        await table.do(admission.admit, chair_id, browser)
        await table.services.tickets.void(seat_subject(table.match.id, chair_id))


async def revoke(table: Table, browser: str, chair_id: int, newer: str) -> None:
    """Turn a newer browser out, along with any link that it made to get back in."""
    async with table.admitting:
        await table.do(admission.judge, browser, chair_id, newer, keep=False)
        await table.services.tickets.void(seat_subject(table.match.id, chair_id))
