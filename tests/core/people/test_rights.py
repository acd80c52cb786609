"""Whatever is done in whatever order, a seat is held only by right, and no owner is locked out.

Ana plays both games with a key. Every browser here may be hers, lost, or a stranger's. Beside the
server's own state this keeps a plain account of who has been given what.
"""

import asyncio
from collections import defaultdict
from contextlib import suppress
from itertools import count
from pathlib import Path

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule

from core.live import seat_links
from core.matches import playing
from core.matches.match import Status
from core.refusal import Refusal
from core.store import host_subject, key_subject
from tests.core.people.family import Family
from tests.core.tables import Club, visitor

BROWSERS = st.sampled_from(["phone", "tablet", "laptop", "stranger"])
ANY = st.integers(0, 99)
HERS = 0


class Rights(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.runner = asyncio.Runner()
        self.devices, self.key = {"phone"}, "a key"
        self.guests = defaultdict(set)
        self.handed_to, self.rematches = {}, {}
        self.offers, self.links, self.phones = [], [], count()
        self.runner.run(self.sit_down())

    async def sit_down(self):
        self.club = Club(Path("no word lists"))
        self.family = family = Family(self.club)
        family.players._wrong_keys.may_try = lambda *_: True  # slowing has tests of its own
        self.ana, biel = await family.by_key("phone", "Ana"), await family.by_key("his", "Biel")
        games = "apalabrados", "apalabrados", "bolas"
        self.tables = [await family.table(game, self.ana, biel) for game in games]

    def teardown(self):
        self.runner.run(self.club.lobby.close())
        self.runner.close()

    def done(self, action):
        with suppress(Refusal):
            self.runner.run(action)
            self.runner.run(self.club.wait(0))  # for the listeners
            return True
        return False

    def with_its_offer(self, table):
        """A rematch that waits follows the seat, unless the host has given it to someone else."""
        new = self.rematches.get(table)
        follows = new and self.handed_to.get(new) == self.handed_to.get(table)
        return [table, new] if follows else [table]

    def let_in(self, table, browser):
        for each in self.with_its_offer(table):
            self.guests[each].add(browser)

    def table(self, number):
        return self.tables[number % len(self.tables)]

    def holders(self, table):
        return set(table.match.chair(HERS).browsers)

    def forget_what_was_held_out(self):
        self.offers = [(offer, False) for offer, _ in self.offers]
        self.links = [(t, link, good and t in self.handed_to) for t, link, good in self.links]

    @rule(browser=BROWSERS)
    def make_a_code(self, browser):
        async def make():
            self.offers.append((await self.family.devices.offer(browser, self.ana.id), True))

        assert self.done(make()) == (browser in self.devices)

    @precondition(lambda self: self.offers)
    @rule(which=ANY, browser=BROWSERS)
    def use_a_code(self, which, browser):
        offer, good = self.offers[which % len(self.offers)]
        assert self.done(self.family.devices.take(visitor(browser), offer)) == good
        self.offers = [(each, ok and each != offer) for each, ok in self.offers]
        self.devices |= {browser} if good else set()

    @rule(browser=BROWSERS, right=st.booleans())
    def give_a_key(self, browser, right):
        key = self.key if right else "a guess"
        assert self.done(self.family.players.come_back(visitor(browser), "Ana", key)) == right
        self.devices |= {browser} if right else set()

    @rule(browser=BROWSERS, device=BROWSERS)
    def remove(self, browser, device):
        removal = self.family.devices.remove(visitor(browser), self.ana.id, device, self.key)
        assert self.done(removal) == ({browser, device} <= self.devices)
        if {browser, device} <= self.devices:
            self.devices.remove(device)
            self.forget_what_was_held_out()

    @rule(number=ANY, browser=BROWSERS, approve=st.booleans())
    def claim(self, number, browser, approve):
        table = self.table(number)

        async def ask():
            table.claims.make(browser, HERS)
            await table.claims.answer("his", table.claims.of(browser).id, approve=approve)

        if self.done(ask()) and approve:
            self.let_in(table, browser)
            assert browser in self.holders(table)

    @rule(number=ANY, browser=BROWSERS)
    def make_a_link(self, number, browser):
        table = self.table(number)

        async def make():
            secret = await seat_links.issue(table, browser, HERS)
            assert browser in self.holders(table)
            self.links.append((table, secret, True))

        self.done(make())

    @precondition(lambda self: self.links)
    @rule(which=ANY, browser=BROWSERS)
    def use_a_link(self, which, browser):
        table, secret, good = self.links.pop(which % len(self.links))
        if self.done(seat_links.redeem(table, browser, HERS, secret)):
            assert good
            self.let_in(table, browser)

    @precondition(lambda self: self.devices)
    @rule()
    def turn_every_guest_out(self):
        own = [table for table in self.tables if table not in self.handed_to]
        for table in own:
            for guest in table.match.chair(HERS).logged[1:]:
                assert self.done(
                    self.family.devices.turn_out(min(self.devices), self.ana.id, guest)
                )
            self.guests[table].clear()

    @rule(browser=BROWSERS)
    def the_host_resets_her_key(self, browser):
        secret = self.runner.run(self.club.services.links.issue(key_subject(self.ana.id)))
        self.key += "!"
        assert self.done(self.family.players.reset_key(browser, self.ana.id, secret, self.key))
        self.devices = {browser}
        self.forget_what_was_held_out()
        for table in set(self.tables) - set(self.handed_to):
            self.guests[table].clear()

    @rule(number=ANY)
    def the_host_hands_a_seat_to_a_new_phone(self, number):
        table, phone = self.table(number), f"new phone {next(self.phones)}"
        secret = self.runner.run(self.club.services.links.issue(host_subject(table.match.id, HERS)))
        assert self.done(seat_links.redeem(table, phone, HERS, secret))
        for each in self.with_its_offer(table):
            self.handed_to[each], self.guests[each] = phone, set()
            self.links = [(t, link, good and t is not each) for t, link, good in self.links]

    @precondition(lambda self: len(self.tables) < 6)
    @rule(number=ANY)
    def rematch(self, number):
        old = self.table(number)

        async def play_again():
            if old.match.status is Status.PLAYING:
                (seat,) = old.match.seats_of("his")
                (exit_,) = old.match.game.exits
                await old.do(playing.move, "his", 0, {"type": exit_, "seat": seat})
            while old.match.turn is not None:
                view = old.match.view(old.match.turn)
                event = old.match.game.forced(old.match.state) or {
                    "type": "play",
                    "seat": view.seat,
                    "ball": view.playable[0],
                }
                await old.do(playing.take_turn, old.match.turn_number, event)
            new = await self.club.lobby.rematch(visitor("his"), old)
            if new not in self.tables:
                self.tables.append(new)
                self.rematches[old] = new
                self.guests[new] = set(self.guests[old])
                self.handed_to |= {new: self.handed_to[old]} if old in self.handed_to else {}

        self.done(play_again())

    @invariant()
    def seats_are_held_by_right_and_by_every_owner(self):
        for table in self.tables:
            owners = {self.handed_to[table]} if table in self.handed_to else self.devices
            # A guest who is one of her devices, or gives her key, has brought the seat to her.
            brought = self.devices if self.guests[table] else set()
            assert owners <= self.holders(table) <= owners | self.guests[table] | brought
            assert table.match.chair(1).browsers == ("his",)

    @invariant()
    def the_lobby_and_what_is_stored_agree_with_the_tables(self):
        stored = type(self.family.people)(self.family.stored, self.club.services.index)
        for table in self.tables:
            summary = stored.in_summary(self.club.services.index.get(table.match.id))
            (seat,) = (seat for seat in summary["seats"] if seat["chair"] == HERS)
            assert set(seat["browsers"]) == self.holders(table)
            if table.match.status is not Status.OVER:
                assert all(table.match.id in self.family.matches_of(b) for b in seat["browsers"])


TestRights = Rights.TestCase
TestRights.settings = settings(
    settings.get_profile("seeded"), max_examples=120, stateful_step_count=30
)
