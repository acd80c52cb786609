"""Which matches a browser is shown, from the index alone."""

from operator import itemgetter

from core import limits
from core.game import AnyGame
from core.games import GAMES
from core.live.inbox import wanted_of
from core.live.services import Services
from core.matches.match import Status, Terms
from core.matches.summary import (
    Summary,
    has_computer,
    is_put_away,
    opener_in,
    seats_held,
    terms_in,
)


class Lists:
    services: Services

    def matches_of(self, browser: str) -> list[Summary]:
        """The unfinished ones: those that wait for this browser first, and then the latest."""
        held = self.services.people.unfinished_of(browser)
        shown = [summary for summary in held if not is_put_away(summary, browser)]
        return sorted(shown, key=lambda s: (not wanted_of(s, browser), -s["updated"]))

    def put_away_by(self, browser: str) -> list[Summary]:
        held = self.services.people.unfinished_of(browser)
        return sorted((s for s in held if is_put_away(s, browser)), key=lambda s: -s["updated"])

    def declined_of(self, browser: str) -> list[Summary]:
        """Its offers that someone else's refusal has closed, until it puts them away."""
        unplayed = self.services.index.unplayed()
        closed = (s for s in unplayed if s["declined"] and s["status"] == Status.CANCELLED)
        held = map(self.services.people.in_summary, closed)
        return [s for s in held if seats_held(s, browser) and not is_put_away(s, browser)]

    def lost_by(self, browser: str) -> list[Summary]:
        """Its matches that damage to their logs has closed."""
        lost = map(self.services.people.in_summary, self.services.index.lost())
        return [summary for summary in lost if seats_held(summary, browser)]

    def waiting_for(self, browser: str) -> list[Summary]:
        """Those that want something of this browser. The one that has waited longest is first."""
        held = self.services.people.unfinished_of(browser)
        return sorted((s for s in held if wanted_of(s, browser)), key=itemgetter("updated"))

    def last_terms(self, browser: str, game: AnyGame) -> Terms | None:
        last = next((each for each in self.opened(browser) if each["game"] == game.name), None)
        return terms_in(last) if last else None

    def opened(self, browser: str) -> list[Summary]:
        """The tables that this browser opened, the latest first. Practice sets no stakes."""
        people = self.services.people
        recent = people.unfinished_of(browser) + people.finished_of(browser, limits.RECENT)
        own = (
            summary
            for summary in reversed(recent)
            if opened_by(summary, browser)
            and not (GAMES[summary["game"]].money and has_computer(summary))
        )
        return sorted(own, key=itemgetter("opened"), reverse=True)

    def listed(self) -> list[Summary]:
        tables = self.services.index.unplayed()
        return [
            table for table in tables if table["listed"] and len(table["seats"]) < table["players"]
        ]


def opened_by(summary: Summary, browser: str) -> bool:
    return any(
        seat["chair"] == opener_in(summary) and browser in seat["browsers"]
        for seat in summary["seats"]
    )
