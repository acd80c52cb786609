"""A seated player's phone, in a real Chromium."""

import asyncio

from tests.benchmarks.server.archive import Archive
from tests.benchmarks.server.party import SEATS
from tests.benchmarks.server.tabs import LANGUAGE
from tests.browser.people import NO_MOMENT, PHONE, Person
from ui.site.visit import SECRET_COOKIE

PLAYED = 0.75


def store_a_match_of_each(server):
    """Before Playwright starts, since it takes the thread's event loop."""

    async def store():
        async with Archive(server) as archive:
            return {game: archive.store(game, PLAYED) for game in SEATS}

    return asyncio.run(store())


def new_phone(chromium, server, member=None):
    """With an empty cache. Returns the person, and a DevTools session on their page."""
    context = chromium.new_context(locale=LANGUAGE, **PHONE)
    context.add_init_script(NO_MOMENT)  # a script taps sooner than a finger can aim
    if member:
        context.add_cookies([{"name": SECRET_COOKIE, "value": member.secret, "url": server.url}])
    person = Person(context, "")
    devtools = context.new_cdp_session(person.page)
    devtools.send("Network.enable")
    return person, devtools
