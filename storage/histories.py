"""For each holder: their finished matches in order, and what those add up to."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path

from typing_extensions import TypedDict

from core.matches.tallies import Tallies
from storage.shapes import shape_of
from storage.shelf import Shelf

PAGE = 100


class History(TypedDict):
    id: str
    """The holder."""
    matches: list[str]
    """The latest, oldest first."""
    pages: int
    """How many documents hold earlier ones. They have this shape too, with no tallies."""
    tallies: Tallies


def no_history(holder: str) -> History:
    return {"id": holder, "matches": [], "pages": 0, "tallies": {}}


class Histories:
    def __init__(self, folder: Path, on_damage: Callable[[], object]) -> None:
        self.shelf = Shelf(folder, "histories", shape_of(History), on_damage)

    def get(self, holder: str) -> History:
        return self.shelf.get(holder) or no_history(holder)

    def latest_first(self, history: History) -> Iterator[str]:
        yield from reversed(history["matches"])
        for page in self._pages(history):
            yield from reversed(page["matches"])

    def without(self, history: History, gone: set[str]) -> History:
        """Its pages lose those matches at once, and itself when it is `put`."""

        def less(page: History) -> History:
            return {**page, "matches": [key for key in page["matches"] if key not in gone]}

        self.shelf.put({page["id"]: less(page) for page in self._pages(history)})
        return less(history)

    def put(self, histories: Iterable[History]) -> None:
        """New pages first: until its history counts it, a page is as good as unwritten."""
        parts = list(map(_split, histories))
        self.shelf.put({page["id"]: page for pages, _ in parts for page in pages})
        self.shelf.put({rest["id"]: rest for _, rest in parts})

    def _pages(self, history: History) -> Iterator[History]:
        for number in reversed(range(history["pages"])):
            yield self.get(_page_id(history, number))


def _split(history: History) -> tuple[Sequence[History], History]:
    """At least a page of matches stays, so that a lobby needs only the one document."""
    matches, before = history["matches"], history["pages"]
    pages: list[History] = [
        {**no_history(_page_id(history, before + n)), "matches": matches[n * PAGE : (n + 1) * PAGE]}
        for n in range(len(matches) // PAGE - 1)
    ]
    return pages, {**history, "matches": matches[len(pages) * PAGE :], "pages": before + len(pages)}


def _page_id(history: History, number: int) -> str:
    return f"{history['id']}/{number}"
