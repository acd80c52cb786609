"""What Web Push keeps: the server's key, and a small file for each browser that has subscribed."""

import json
from collections.abc import Callable, Iterator
from dataclasses import asdict
from functools import partial
from pathlib import Path
from typing import TypeVar

from core.basics.subscriber import PushKey, Subscriber
from storage.contents import DAMAGED, PUSH_KEY, SUBSCRIBERS
from storage.files import PRIVATE_FOLDER, keep_aside, replace_file, write_in_thread
from storage.shapes import reader_of

T = TypeVar("T")
_key, _subscriber = reader_of(PushKey), reader_of(Subscriber)


class PushFiles:
    """Only for whoever holds the folder's lock."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def key(self) -> PushKey | None:
        return self._read(self._folder / PUSH_KEY, _key)

    async def save_key(self, key: PushKey) -> None:
        await write_in_thread(partial(_write, self._folder / PUSH_KEY, key))

    def subscribers(self) -> Iterator[Subscriber]:
        for path in sorted((self._folder / SUBSCRIBERS).glob("*.json")):
            subscriber = self._read(path, _subscriber)
            if subscriber and subscriber.browser == path.stem:
                yield subscriber

    async def save(self, subscriber: Subscriber) -> None:
        await write_in_thread(partial(_write, self._path(subscriber.browser), subscriber))

    async def delete(self, browser: str) -> None:
        await write_in_thread(partial(self.remove, browser))

    def remove(self, browser: str) -> None:
        self._path(browser).unlink(missing_ok=True)

    def _path(self, browser: str) -> Path:
        return self._folder / SUBSCRIBERS / f"{browser}.json"

    def _read(self, path: Path, revive: Callable[[object], T]) -> T | None:
        """What is lost here mends itself: each browser subscribes again at its next page."""
        try:
            return revive(json.loads(path.read_bytes()))
        except FileNotFoundError:
            return None
        except (ValueError, RecursionError):
            # Not the error's own words, which would quote a secret.
            keep_aside(path, self._folder / DAMAGED, "it cannot be read")
            return None


def _write(path: Path, value: PushKey | Subscriber) -> None:
    path.parent.mkdir(mode=PRIVATE_FOLDER, exist_ok=True)
    replace_file(path, [json.dumps(asdict(value)).encode()])
