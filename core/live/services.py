"""What every table shares."""

import asyncio
from collections.abc import Callable, Coroutine
from dataclasses import dataclass, field
from functools import partial
from random import Random, SystemRandom
from typing import Any, TypeVar

from core.game import Installed
from core.live.breaks import Breaks
from core.live.inbox import Inbox
from core.live.listeners import Listeners, log_status
from core.live.notes import Notes
from core.live.thinker import Thinker
from core.matches.index import MatchIndex
from core.matches.match import Match
from core.people.people import People
from core.store import CircleLogs, Logs, PrivateLinks

T = TypeVar("T")


@dataclass(frozen=True, kw_only=True)
class Services:
    logs: Logs
    circle_logs: CircleLogs
    index: MatchIndex
    people: People
    links: PrivateLinks
    library: Installed
    pace: float = 1.0
    """Scales the pauses before passes and computer moves."""
    rng: Random = field(default_factory=SystemRandom)
    thinker: Thinker = field(default_factory=Thinker)
    listeners: Listeners = field(default_factory=Listeners)
    breaks: Breaks = field(default_factory=Breaks)
    notes: Notes = field(default_factory=Notes)
    inbox: Inbox = field(default_factory=Inbox)
    _actions: set[asyncio.Task[Any]] = field(default_factory=set)

    def __post_init__(self) -> None:
        self.people.watchers.append(self.inbox.hear_of_person)
        self.listeners.add(log_status, moves=False)
        self.listeners.add(self.inbox.hear_of_commit)

    async def run_to_end(self, action: Coroutine[Any, Any, T]) -> T:
        """Finish an action even if whoever asked is cancelled, so that disk and memory agree."""
        task = asyncio.create_task(action)
        self._actions.add(task)
        task.add_done_callback(self._actions.discard)
        return await asyncio.shield(task)

    async def prepare(self, match: Match) -> None:
        if prepare := match.game.prepare:
            await self.thinker.prepare(partial(prepare, match.terms.settings, self.library))

    async def think(self, match: Match, thought: Callable[[], T]) -> T:
        await self.prepare(match)
        return await self.thinker.think(thought)

    async def close(self) -> None:
        await asyncio.gather(*self._actions, return_exceptions=True)
        self.listeners.stop()
        self.thinker.stop()
