"""The part of `make soak` that keeps a circle's ledger through the kills."""

import asyncio
import json
import re
from collections import Counter

from core.matches.tallies import finishers_in
from storage.admin import FolderAdmin
from storage.checksums import sound_lines
from tests import circles


class Club:
    """Two members of a circle play short matches of Bolas at its tables, and pay after each."""

    def __init__(self, server, browsers, rng):
        self.server, self.browsers, self.rng = server, browsers, rng
        self.moved = asyncio.Event()
        self._path, self._paid = None, set()

    async def found(self):
        founder = await circles.found(self.browsers[0], "The soak", "Fe")
        await circles.join(self.browsers[1], circles.link_of(founder), "Gil")
        self._path = founder.link

    async def play(self):
        for browser in self.browsers:
            for tab in list(browser.tabs):
                await tab.close()
        page = await self.browsers[0].open(self._path)
        while True:
            assert sum(circles.balances_on(page).values()) == 0, "a ledger did not add up"
            await circles.pay(page, 0, 1, "0,07")
            self._paid.add(page.value_of("ask_undo"))
            self.moved.set()
            await self._play_a_match(page)

    def check(self):
        marked = {entry["id"] for entry in entries_of_circles(self.server.data, "payment")}
        assert self._paid <= marked, "a payment that a member saw was lost"

    async def _play_a_match(self, page):
        """At a table that a kill left unfinished, if there is one."""
        left = re.search(r'href="(/t/\w+)"', page.regions["tables"])
        form = {"players": "2", "category": "B", "closure": "others", "name": "Fe", "key": "a key"}
        link = (
            left[1]
            if left
            else await circles.open_table(page, "bolas", **form, **circles.ONE_OF_EACH)
        )
        tabs = [await browser.open(link) for browser in self.browsers]
        if tabs[1].offers("sit"):
            await tabs[1].tap("sit", tabs[1].value_of("sit"), form={"name": "Gil", "key": "a key"})
        elif tabs[1].offers("agree"):
            await tabs[1].tap("agree", tabs[1].value_of("agree"))
        async with asyncio.TaskGroup() as players:
            for tab in tabs:
                players.create_task(tab.play_out(self.rng))
        for tab in tabs:
            await tab.close()
        await page.until(lambda: link not in page.regions["tables"])


def entries_of_circles(folder, kind):
    paths = (path for path in folder.glob("circles/*.jsonl") if ".spare" not in path.name)
    logs = (sound_lines(path.read_bytes()) for path in paths)
    lines = (json.loads(line) for log in logs for line in log.splitlines())
    return [entry for line in lines for entry in line["entries"] if entry["do"] == kind]


def check_ledger(folder):
    """Each balance must be what the matches' own logs and the payments say. Returns how many."""
    admin, expected = FolderAdmin(folder), Counter()
    (circle,) = admin.circles().values()
    over = [s for s in admin.matches() if s.get("circle") and s["status"] == "over"]
    # The last kill may have come before a result was entered. The circle then still expects it.
    counted = [summary for summary in over if summary["id"] not in circle.expected]
    assert len(over) - len(counted) <= 1, "a start did not enter a result"
    for summary in counted:
        expected.update({each["holder"]: each["score"] for each in finishers_in(summary)})
    for payment in entries_of_circles(folder, "payment"):
        expected.update(payment["cents"])
    balances = Counter({holder: row.balance for holder, row in circle.rows.items()})
    assert (balances, circle.matches) == (expected, len(counted)), "a ledger is not its matches'"
    return len(counted)
