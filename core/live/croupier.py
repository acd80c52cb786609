"""The table's own turns: forced passes, computer players, the clock, and absent players."""

import asyncio
import logging
from collections.abc import Iterable
from dataclasses import replace
from enum import StrEnum, auto
from random import Random
from typing import Any

from core.game import Event, Level
from core.live.attendance import Attendance
from core.live.countdown import Countdown
from core.live.table_like import TableLike
from core.matches.match import Match
from core.matches.playing import costs_a_person_money, take_turn
from core.matches.stalling import can_go_on_without_one
from core.refusal import Refusal, Why, require

# In seconds. The first three are long enough to follow what is happening.
PASS_PAUSE = 1.4
THINKING_PAUSE = 1.6
OPENING_PAUSE = 4.0
AWAY = 120.0
GRACE = 20.0
"""How long those at a new deal wait for the rest, before the table brings them to it."""
RETRY = 3.0
SETBACKS = (RETRY, 10.0, 30.0, 60.0)
"""The wait after each fault in one turn. They begin again only while a player is there."""

logger = logging.getLogger(__name__)


class Duty(StrEnum):
    """What the table has to do about this turn. Its events say which, under `by`."""

    TABLE = auto()
    COMPUTER = auto()
    STAND_IN = auto()
    CLOCK = auto()
    HOST = auto()
    """Resigning for someone whom the host has deleted."""
    WAIT_FOR_ABSENT = auto()
    WAIT_FOR_READERS = auto()


