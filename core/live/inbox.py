"""What a browser's matches want of it, and telling its pages the moment that may have changed."""

from collections.abc import Callable, Iterable
from enum import StrEnum, auto

from core.basics.person import Person
from core.basics.watches import Refresh, Watches, refresh_each
from core.matches.match import Match, Status
from core.matches.summary import Summary, is_put_away, waits_for


class Want(StrEnum):
    MOVE = auto()
    VERDICT = auto()
    REMATCH = auto()
    INVITATION = auto()
    AGREEMENT = auto()
    """To terms that have changed since the player sat down."""


def wanted_of(summary: Summary, browser: str) -> Want | None:
    """For a summary from `People`. A match that is put away wants nothing."""
    if not waits_for(summary, browser) or is_put_away(summary, browser):
        return None
    if summary["status"] == Status.SEATING:
        return Want(summary["offer"]["kind"]) if summary["offer"] else Want.AGREEMENT
    return Want.VERDICT if summary["pending"] else Want.MOVE


class Inbox:
    """The pages that show a browser's matches. A commit costs a look-up for each of its players."""

    def __init__(self) -> None:
        self._watches = Watches[tuple[Refresh, str | None]]()

    def watch(
        self, browser: str, refresh: Refresh, *, open_tables: bool = False, but: str | None = None
    ) -> Callable[[], None]:
        """Until what it returns is called. `but` is a match whose commits are no news to it."""
        return self._watches.add((refresh, but), _subjects([browser], open_tables))

    def tell(self, browsers: Iterable[str], *, open_tables: bool = False, about: str = "") -> None:
        """Something has changed for these browsers, and perhaps in the list of open tables."""
        watching = self._watches.of(_subjects(browsers, open_tables))
        refresh_each(dict.fromkeys(refresh for refresh, but in watching if but != about))

    async def hear_of_commit(self, before: Match, after: Match) -> None:
        browsers = (b for chair in (*before.chairs, *after.chairs) for b in chair.browsers)
        self.tell(browsers, open_tables=_as_listed(before) != _as_listed(after), about=after.id)

    def hear_of_removal(self, gone: Summary) -> None:
        """For a summary from `People`."""
        browsers = (browser for seat in gone["seats"] for browser in seat["browsers"])
        self.tell(browsers, open_tables=gone["listed"])

    def hear_of_person(self, before: Person | None, after: Person) -> None:
        self.tell((*(before.browsers if before else ()), *after.browsers))


def _subjects(browsers: Iterable[str], open_tables: bool) -> list[str]:
    return [*browsers, "open tables"] if open_tables else list(browsers)


def _as_listed(match: Match) -> object:
    """All that the list of open tables shows of it."""
    is_open = match.listed and match.free_seats
    return (match.free_seats, [chair.name for chair in match.chairs]) if is_open else None
