"""One timeline for all who are looking back at a match, for as long as any of them is."""

import asyncio
from weakref import WeakKeyDictionary

from core.live.table import Table
from core.matches.states import States
from ui.replay.timeline import Timeline

_tables: WeakKeyDictionary[Timeline, Table] = WeakKeyDictionary()
"""A timeline keeps its table in memory, so that the next reader need not wait for the log."""
_one_at_a_time = asyncio.Lock()


async def timeline_of(table: Table) -> Timeline:
    if timeline := _known(table):
        return timeline
    async with _one_at_a_time:
        match = table.match
        timeline = _known(table) or await asyncio.to_thread(Timeline, match, States(match.record))
        _tables[timeline] = table
        return timeline


def _known(table: Table) -> Timeline | None:
    return next((timeline for timeline, its in _tables.items() if its is table), None)
