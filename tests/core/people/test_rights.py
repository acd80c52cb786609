"""Whatever is done in whatever order, a seat is held only by right, and no owner is locked out.

Ana and Biel play each other in a circle. She changes phones, loses them, and now and then plays
on a new one as a stranger. He tries everything, from his phone and from a private window. Beside
the server's own state this keeps a plain account of which devices are hers.
"""

import asyncio
from contextlib import suppress
from itertools import count
from pathlib import Path

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from core.circles import ledger
from core.games import GAMES
from core.matches import playing
from core.matches.view import view_of
from core.refusal import Refusal
from tests.core.people.family import Family
from tests.core.tables import Club, visitor

HIS = ("his", "private window")
ANY = st.integers(0, 99)


class Rights(RuleBasedStateMachine):
    @initialize(has_a_key=st.booleans())
    def sit_down(self, has_a_key):
        self.runner, self.phones = asyncio.Runner(), (f"phone {n}" for n in count())
        self.hers, self.lost, self.link = ["first"], [], None
        self.key, self.owed, self.matches = "a key" if has_a_key else None, 0, []
        self.run(self._sit_down())

    async def _sit_down(self):
        self.club = Club(Path("no word lists"))
        self.family = family = Family(self.club)
        self.restart()
        ana = await (family.by_key if self.key else family.by_nickname)("first", "Ana")
        self.id, self.biel = ana.id, await family.by_key("his", "Biel", "his key")
        self.circle = await self.circles.found(visitor("first"), "Thursdays", ana)
        await self.circles.join(self.circle.id, self.biel, self.circle.secret)
        await self._play(ana)

    async def _play(self, person):
        table = await self.family.table("apalabrados", person, self.biel, self.circle.id)
        self.matches.append(table.match.id)

    def teardown(self):
        if hasattr(self, "club"):
            self.run(self.club.lobby.close())
            self.runner.close()

    def run(self, action):
        return self.runner.run(action)

    @property
    def ana(self):
        return self.family.people.get(self.id)

    @property
    def circles(self):
        return self.club.lobby.circles

    def one_of_hers(self, number):
        return self.hers[number % len(self.hers)]

    @rule()
    def restart(self):
        self.family.start()
        self.family.keys._wrong_keys.may_try = lambda *_: True  # slowing has tests of its own
        self.family.requests._made.take = lambda _: True

    @precondition(lambda self: len(self.hers) + len(self.lost) < 8)
    @rule(which=ANY, number=ANY, as_a_stranger=st.booleans(), puts_out=st.booleans())
    def she_comes_back(self, which, number, as_a_stranger, puts_out):
        self.run(self._come_back(next(self.phones), which, number, as_a_stranger, puts_out))

    async def _come_back(self, new, which, number, as_a_stranger, puts_out):
        family, requests, here = self.family, self.family.requests, visitor(new)
        if as_a_stranger:
            stranger = await family.by_nickname(new, new)
            await self.circles.join(self.circle.id, stranger, self.circle.secret)
            await self._play(stranger)
            await self._pay(new, 30)
        proofs = [lambda: requests.answer_as_host(family.ask(self.ana, new), yes=True)]
        if self.hers:
            old = self.one_of_hers(number)
            proofs.append(lambda: requests.answer(old, family.ask(self.ana, new), yes=True))
            proofs.append(lambda: family.by_code(self.ana, new))
        if self.key:
            proofs.append(lambda: family.keys.come_back(here, self.ana, self.key))
        if self.link:
            proofs.append(lambda: family.devices.use_link(here, self.link))
        await proofs[which % len(proofs)]()
        self.hers.append(new)
        if as_a_stranger:
            await family.devices.join(here, self.id, stranger.id, {})
        while puts_out and self.lost:
            await family.devices.remove(here, self.id, self.lost.pop(), self.key or "")

    async def _pay(self, browser, cents):
        view = self.circles.view(self.circle.id, browser)
        await self.circles.do(self.circle.id, browser, ledger.pay, view.me.number, 1, cents, 10**6)
        self.owed += cents

    @precondition(lambda self: self.hers)
    @rule(number=ANY)
    def she_loses_a_phone(self, number):
        self.lost.append(self.hers.pop(number % len(self.hers)))

    @precondition(lambda self: self.hers)
    @rule(number=ANY)
    def she_chooses_a_key(self, number):
        here, new = visitor(self.one_of_hers(number)), f"key {number}"
        self.run(self.family.keys.choose(here, self.id, new, self.key or ""))
        self.key = new

    @precondition(lambda self: self.hers)
    @rule(number=ANY)
    def she_keeps_a_link(self, number):
        here = visitor(self.one_of_hers(number))
        self.link = self.run(self.family.devices.new_link(here, self.id, self.key or ""))

    @precondition(lambda self: self.hers)
    @rule(number=ANY)
    def she_pays(self, number):
        self.run(self._pay(self.one_of_hers(number), number + 1))

    @precondition(lambda self: self.hers)
    @rule(number=ANY)
    def she_refuses_what_she_did_not_ask(self, number):
        for request in self.family.requests.put_to(browser := self.one_of_hers(number)):
            self.run(self.family.requests.answer(browser, request.id, yes=False))

    @rule()
    def the_host_sends_her_a_link(self):
        self.hers, self.lost, self.link = [next(self.phones)], [], None
        self.key = self.key and self.key + "!"
        self.run(self.family.by_the_hosts_link(self.ana, self.hers[0], self.key or ""))

    @rule(browser=st.sampled_from(HIS), which=ANY, number=ANY)
    def he_tries_something(self, browser, which, number):
        with suppress(Refusal):
            self.run(self._try(browser, which, number))

    async def _try(self, browser, which, number):
        family, here, ana = self.family, visitor(browser), self.ana
        table = await self.club.lobby.table(self.matches[number % len(self.matches)])
        resignation = {"type": "resign", "seat": table.match.seat_of(0)}

        async def pass_for_her():
            namesake = await family.by_nickname(browser, "Ana")
            await family.devices.join(here, namesake.id, ana.id, {ana.id: "his key"})

        attempts = [
            lambda: family.requests.answer("his", family.ask(ana, browser), yes=True),
            lambda: family.requests.answer(browser, family.ask(ana, browser), yes=True),
            lambda: family.keys.come_back(here, ana, "his key"),
            lambda: family.keys.start_afresh(here, ana.id, "a" * 32, "his key"),
            lambda: family.keys.choose(here, ana.id, "his key"),
            lambda: family.devices.use_link(here, ana.link_hash or ""),
            lambda: family.devices.new_link(here, ana.id),
            lambda: family.devices.allow_adding(here, ana.id, ""),
            lambda: family.devices.remove(here, ana.id, ana.browsers[0]),
            lambda: table.do(playing.move, browser, table.match.turn_number, resignation),
            pass_for_her,
        ]
        await attempts[which % len(attempts)]()
        raise AssertionError("It was not refused.")

    @invariant()
    def her_devices_have_every_match_and_his_see_no_rack_of_hers(self):
        for match_id in self.matches:
            match = self.run(self.club.lobby.table(match_id)).match
            assert set(match.chair(0).browsers) == {*self.hers, *self.lost}
            assert all(match.seat_of(0) not in view_of(match, each).views for each in HIS)
            assert not GAMES["apalabrados"].outcome(match.state).over
        assert all(self.family.matches_of(each) == {*self.matches} for each in self.hers)

    @invariant()
    def the_ledger_adds_up_with_one_row_for_each_and_she_runs_the_circle(self):
        for browser in self.hers:
            view = self.circles.view(self.circle.id, browser)
            rows = [(each.name, each.balance) for each in view.accounts]
            assert (rows, view.founder.is_mine) == (
                [("Ana", self.owed), ("Biel", -self.owed)],
                True,
            )


TestRights = Rights.TestCase
TestRights.settings = settings(
    settings.get_profile("seeded"), max_examples=100, stateful_step_count=30
)
