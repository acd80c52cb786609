"""The pages that are open on an evening or a circle, or in a browser, by its id."""

from collections.abc import Callable, Sequence
from operator import attrgetter
from typing import Protocol

from core.basics.watches import Watches, refresh_each
from core.matches.match import Match

_from_afar = attrgetter("status", "chairs", "terms", "queue", "rematch")


class OpenPage(Protocol):
    """A page."""

    @property
    def browser(self) -> str: ...

    @property
    def connected(self) -> bool: ...


class Viewer(OpenPage, Protocol):
    def refresh(self) -> None: ...


class Viewers:
    def __init__(self) -> None:
        self._viewers = Watches[Viewer]()

    def watch(self, subject: str, viewer: Viewer) -> Callable[[], None]:
        """Until what it returns is called."""
        return self._viewers.add(viewer, [subject])

    def tell(self, subject: str) -> None:
        refresh_all(self._viewers.of([subject]))

    def present(self, subject: str) -> set[str]:
        """Their browsers."""
        return {each.browser for each in self._viewers.of([subject]) if each.connected}

    async def hear_of_commit(self, before: Match, after: Match) -> None:
        if shows_from_afar(before, after):
            for evening in {before.evening, after.evening}:
                self.tell(evening)


def shows_from_afar(before: Match, after: Match) -> bool:
    """Whether a page that only names this table must be drawn again. Not for a move."""
    return _from_afar(before) != _from_afar(after)


def refresh_all(viewers: Sequence[Viewer]) -> None:
    refresh_each(viewer.refresh for viewer in viewers)