class Croupier:
    """Its clocks are not saved, so a restart costs nobody any time."""

    def __init__(self, table: TableLike) -> None:
        self._table = table
        self._note = f"{table.match.id} attendance"
        noted = table.services.notes.get(self._note, Attendance.revive)
        self._attendance = noted or Attendance.guess(table.match)
        self._clock, self._grace = Countdown(), Countdown()
        self._doing: tuple[Duty | None, int] = (None, 0)
        self._held_back: int | None = None
        """The turn on which a computer's move would cost money, so that it waits to be seen."""
        self._task: asyncio.Task[None] | None = None

    @property
    def stand_ins(self) -> set[int]:
        """The seats that the computer plays until their players return."""
        return set(self._attendance.stand_ins)

    @property
    def overdue(self) -> int | None:
        """The seat whose player has been away for too long on this turn."""
        match = self._table.match
        return match.chooser if self._attendance.overdue_on == match.turn_began else None

    @property
    def deadline(self) -> float | None:
        """When the running clock runs out, in the event loop's time."""
        return self._clock.deadline

    @property
    def seconds_left(self) -> float:
        match = self._table.match
        return self._clock.left(match.turn_began, match.terms.clock or 0)

    @property
    def grace_left(self) -> float:
        return self._grace.left(self._table.match.deals, GRACE)

    @property
    def waits_for(self) -> list[int]:
        """The seats whose grace is running."""
        match = self._table.match
        return self._readers(match, self._due(match)) if self._grace.deadline else []

    def deal_of(self, seat: int) -> int:
        """The deal that this seat's screens belong at: it has gone on to it, or been brought."""
        return self._attendance.deal_of(seat)

    def has_seen_deal(self, seat: int) -> bool:
        return self._attendance.seen.get(seat, 0) == self._table.match.deals

    def saw_deal(
        self, browser: str, seats: Iterable[int] | None = None, deal: int | None = None
    ) -> None:
        """By default, every seat of this browser has seen the latest."""
        match, seen = self._table.match, self._attendance.seen
        held = set(match.seats_of(browser))
        deal = match.deals if deal is None else min(deal, match.deals)
        behind = [s for s in held.intersection(seats or held) if seen.get(s, 0) < deal]
        if not behind:
            return
        doing = self._doing
        self._remember(seen=seen | dict.fromkeys(behind, deal))
        self.review()
        if self._doing != doing or self._grace.deadline:
            self._table.tell()
        else:  # no clock depends on it, so the other screens stay as they are
            for seat in behind:
                self._table.refresh(match.chairs[seat])

    def stand_in(self, browser: str) -> None:
        """Another player lets the computer play for the one who is overdue."""
        match = self._table.match
        require(set(match.seats_of(browser)) - match.left, Why.NOT_ALLOWED)
        if self.overdue is None:
            raise Refusal(Why.TOO_LATE)
        self._remember(stand_ins=(*self.stand_ins, self.overdue), overdue_on=None)
        self._table.tell()

    def review(self) -> None:
        """Take up whatever the table has to do now, and drop what it was doing before."""
        match = self._table.match
        self._welcome_back(match)
        duty = self._duty(match)
        # Someone else's leaving changes the turn number, and must not begin an absence anew.
        occasion = match.turn_began if duty is Duty.WAIT_FOR_ABSENT else match.turn_number
        if (duty, occasion) == self._doing:
            return
        self.stop()
        self._doing = duty, occasion
        if duty is Duty.CLOCK:
            self._clock.start(match.turn_began, match.terms.clock or 0)
        if duty is Duty.WAIT_FOR_READERS:
            self._grace.start(match.deals, GRACE)
        if duty:
            self._task = asyncio.create_task(self._carry_out(duty, match))

    def stop(self) -> None:
        self._clock.stop()
        self._grace.stop()
        if self._task:
            self._task.cancel()
        self._task = None

    def _remember(self, **changes: Any) -> None:
        self._attendance = replace(self._attendance, **changes)
        self._table.services.notes.put(self._note, self._attendance)

    def _welcome_back(self, match: Match) -> None:
        if back := self.stand_ins.intersection(self._here(match)):
            self._remember(stand_ins=tuple(self.stand_ins - back))
        if self.overdue in self._here(match):
            self._remember(overdue_on=None)

    def _duty(self, match: Match) -> Duty | None:
        due = self._due(match)
        if not self._readers(match, due):
            return due
        # Until someone is at the deal nobody is kept waiting, so there is no hurry.
        someone_waits = any(self.deal_of(seat) == match.deals for seat in self._here(match))
        return Duty.WAIT_FOR_READERS if someone_waits else None

    def _due(self, match: Match) -> Duty | None:
        """What the table would do if everyone were at the deal."""
        if match.turn is None:
            return None
        if self._for_the_deleted(match):
            return Duty.HOST
        seat, chair = match.turn, match.chairs[match.turn]
        may_go_unseen = chair.computer and self._held_back != match.turn_number
        if self._everyone_is_away(match) and not may_go_unseen:
            return None
        if match.forced:
            return Duty.TABLE
        if chair.computer:
            return Duty.COMPUTER
        if seat in self.stand_ins or seat in match.left:
            return Duty.STAND_IN
        if match.terms.clock and not match.paused:
            return Duty.CLOCK
        if match.game.clocks and self.overdue is None and not self._table.is_present(chair):
            return Duty.WAIT_FOR_ABSENT
        return None

    def _for_the_deleted(self, match: Match) -> Event | None:
        if not (match.game.resignation and can_go_on_without_one(match)):
            return None
        is_deleted = self._table.services.people.is_deleted
        gone = (seat for seat in _people(match) if is_deleted(match.chairs[seat].owner))
        return next(map(match.game.resignation, gone), None)

    def _readers(self, match: Match, due: Duty | None) -> list[int]:
        """Who has yet to come to the deal, and holds this up."""
        if due in (None, Duty.WAIT_FOR_ABSENT) or not match.game.clocks:
            return []
        people = [seat for seat in _people(match) if seat not in self.stand_ins]
        behind = [seat for seat in people if self.deal_of(seat) < match.deals]
        # The absent hold up a clock, and a deal that nobody has seen: a page may still be loading.
        if due is Duty.CLOCK or behind == people:
            return behind
        return [seat for seat in behind if seat in self._here(match)]

    def _here(self, match: Match) -> list[int]:
        return [seat for seat in _people(match) if self._table.is_present(match.chairs[seat])]

    def _everyone_is_away(self, match: Match) -> bool:
        """Then only computers move. But those who have left are not coming back."""
        return bool(_people(match)) and not self._here(match)

    async def _carry_out(self, duty: Duty, match: Match) -> None:
        """This task keeps the table in memory, so a hand is finished even if everyone has left."""
        if duty is Duty.WAIT_FOR_ABSENT:
            await asyncio.sleep(AWAY)
            self._remember(overdue_on=match.turn_began)
            self._table.tell()
        elif duty is Duty.WAIT_FOR_READERS:
            await asyncio.sleep(self.grace_left)
            brought = dict.fromkeys(self.waits_for, match.deals)
            self._remember(called=self._attendance.called | brought)
            self._table.tell()
        else:
            await self._keep_trying(duty, match)

    async def _keep_trying(self, duty: Duty, match: Match) -> None:
        assert match.turn is not None
        level = match.chairs[match.turn].computer or Level.EASY
        for setback in SETBACKS:
            try:
                await self._take_turn(duty, match, level)
                return
            except Exception:
                logger.exception("Table %.6s could not take its own turn", match.id)
            level = Level.EASY  # the simplest player is the least likely to meet the same fault
            await asyncio.sleep(setback)
        self._doing = None, match.turn_number
        if any(map(self._table.is_present, match.chairs)):
            self.review()

    async def _take_turn(self, duty: Duty, match: Match, level: Level) -> None:
        event, _ = await asyncio.gather(
            self._choose(match, level), asyncio.sleep(self._pause(duty, match))
        )
        if self._everyone_is_away(match) and costs_a_person_money(match, event):
            self._held_back, self._doing = match.turn_number, (None, match.turn_number)
        else:
            await self._insist_on(match.turn_number, {**event, "by": duty.value})

    def _pause(self, duty: Duty, match: Match) -> float:
        if duty is Duty.CLOCK:
            return self.seconds_left
        pause = PASS_PAUSE if duty is Duty.TABLE else THINKING_PAUSE
        just_dealt = bool(match.events) and "seat" not in match.events[-1]
        return (OPENING_PAUSE if just_dealt else pause) * self._table.services.pace

    async def _choose(self, match: Match, level: Level) -> Event:
        if forced := self._for_the_deleted(match) or match.forced:
            return forced
        assert match.turn is not None
        services, view = self._table.services, match.view(match.turn)
        # A search draws thousands of numbers, and each would cost a call to the operating system.
        rng = Random(services.rng.getrandbits(128))
        return await services.think(
            match, lambda: match.game.choose(view, level, rng, services.library)
        )

    async def _insist_on(self, turn_number: int, event: Event) -> None:
        """Nobody is there to press the button again once the disk has room."""
        while True:
            try:
                return await self._table.do(take_turn, turn_number, event)
            except Refusal as refusal:
                if refusal.code is Why.TOO_LATE:
                    return None
                if refusal.code is not Why.NOT_SAVED:
                    raise
            await asyncio.sleep(RETRY)


def _people(match: Match) -> list[int]:
    """The seats of those who are still playing."""
    left = match.left
    return [s for s, chair in enumerate(match.chairs) if not chair.computer and s not in left]
