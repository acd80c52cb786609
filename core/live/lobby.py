"""Opening tables: a new one, one in place of a match that is called off, and a rematch."""

import hmac
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import partial

from core import limits
from core.basics.text import tidy
from core.basics.throttle import Throttle
from core.basics.tokens import derived_id, new_id
from core.game import AnyGame, Level
from core.live.circles import Circles
from core.live.codes import Codes
from core.live.invitations import Invitations
from core.live.lists import Lists, opened_by
from core.live.services import Services
from core.live.table import FurtherWrite, Table
from core.live.tables import Tables
from core.live.viewers import Viewers
from core.matches import offers, rematches, seating
from core.matches.entries import Entry
from core.matches.evening import Evening, evening_of
from core.matches.log import open_match, opening_entry
from core.matches.match import OPENER, Chair, Match, Status, Terms
from core.matches.seating import Applicant
from core.matches.summary import is_unfinished, summarise
from core.people.visitor import Visitor
from core.refusal import Refusal, Why, require


class Lobby(Tables, Lists):
    def __init__(self, services: Services, password: str | None = None) -> None:
        super().__init__(services)
        self.invitations = Invitations(services.people)
        self.viewers = Viewers()
        self.codes = Codes(services.index)
        self.circles = Circles(services, self.viewers)
        self._password = password and tidy(password).encode()
        self._knows_password: set[str] = set()
        self._new_tables = Throttle(limits.NEW_THINGS)
        self._opening: list[str] = []
        """A browser for each table that is being written, which the index has yet to count."""
        self._wrong_passwords = Throttle(limits.WRONG_TRIES)
        services.listeners.add(self._follow_to_rematch, moves=False)
        services.listeners.add(self.viewers.hear_of_commit, moves=False)

    def needs_password(self, browser: str) -> bool:
        return bool(self._password) and browser not in self._knows_password

    def give_password(self, visitor: Visitor, password: str) -> None:
        if self._password and self.needs_password(visitor.browser):
            require(self._wrong_passwords.take(visitor.address), Why.TOO_MANY_TRIES)
            require(
                hmac.compare_digest(tidy(password).encode(), self._password), Why.WRONG_PASSWORD
            )
            self._wrong_passwords.give_back(visitor.address)
            self._knows_password.add(visitor.browser)

    async def open(
        self,
        visitor: Visitor,
        game: AnyGame,
        terms: Terms,
        opener: Applicant,
        computer: Level | None = None,
        *,
        further_write: FurtherWrite | None = None,
        invited: Sequence[str] = (),
        circle: str | None = None,
    ) -> Table:
        """`invited` are handles from `Invitations`: of opponents, or of the circle's members."""
        require(not self.needs_password(visitor.browser), Why.WRONG_PASSWORD)
        if circle:
            members = self.invitations.members(self.circles.view(circle, visitor.browser))
            # Whoever has yet to choose a key takes a free seat, and chooses one there.
            ticked = [m for m in members if m.handle in invited and (m.has_key or not game.keyed)]
            others = [member for member in ticked if member.holder not in opener.holders]
            applicants = self.invitations.as_applicants(visitor.browser, game, others)
        else:
            applicants = self.invitations.applicants(visitor.browser, game, invited)

        def seat(match: Match) -> list[Entry]:
            if computer:
                return seating.sit_with_computers(match, opener, computer)
            if not applicants:
                return seating.sit(match, opener, match.revision)
            entries = offers.invite(match, opener, applicants)
            self.invitations.count(visitor.browser, applicants)
            return entries

        terms = seating.check_terms(game, terms)
        return await self._create(visitor, new_id(), game, terms, seat, further_write, circle)

    async def call_off(self, visitor: Visitor, table: Table) -> Table:
        """End a match that the wrong person sat down at, and give its opener a new link."""
        old = table.match
        seating.cancel(old, visitor.browser)  # refuses before anything is written
        opener = seating.carry_over(replace(old.chair(old.opener), id=OPENER))

        async def cancel() -> None:
            await table.do(seating.cancel, visitor.browser)

        circle = self.circles.counting(summarise(old))
        circle_id = (
            circle.id if circle and self.circles.has_member(circle, visitor.browser) else None
        )
        return await self._create(
            visitor, new_id(), old.game, old.terms, lambda _: opener, cancel, circle_id
        )

    def evening(self, match_id: str) -> Evening:
        summary = self.services.index.get(match_id)
        if summary is None:
            raise Refusal(Why.NO_SUCH_TABLE)
        return evening_of(self.services.index, summary)

    async def rematch(
        self,
        visitor: Visitor,
        table: Table,
        propose: rematches.Proposal = rematches.same_settings,
        *,
        anew: bool = False,
        game: tuple[AnyGame, Terms] | None = None,
    ) -> Table:
        """However many ask, at whichever match of an evening, they all get the one new table.

        `anew` says that it begins another evening, as it also does after a long break. `game` is
        the one that is wanted, with the terms to lay it on if it is not that of the last match.
        """
        require(table.match.status is Status.OVER, Why.NOT_ALLOWED)
        match_id = table.match.id
        while (further := self.evening(match_id).latest["id"]) != match_id:
            match_id = further  # an evening looks only so far ahead
        latest = await self.table(match_id)
        require(latest.match.seats_of(visitor.browser), Why.NOT_ALLOWED)
        anew = anew or self.services.breaks.is_long(match_id)
        new = await self.services.run_to_end(self._rematch(visitor, latest, propose, anew, game))
        table.tell()  # its screens show who has accepted
        return new

    async def stop_invitations(self, browser: str, table: Table) -> None:
        """From whoever offered this table. All their offers that still wait are declined."""
        match = table.match
        offers.decline(match, browser)  # refuses before anything is written
        assert match.offer is not None
        own, asker = match.chairs[match.seats_of(browser)[0]], match.chair(match.offer["chair"])
        await self.invitations.stop(browser, own, asker)
        waiting = (s["id"] for s in self.invitations.waiting_from(asker.logged[0], browser))
        for match_id in dict.fromkeys([match.id, *waiting]):
            with suppress(Refusal):  # it may have been withdrawn meanwhile
                await (await self.table(match_id)).do(offers.decline, browser)

    async def _rematch(
        self,
        visitor: Visitor,
        table: Table,
        propose: rematches.Proposal,
        anew: bool,
        game: tuple[AnyGame, Terms] | None,
    ) -> Table:
        async with self._lock(f"rematch of {table.match.id}"):
            old, browser = table.match, visitor.browser
            match_id = self._rematch_id(old)

            async def link() -> None:
                await table.do(seating.link_rematch, match_id)

            if not self.services.index.get(match_id):
                if game and game[0] is not old.game:
                    next_game = rematches.NextGame(*game, self._player_id)
                    lined_up = rematches.line_up_for(next_game, old, browser, propose)
                else:
                    lined_up = rematches.line_up(old, browser, propose)
                seat = partial(
                    self._sit_again, old=old, browser=browser, lined_up=lined_up, anew=anew
                )
                circle = self.circles.for_rematch(summarise(old), (w["holder"] for w in old.queue))
                return await self._create(
                    visitor,
                    match_id,
                    lined_up.game,
                    lined_up.terms,
                    seat,
                    link,
                    circle.id if circle else None,
                )
            new = await self.table(match_id)
            await link()
        if new.match.game is old.game:
            needs_no_reading = new.match.terms == old.terms
        else:
            needs_no_reading = not new.match.game.money and new.match.revision == 1
        is_wanted = new.match.game is (game[0] if game else old.game)
        if is_wanted and needs_no_reading and new.match.seats_of(browser):
            await new.do(seating.agree, browser, new.match.revision)
        return new

    def _player_id(self, chair: Chair) -> str | None:
        person = self.services.people.get(chair.owner or "")
        return person.id if person and not person.nickname else None

    def _rematch_id(self, old: Match) -> str:
        """Derived, so that a table which a kill left unlinked is found, and not opened twice."""
        secret = " ".join(old.chair(old.opener).logged[:1])  # no spectator knows it
        match_id = old.rematch or ""
        if not self.services.index.get(match_id):
            match_id = derived_id(secret + old.id + match_id)
        while (known := self.services.index.get(match_id)) and not is_unfinished(known):
            match_id = derived_id(secret + old.id + match_id)
        return match_id

    def _sit_again(
        self, match: Match, old: Match, browser: str, lined_up: rematches.LineUp, anew: bool
    ) -> list[Entry]:
        """For those who have stopped this browser's invitations, the offer is put away at once."""
        people = (c for c in lined_up.chairs if not (c.computer or browser in c.browsers))
        deaf = (chair for chair in people if self.invitations.has_stopped(chair.logged[0], browser))
        put_away: list[Entry] = [{"do": "put_away", "chair": chair.id} for chair in deaf]
        return rematches.follow_on(match, old, browser, lined_up, anew=anew) + put_away

    async def _follow_to_rematch(self, before: Match, after: Match) -> None:
        with suppress(Refusal):  # it may have been cleared away
            if after.rematch and before.chairs != after.chairs:
                await (await self.table(after.rematch)).do(offers.follow, before, after)
            if after.rematch and before.chat != after.chat and (now := self.evening(after.id).now):
                await (await self.table(now["id"])).do(rematches.pass_on_chat, before, after)

    async def _create(
        self,
        visitor: Visitor,
        match_id: str,
        game: AnyGame,
        terms: Terms,
        seat: Callable[[Match], Sequence[Entry]],
        further_write: FurtherWrite | None,
        circle: str | None = None,
    ) -> Table:
        opening = opening_entry(match_id, game.name, terms)
        empty = open_match(opening, int(time.time()))
        entries = [opening, *seat(empty)]
        if circle:
            entries.append({"do": "circle", "id": circle})

        async def action() -> Table:
            with self._room_for(visitor), self.circles.opening(match_id):
                if circle:
                    await self.circles.expect(circle, match_id, terms.players)
                table = self._set(empty, self.services.logs.create(match_id))
                await table.begin(entries, further_write)
            self._last_used[match_id] = time.monotonic()
            return table

        return await self.services.run_to_end(action())

    @contextmanager
    def _room_for(self, visitor: Visitor) -> Iterator[None]:
        """Keeps a place under every limit while a table is written, so that no crowd gets past."""
        browser, most = visitor.browser, limits.OPEN_TABLES
        own = sum(opened_by(summary, browser) for summary in self.matches_of(browser))
        require(own + self._opening.count(browser) < most, Why.TOO_MANY_TABLES, most=most)
        in_all = self.services.index.count_unfinished() + len(self._opening)
        require(in_all < limits.IN_ALL, Why.SERVER_FULL)
        require(self._new_tables.take(visitor.address), Why.TOO_FAST)
        self._opening.append(browser)
        try:
            yield
        finally:
            self._opening.remove(browser)
