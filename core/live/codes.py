"""Four letters that lead to a table with a free seat, or to a big screen.

Each is derived from what it names, so a restart gives the same one again.
"""

import hashlib
from collections.abc import Callable
from itertools import count
from typing import Protocol

from core import limits
from core.basics.throttle import Throttle
from core.matches.index import MatchIndex
from core.matches.match import Status
from core.people.visitor import Visitor
from core.refusal import Why, require

LENGTH = 4
_LETTERS = "BCDFHJKLMNPRSTVXZ"
"""None looks like another or like a digit, and with no vowel they spell nothing rude."""


def as_shown(typed: str) -> str:
    return "".join(filter(str.isalpha, typed[: 10 * LENGTH])).upper()


class BigScreen(Protocol):
    @property
    def match_id(self) -> str | None:
        """Where its code leads. None while it shows no table."""

    def show(self, match_id: str) -> None: ...


class Codes:
    def __init__(self, index: MatchIndex) -> None:
        self._index = index
        self._tables: dict[str, str] = {}
        self._screens: dict[str, tuple[str, BigScreen]] = {}
        """With the browser of each."""
        self._guesses = Throttle(limits.WRONG_TRIES)

    def for_table(self, match_id: str) -> str:
        """That of a screen which shows it, if there is one."""
        for code, (_, screen) in self._screens.items():
            if screen.match_id == match_id:
                return code
        code = self._free(match_id)
        self._tables[code] = match_id
        return code

    def for_screen(self, browser: str, screen: BigScreen) -> tuple[str, Callable[[], None]]:
        """It lasts until what comes with it is called, or the browser's next page takes it over."""
        code = self._free(browser)
        self._screens[code] = entry = browser, screen

        def release() -> None:
            if self._screens.get(code) is entry:
                del self._screens[code]

        return code, release

    def find(self, visitor: Visitor, typed: str) -> str | BigScreen:
        """A match's id, or a screen."""
        require(self._guesses.take(visitor.address), Why.TOO_MANY_TRIES)
        code = as_shown(typed)
        found = self._screens[code][1] if code in self._screens else self._open_table(code)
        require(found, Why.NO_SUCH_CODE)
        self._guesses.give_back(visitor.address)
        assert found is not None
        return found

    def _open_table(self, code: str) -> str | None:
        table = self._index.get(self._tables.get(code, ""))
        if table and table["status"] == Status.SEATING and len(table["seats"]) < table["players"]:
            return table["id"]
        self._tables.pop(code, None)
        return None

    def _free(self, owner: str) -> str:
        for attempt in count():
            digest = hashlib.sha256(f"code {attempt} of {owner}".encode()).digest()
            code = "".join(_LETTERS[byte % len(_LETTERS)] for byte in digest[:LENGTH])
            if owner == (
                self._screens[code][0] if code in self._screens else self._open_table(code) or owner
            ):
                break
        return code
