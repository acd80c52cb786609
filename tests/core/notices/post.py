"""Notices at the club: a store in memory, and a sender that writes down what it is given."""

import asyncio

from core.basics.subscriber import Subscription
from core.notices.notices import Notices
from core.notices.sender import Answer, Receipt
from tests.core.tables import NAMES
from ui.push.wording import message_for


class MemoryStore(dict):
    def subscribers(self):
        return self.values()

    async def save(self, subscriber):
        self[subscriber.browser] = subscriber

    async def delete(self, browser):
        del self[browser]


class Page:
    def __init__(self, browser):
        self.browser, self.connected = browser, True


class Post:
    def __init__(self, club):
        self.club, self.store = club, MemoryStore()
        self.sent = []
        self.receipts = []
        """Given in turn. None hangs."""
        self.notices = Notices(club.lobby, self.store, self)

    def accepts(self, subscription):
        return True

    async def deliver(self, parcel):
        self.sent.append((parcel.subscription.endpoint, message_for(parcel)))
        receipt = self.receipts.pop(0) if self.receipts else Receipt(Answer.TAKEN)
        return receipt or await asyncio.Event().wait()

    async def close(self):
        pass

    async def restart(self):
        await self.notices.close()
        self.notices = Notices(self.club.lobby, self.store, self)

    async def subscribe(self, *browsers, language="en"):
        for browser in browsers:
            await self.notices.subscribe(browser, Subscription(browser, "", ""), language)

    async def table(self, game="apalabrados"):
        """One that has started, at which both players have subscribed since."""
        table = await self.club.full_table(game)
        await self.heard()
        await self.subscribe(*NAMES[:2])
        return table

    def look(self, table, browser):
        page = Page(browser)
        self.notices.attention.report(page, table.match.id, looking=True)
        return page

    async def messages(self, after=0):
        """What has been sent since the last time of asking, once so many seconds have passed."""
        await self.club.wait(0)
        await self.club.skip(after)
        sent, self.sent = self.sent, []
        return sent

    async def heard(self, after=0):
        return [(browser, message["body"]) for browser, message in await self.messages(after)]
