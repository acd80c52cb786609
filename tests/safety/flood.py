"""GETs that never connect, as chat previews and crawlers make them."""

import asyncio
from itertools import cycle, islice

import aiohttp

_AT_ONCE = 8


async def flood(url, table_link, count):
    """Each from a visitor with no cookie: the lobby, a table, and pages that are missing."""
    links = islice(cycle([url, table_link, f"{url}/t/{'a' * 20}", f"{url}/missing"]), count)

    async def fetch(session):
        for link in links:
            async with session.get(link) as response:
                await response.read()
                assert response.status == (200 if link in (url, table_link) else 404)

    async with aiohttp.ClientSession(cookie_jar=aiohttp.DummyCookieJar()) as session:
        await asyncio.gather(*(fetch(session) for _ in range(_AT_ONCE)))
