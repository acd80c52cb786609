"""Evenings, circles, leavers, joined rows, seasons and payments, against a plain sum."""

from collections import Counter
from contextlib import suppress
from functools import partial
from random import Random

import pytest

from core.basics.person import Person
from core.circles import ledger, members, seasons
from core.circles.log import fold, with_entries
from core.matches.match import Status
from core.refusal import Refusal
from tests.core.circles.evenings import EVERYONE, lay, winnings_at
from tests.core.tables import finish_the_hand, visitor

pytestmark = pytest.mark.anyio


class Run:
    def __init__(self, club, rng):
        self.club, self.rng = club, rng
        self.plain, self.done = Counter(), Counter()
        self.ended, self.marked = [], []

    async def play(self):
        circle = self.rng.choice([None, *(each.id for each in self._founded())])
        await self._finish(await lay(self.club, circle, *self.rng.sample(EVERYONE, 3)))

    async def rematch(self):
        old = await self.club.lobby.table(self.rng.choice(self.ended))
        anew = self.rng.random() < 0.2
        for name in old.match.record.players:
            new = await self.club.lobby.rematch(visitor(name), old, anew=anew)
        assert new.match.status is Status.PLAYING
        await self._finish(new)

    async def pay(self):
        """At a table, by its list or not."""
        where, view = self._ledger_at(self.rng.choice(self.ended))
        two = (each.number for each in self.rng.sample(view.accounts, 2))
        payer, payee, cents = self.rng.choice([*view.payments, (*two, 77)])
        cents = self.rng.choice([cents, 1 + cents // 3])
        one, other = (view.account(number).holders[0] for number in (payer, payee))
        decide = partial(ledger.pay, payer=payer, payee=payee, cents=cents, seen=view.circle.lines)
        await self._circles.mark(where, self.rng.choice([one, other]), decide)
        self.plain.update({one: cents, other: -cents})
        self.marked.append((view.circle.id, self._circles.get(view.circle.id).marked[-1].entry))

    async def undo(self):
        circle, entry = self.rng.choice(self.marked)
        await self._circles.mark(circle, entry["by"], partial(ledger.undo, entry=entry))
        self.plain.subtract(entry["cents"])

    async def found(self):
        evening, person = self.club.lobby.evening(self.rng.choice(self.ended)), self._someone()
        await self._circles.found(visitor(person.id), "Thursdays", person, evening=evening)

    async def join(self):
        view = self._inside()
        row = next((each.number for each in view.accounts if each.is_unclaimed), None)
        await self._circles.join(view.circle.id, self._someone(), view.circle.secret, row=row)

    async def leave_or_remove(self):
        view = self._inside()
        going = self.rng.choice(view.members)
        await self._do(view, members.leave if going.is_mine else members.remove, going.number)

    async def add_with_a_balance(self):
        view, name = self._inside(), f"Cousin {self.done.total()}"
        await self._do(view, members.add_by_name, name)
        rows = list(self._circles.get(view.circle.id).rows)
        await self._do(view, ledger.enter_notebook, {view.me.number: -40, len(rows) - 1: 40}, 10**6)
        self.plain.update({view.me.holders[0]: -40, rows[-1]: 40})

    async def join_rows(self):
        view = self._inside()
        await self._do(view, members.merge, *(a.number for a in self.rng.sample(view.accounts, 2)))

    async def part_rows(self):
        view = self._inside()
        await self._do(view, members.unmerge, self.rng.choice(list(view.circle.merged)))

    async def close_season(self):
        view = self._inside()
        await self._do(view, seasons.close, 2026, view.circle.matches)

    async def kill(self):
        await self.club.kill()

    def check(self):
        """Every ledger that some table or circle shows, each once."""
        views = {v.circle.id: v for _, v in map(self._ledger_at, self.ended)}
        owed = Counter()
        for view in views.values():
            owed.update({holder: row.balance for holder, row in view.circle.rows.items()})
            left = Counter(view.balances)
            for payer, payee, cents in view.payments:
                left.update({payer: cents, payee: -cents})
            assert not any(left.values())
            every = (each.standings for each in seasons.seasons_of(view.circle, 2026))
            seats = sum(t["bolas"]["matches"] for each in every for t in each.tallies.values())
            assert seats == 3 * view.circle.matches
        assert owed == self.plain
        assert sum(view.circle.matches for view in views.values()) == len(self.ended)

    @property
    def _circles(self):
        return self.club.lobby.circles

    def _founded(self):
        return [each for each in self._circles.all() if each.members]

    def _someone(self):
        return self.club.services.people.get(self.rng.choice(EVERYONE))

    def _inside(self):
        """As its founder."""
        circle = self.rng.choice(self._founded())
        return self._circles.view(circle.id, circle.founder)

    async def _do(self, view, *decision):
        await self._circles.do(view.circle.id, view.circle.founder, *decision)

    def _ledger_at(self, match_id):
        evening = self.club.lobby.evening(match_id)
        if circle := self._circles.counting(self.club.services.index.get(match_id)):
            return circle.id, self._circles.as_anyone(circle, "")
        return evening, self._circles.as_anyone(
            with_entries(*self._circles.own_ledger(evening)), ""
        )

    async def _finish(self, table):
        await finish_the_hand(table)
        await self.club.wait(0)
        self.plain.update(winnings_at(table))
        self.ended.append(table.match.id)


STEPS = [name for name in vars(Run) if name[0] != "_" and name != "check"]


@pytest.mark.parametrize("seed", range(8))
async def test_every_cent_is_owed_once(club, seed):
    for name in EVERYONE:
        await club.services.people.save(Person(name, name, "a hash", (name,)))
    run = Run(club, Random(seed))
    await run.play()
    for step in run.rng.choices(STEPS + ["pay"] * 3, k=90):
        with suppress(Refusal, IndexError):  # it is not allowed, or there is nothing to choose
            await getattr(run, step)()
            run.done[step] += 1
        run.check()
    assert len(run.done) >= len(STEPS) - 3
    await club.kill()
    assert club.lobby.circles.all() == list(map(fold, club.circles.lines.values()))
    run.check()
