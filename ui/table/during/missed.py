"""What happened to a player's turns and score while they were not looking, until they read it."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from markupsafe import Markup

from core.matches.match import PlayedFor, Status
from ui.kit.controls import Sheet, button, icon_button
from ui.kit.language import _, ngettext
from ui.kit.markup import Child, tag
from ui.kit.tap import Tap
from ui.table.base import TableBase
from ui.table.part import Part

Details = Callable[[int, range, Sequence[PlayedFor]], Child]
"""The game's own account, as `Screen.missed` gives it."""


class _Bookmark(NamedTuple):
    """How far a seat has followed the match. It is a note, which all that seat's screens share."""

    turn_number: int = 0
    deal: int = 1
    """The first whose end was still to come."""
    score: int = 0
    held: bool = False
    """Whether there is something to tell, so that it stays where it is."""


class Missed(Part):
    def __init__(self, page: TableBase, details: Details) -> None:
        super().__init__(page)
        self._details = details
        self._following = False
        page.client.on_disconnect(self._look_away)

    def catch_up(self) -> None:
        for seat in self._seats():
            mark = self._bookmark(seat)
            if mark and self._has_news(seat, mark):
                self._keep(seat, mark._replace(held=True))
            elif self.page.connected:
                goes_on = self.match.status is Status.PLAYING
                self._keep(seat, self._present(seat) if goes_on else None)
        self._following = self.page.connected

    def notes(self, *, answerable: bool = True) -> list[Markup]:
        return [
            tag("div.reminder", self._summary(seat, mark), answerable and _answers(seat))
            for seat in self._seats()
            if (mark := self._bookmark(seat)) and mark.held
        ]

    def on_show_what_i_missed(self, tap: Tap) -> None:
        seat = tap.number
        if seat in self._seats() and (mark := self._bookmark(seat)):
            self.page.sheet = partial(self._sheet, seat, mark, self._present(seat))
            self._keep(seat, self._present(seat))

    def on_dismiss_what_i_missed(self, tap: Tap) -> None:
        if tap.number in self._seats():
            self._keep(tap.number, self._present(tap.number))

    def _look_away(self) -> None:
        self._following = False

    def _seats(self) -> list[int]:
        """Only a game with clocks goes on without a player. Who has left is told at the end."""
        match = self.match
        goes_on = match.game.clocks and match.outcome
        return [seat for seat in self.page.seats if seat not in match.left] if goes_on else []

    def _has_news(self, seat: int, mark: _Bookmark) -> bool:
        unseen_change = not self._following and mark.score != self._present(seat).score
        return mark.held or unseen_change or bool(self._played_for(seat, mark))

    def _played_for(self, seat: int, since: _Bookmark) -> list[PlayedFor]:
        return [
            played
            for played in self.match.played_for_me
            if played.seat == seat and played.turn_number >= since.turn_number
        ]

    def _summary(self, seat: int, mark: _Bookmark) -> Markup:
        played = self._played_for(seat, mark)
        if not played:
            what = _("The match went on while you were away.")
        elif len(played) == 1 and played[0].event["by"] == "clock":
            what = _("Time ran out, and the computer played for you.")
        else:
            what = ngettext(
                "The computer played {count} turn for you.",
                "The computer played {count} turns for you.",
                len(played),
            )
        change = self._present(seat).score - mark.score
        cost = change != 0 and " " + _("Since then: {change}.", change=self.page.face.score(change))
        whose = len(self.page.seats) > 1 and tag("b", self.page.names[seat], ": ")
        return tag("p", whose, what, cost, role="status")

    def _sheet(self, seat: int, since: _Bookmark, until: _Bookmark) -> Sheet:
        before, after = (self.page.face.score(mark.score) for mark in (since, until))
        cost = before != after and tag(
            "p.advice", _("You went from {before} to {after}.", before=before, after=after)
        )
        ended = range(since.deal, until.deal)
        told = self._details(seat, ended, self._played_for(seat, since))
        return Sheet(_("What you missed"), [cost, told])

    def _present(self, seat: int) -> _Bookmark:
        match = self.match
        assert match.outcome is not None
        deal = match.deals + (match.turn is None)
        return _Bookmark(match.turn_number, deal, match.outcome.scores[seat])

    def _bookmark(self, seat: int) -> _Bookmark | None:
        """Without a note, a turn that was played for this seat may never have been told."""
        mark = self.table.services.notes.get(self._key(seat), lambda stored: _Bookmark(*stored))
        if (
            mark is None
            and self.match.status is Status.PLAYING
            and self.match.turns_played_for[seat]
        ):
            return _Bookmark()
        return mark

    def _keep(self, seat: int, mark: _Bookmark | None) -> None:
        self.table.services.notes.put(self._key(seat), mark)

    def _key(self, seat: int) -> str:
        return f"{self.match.id} bookmark {seat}"


def _answers(seat: int) -> Child:
    return [
        button(_("See"), "show_what_i_missed", seat),
        icon_button("close", _("Close"), data_do="dismiss_what_i_missed", data_value=seat),
    ]
