"""The browsers that want notices, and what each has chosen."""

import asyncio
from collections.abc import Callable
from dataclasses import replace

from core import limits
from core.basics.subscriber import Subscriber, Subscription
from core.refusal import Why, require
from core.store import PushStore


class Subscribers:
    def __init__(self, store: PushStore) -> None:
        self._store = store
        self._by_browser = {each.browser: each for each in store.subscribers()}
        self._writing = asyncio.Lock()

    def get(self, browser: str) -> Subscriber | None:
        """Only one that can be reached."""
        found = self._by_browser.get(browser)
        return found if found and found.subscription else None

    def browsers(self) -> list[str]:
        return list(filter(self.get, self._by_browser))

    async def add(self, browser: str, subscription: Subscription, language: str) -> None:
        async with self._writing:
            known = self._by_browser.get(browser)
            require(known or len(self._by_browser) < limits.IN_ALL, Why.SERVER_FULL)
            subscriber = known or Subscriber(browser, language)
            await self._save(replace(subscriber, subscription=subscription, language=language))

    async def remove(self, browser: str) -> None:
        async with self._writing:
            if browser in self._by_browser:
                await self._store.delete(browser)
                del self._by_browser[browser]

    async def drop(self, browser: str, gone: Subscription) -> None:
        """Unless the browser has brought a new one meanwhile."""
        await self._change(
            browser, lambda s: replace(s, subscription=None) if s.subscription == gone else s
        )

    async def set_chat(self, browser: str, *, wanted: bool) -> None:
        await self._change(browser, lambda subscriber: replace(subscriber, chat=wanted))

    async def set_muted(self, browser: str, match_id: str, *, muted: bool) -> None:
        def change(subscriber: Subscriber) -> Subscriber:
            ids = [other for other in subscriber.muted if other != match_id] + [match_id] * muted
            return replace(subscriber, muted=tuple(ids[-limits.LIST_LENGTH :]))

        await self._change(browser, change)

    async def note_reminder(self, browser: str, match_id: str, turn_number: int) -> None:
        def change(subscriber: Subscriber) -> Subscriber:
            others = [pair for pair in subscriber.reminded.items() if pair[0] != match_id]
            latest = [*others, (match_id, turn_number)][-limits.LIST_LENGTH :]
            return replace(subscriber, reminded=dict(latest))

        await self._change(browser, change)

    async def _change(self, browser: str, how: Callable[[Subscriber], Subscriber]) -> None:
        async with self._writing:
            if subscriber := self._by_browser.get(browser):
                await self._save(how(subscriber))

    async def _save(self, subscriber: Subscriber) -> None:
        if subscriber != self._by_browser.get(subscriber.browser):
            await self._store.save(subscriber)
            self._by_browser[subscriber.browser] = subscriber
