"""The people at one table, who play a legal match from what their screens show."""

import re
from random import Random
from time import perf_counter

from core.basics.tokens import new_id
from tests.benchmarks.server.tabs import Home, leave, visit

SEATS = {"bolas": 4, "apalabrados": 2}
TILES_A_WORD = 4
STRONG = {"opponents": "other", "level": "strong"}
LONG_HANDS = {"players": "2", "model": "60", "closure": "everyone", "hands": "60"}

_rng = Random(0)


class Party:
    def __init__(self, game, tabs):
        self.game = game
        self.tabs = tabs
        self.mover = None

    @classmethod
    async def arrive(cls, server, game):
        """Newcomers: one opens a table from the lobby, and the others follow the link."""
        opener = await Home(server).open_table(game, name=new_id()[:8])
        guests = [await Home(server).sit(opener.link, new_id()[:8]) for _ in range(SEATS[game] - 1)]
        return cls(game, [opener, *guests])

    @classmethod
    async def resume(cls, server, stored):
        tabs = [await visit(server, stored.path, member.secret) for member in stored.members]
        return cls(stored.game, tabs)

    async def leave(self):
        await leave(*self.tabs)

    async def find_mover(self):
        """Read past the sums and wait out the table's own turns. None once the match is over."""
        while True:
            turn = max(tab.turn for tab in self.tabs)
            await self._all_reach(turn)
            if reader := next((tab for tab in self.tabs if tab.offers("go_on")), None):
                await reader.move(_rng)
                continue
            self.mover = next((tab for tab in self.tabs if tab.called), None)
            if self.mover or self.tabs[0].over:
                return self.mover
            await self._all_reach(turn + 1)

    async def lay_out(self):
        """Put a word's tiles on the board, if a word is due."""
        if self.game == "apalabrados" and not self.mover.offers("accept"):
            await self.mover.lay_out(_rng, TILES_A_WORD)

    def next_tap(self):
        if self.game == "apalabrados":
            return ("accept" if self.mover.offers("accept") else "place",)
        return "play", _rng.choice(self._playable())

    async def move(self):
        """One tap. Returns how long the last of the opponents took to see it."""
        mover, turn, tap = self.mover, self.mover.turn, self.next_tap()
        sent = perf_counter()
        await mover.tap(*tap)
        await self._all_reach(turn + 1)
        return max(tab.first_saw_beyond(turn) for tab in self.tabs if tab is not mover) - sent

    async def play(self, moves):
        """So many moves, or as many as the match has left."""
        for _ in range(moves):
            if await self.find_mover():
                await self.lay_out()
                await self.move()

    async def resign(self):
        for do in ("menu", "ask_resign", "resign"):
            await self.tabs[0].tap(do)

    def _playable(self):
        return re.findall(r'playable[^>]*data-value="(\d+)"', self.mover.regions["hand"])

    async def _all_reach(self, turn):
        for tab in self.tabs:
            await tab.until(lambda tab=tab: tab.turn >= turn)


class Sparring(Party):
    """Someone who hands the turn back to a strong computer at once, match after match."""

    turns = 0

    @classmethod
    async def begin(cls, server, game):
        form = {"name": new_id()[:8], **STRONG, **LONG_HANDS}
        return cls(game, [await Home(server).open_table(game, **form)])

    async def keep_playing(self):
        while True:
            await self.reach_my_turn()
            await self.hand_back()

    async def reach_my_turn(self):
        while not await self.find_mover() or self.mover.offers("accept"):
            if self.mover:
                await self.mover.tap("accept")
            else:
                await self.tabs[0].tap("rematch")
                self.tabs = [await self.tabs[0].follow()]

    async def hand_back(self):
        tab = self.mover
        if self.game == "bolas":
            await tab.tap("play", self._playable()[0])
        else:
            # It would only reject a made-up word. A pass makes it search for one of its own.
            await tab.pass_the_turn()
        self.turns += 1
