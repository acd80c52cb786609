"""A data folder of format 2 must open whole in every later version. It is never written again."""

import asyncio
import re
import shutil
from contextlib import AsyncExitStack
from functools import partial
from random import Random

import pytest

from tests.server import Server
from tests.storage.folders import ANA, BIEL, FORMAT_1, KEYS, browser_of, opened

pytestmark = pytest.mark.anyio

FORMAT_2 = FORMAT_1.with_name("format-2")

BOLAS_OVER, CATALAN_OVER = "g6t4rgtffyspaxhdr8d3", "5qmmdndfqz237mtkpxcx"
REMATCH, INVITATION = "erakjdspwhpaqqh7ztzy", "uc8aejvza3pb8y6a8djk"
BOLAS, ENGLISH = "5kp4sdt7amqcbbb6zuaw", "vh4phmshr2u256h9k84c"
WITH_COMPUTER = "hev4y4cuwb2rkm7b629x"
SEAT_LINK = f"/seat/{BOLAS}/0/qsxcpvcfzu3wwnt2822waz74e8xp4z9p"

EXPECTED = {
    BOLAS_OVER: ("over", 46, [-220, 220], [ANA, BIEL]),
    CATALAN_OVER: ("over", 98, [357, 290], [ANA, "Carme"]),
    REMATCH: ("seating", 0, [], [ANA, BIEL]),
    INVITATION: ("seating", 0, [], ["Carme", ANA]),
    BOLAS: ("playing", 6, [-10, -10], [BIEL, ANA]),
    ENGLISH: ("playing", 10, [18, 21], ["Dani", "Carme"]),
    WITH_COMPUTER: ("playing", 6, [14, 0], ["", BIEL]),
}
ANAS = {BOLAS_OVER, CATALAN_OVER, REMATCH, INVITATION, BOLAS}
# By the start of each cookie. Ana's tablet had played before it turned out to be hers, Carme has a
# guest in one seat, and the host handed Dani's seat to his new browser.
LOBBIES = {
    "ana": ANAS,
    "anatab": ANAS,
    "b": {BOLAS_OVER, REMATCH, BOLAS, WITH_COMPUTER},
    "carme": {CATALAN_OVER, INVITATION, ENGLISH},
    "guest": {ENGLISH},
    "dan": set(),
    "dannew": {ENGLISH},
}


def test_every_match_is_as_it_was_left_and_nothing_needs_mending(tmp_path, caplog):
    found = {}
    with opened(shutil.copytree(FORMAT_2, tmp_path / "data")) as data:
        for summary in data.index.all():
            match = data.logs.load(summary["id"])
            names = [chair.name for chair in match.chairs]
            found[match.id] = summary["status"], match.turn_number, summary["scores"], names
        assert (bool(data.push.key()), len(list(data.push.subscribers()))) == (True, 1)
    assert (found, "damaged" in caplog.text) == (EXPECTED, False)


async def test_play_goes_on_with_the_same_people_devices_keys_and_links(tmp_path):
    shutil.copytree(FORMAT_2, tmp_path / "data")
    with Server(tmp_path, "--no-push") as server:
        async with AsyncExitStack() as stack:
            browser = partial(browser_of, server, stack)
            at = {start: browser(start) for start in LOBBIES}
            lobbies = {start: await each.open() for start, each in at.items()}
            listed = {n: set(re.findall(r"/t/(\w+)", tab.html)) for n, tab in lobbies.items()}
            assert listed == LOBBIES
            assert "Carme invites you" in lobbies["anatab"].text
            assert "Les meves partides" in lobbies["b"].text
            assert "NEHZRCNNAI" in (await at["ana"].open("/me")).text
            assert (await at["ana"].open(SEAT_LINK)).offers("redeem")

            by_key = await browser().open(f"/t/{BOLAS}")
            await by_key.come_back(BIEL, KEYS[BIEL])
            seats = {"anatab": BOLAS, "guest": ENGLISH, "dannew": ENGLISH}
            tabs = [await at[start].open(f"/t/{match}") for start, match in seats.items()]
            await asyncio.gather(*(tab.play_out(Random(1)) for tab in (by_key, *tabs)))
    assert "Traceback" not in server.output
