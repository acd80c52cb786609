"""Keeping track of open pages, and drawing them again."""

import logging
from collections.abc import Callable, Iterable, Sequence
from typing import Generic, TypeVar

T = TypeVar("T")
Refresh = Callable[[], None]

logger = logging.getLogger(__name__)


class Watches(Generic[T]):
    """Who watches each subject."""

    def __init__(self) -> None:
        self._by_subject: dict[str, list[T]] = {}

    def add(self, watcher: T, subjects: Sequence[str]) -> Callable[[], None]:
        """Until what it returns is called."""
        for subject in subjects:
            self._by_subject.setdefault(subject, []).append(watcher)

        def remove() -> None:
            for subject in subjects:
                self._by_subject[subject].remove(watcher)
                if not self._by_subject[subject]:
                    del self._by_subject[subject]

        return remove

    def of(self, subjects: Iterable[str]) -> list[T]:
        return [each for subject in subjects for each in self._by_subject.get(subject, ())]


def refresh_each(pages: Iterable[Refresh]) -> None:
    for refresh in pages:
        try:
            refresh()
        except Exception:
            logger.exception("A page could not be drawn")
