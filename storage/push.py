"""push.json: the server's key for Web Push, and the browsers that have subscribed."""

import asyncio
from collections.abc import Iterable
from dataclasses import asdict
from functools import partial
from pathlib import Path

from core.basics.subscriber import PushKey, Subscriber
from storage.contents import PUSH
from storage.database import Document, SparedFile
from storage.files import write_in_thread
from storage.shapes import reader_of

key_in, subscriber_in = reader_of(PushKey), reader_of(Subscriber)


def push_tables(
    key: PushKey | None, subscribers: Iterable[Subscriber]
) -> dict[str, list[Document]]:
    return {"key": [asdict(key)] if key else [], "subscribers": list(map(asdict, subscribers))}


class PushFile:
    """If it is lost with its spare, each browser subscribes again at its next page."""

    def __init__(self, folder: Path) -> None:
        self.file = SparedFile(folder, PUSH)
        self._key: PushKey | None = None
        self._subscribers: dict[str, Subscriber] = {}
        self._writing = asyncio.Lock()
        if (database := self.file.read()) is not None:
            self._key = next(map(key_in, database.table("key")), None)
            subscribers = map(subscriber_in, database.table("subscribers"))
            self._subscribers = {each.browser: each for each in subscribers}

    def key(self) -> PushKey | None:
        return self._key

    def subscribers(self) -> list[Subscriber]:
        return list(self._subscribers.values())

    async def save_key(self, key: PushKey) -> None:
        async with self._writing:
            await self._write(key, self._subscribers)

    async def save(self, subscriber: Subscriber) -> None:
        async with self._writing:
            await self._write(self._key, self._subscribers | {subscriber.browser: subscriber})

    async def delete(self, browser: str) -> None:
        async with self._writing:
            others = {key: each for key, each in self._subscribers.items() if key != browser}
            await self._write(self._key, others)

    async def _write(self, key: PushKey | None, subscribers: dict[str, Subscriber]) -> None:
        await write_in_thread(partial(self.file.save, push_tables(key, subscribers.values())))
        self._key, self._subscribers = key, subscribers
