"""The table's own turns: forced passes, computer players, the clock, and absent players."""

import asyncio
import logging
import weakref
from enum import StrEnum, auto
from random import Random

from core.game import Event, Level
from core.live.table_like import TableLike
from core.matches.match import Match
from core.matches.playing import costs_a_person_money, take_turn
from core.refusal import Refusal, Why, require

# In seconds. The first three are long enough to follow what is happening.
PASS_PAUSE = 1.4
THINKING_PAUSE = 1.6
OPENING_PAUSE = 4.0
AWAY = 120.0
GRACE = 20.0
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
    WAIT_FOR_ABSENT = auto()


class Croupier:
    """Nothing here is saved, so a restart costs nobody any time."""

    def __init__(self, table: TableLike) -> None:
        self.stand_ins: set[int] = set()
        """The seats that the computer plays until their players return."""
        self.overdue: int | None = None
        """The seat whose player has been away for too long on this turn."""
        self.deadline: float | None = None
        """When the running clock runs out, in the event loop's time."""
        self._owner = weakref.ref(table)  # so that an unused table is freed at once
        self._seen: dict[int, int] = {}
        self._time_left: dict[int, float] = {}
        self._doing: tuple[Duty | None, int] = (None, 0)
        self._held_back: int | None = None
        """The turn on which a computer's move would cost money, so that it waits to be seen."""
        self._task: asyncio.Task[None] | None = None

    @property
    def _table(self) -> TableLike:
        table = self._owner()
        assert table is not None
        return table

    @property
    def seconds_left(self) -> float:
        if self.deadline is not None:
            return max(0.0, self.deadline - asyncio.get_running_loop().time())
        match = self._table.match
        return self._time_left.get(match.turn_number, match.terms.clock or 0)

    def saw_deal(self, browser: str) -> None:
        match = self._table.match
        seen = dict.fromkeys(match.seats_of(browser), match.game.deals(match.state))
        if not seen.items() <= self._seen.items():
            self._seen |= seen
            if match.terms.clock:
                self._table.tell()

    def stand_in(self, browser: str) -> None:
        """Another player lets the computer play for the one who is overdue."""
        require(self._table.match.seats_of(browser), Why.NOT_ALLOWED)
        if self.overdue is None:
            raise Refusal(Why.TOO_LATE)
        self.stand_ins.add(self.overdue)
        self._table.tell()

    def review(self) -> None:
        """Take up whatever the table has to do now, and drop what it was doing before."""
        table, match = self._table, self._table.match
        self.stand_ins = {s for s in self.stand_ins if not table.is_present(match.chairs[s])}
        duty = self._duty(match)
        if (duty, match.turn_number) == self._doing:
            return
        self.stop()
        self._doing = duty, match.turn_number
        if duty is Duty.CLOCK:
            self.deadline = asyncio.get_running_loop().time() + self.seconds_left
        if duty:
            self._task = asyncio.create_task(self._carry_out(table, duty, match))

    def stop(self) -> None:
        if self.deadline is not None:
            self._time_left = {self._doing[1]: self.seconds_left}
        if self._task:
            self._task.cancel()
        self._task = self.deadline = self.overdue = None

    def _duty(self, match: Match) -> Duty | None:
        if match.turn is None:
            return None
        seat, chair = match.turn, match.chairs[match.turn]
        may_go_unseen = chair.computer and self._held_back != match.turn_number
        if self._everyone_is_away(match) and not may_go_unseen:
            return None
        if match.game.forced(match.state):
            return Duty.TABLE
        if chair.computer:
            return Duty.COMPUTER
        if seat in self.stand_ins or seat in match.left:
            return Duty.STAND_IN
        if match.terms.clock and not match.paused and self._everyone_saw_the_deal(match):
            return Duty.CLOCK
        if match.game.clocks and not self._table.is_present(chair):
            return Duty.WAIT_FOR_ABSENT
        return None

    def _everyone_is_away(self, match: Match) -> bool:
        """Then only computers move. But those who have left are not coming back."""
        if any(map(self._table.is_present, match.chairs)):
            return False
        return any(not c.computer and seat not in match.left for seat, c in enumerate(match.chairs))

    def _everyone_saw_the_deal(self, match: Match) -> bool:
        excused = self.stand_ins | match.left
        return all(
            chair.computer
            or seat in excused
            or self._seen.get(seat, 0) == match.game.deals(match.state)
            for seat, chair in enumerate(match.chairs)
        )

    async def _carry_out(self, table: TableLike, duty: Duty, match: Match) -> None:
        """Holding `table` keeps it in memory, so a hand is finished even if everyone has left."""
        if duty is Duty.WAIT_FOR_ABSENT:
            await asyncio.sleep(AWAY)
            self.overdue = match.turn
            table.tell()
            return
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
        if any(map(table.is_present, match.chairs)):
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
        if forced := match.game.forced(match.state):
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
