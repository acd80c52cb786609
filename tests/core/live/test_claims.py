import asyncio

import pytest

from core import limits
from core.game import Level
from core.live import seat_links
from core.live.claims import is_claimed
from core.matches import seating
from core.refusal import Refusal, Why
from tests.core.tables import Screen, sit
from tests.refusals import refused

pytestmark = pytest.mark.anyio
ANAS = 0


async def claimed(club, *present):
    table = await club.full_table("apalabrados")
    screens = [Screen(table, browser) for browser in ("new", *present)]
    table.claims.make("new", ANAS)
    return table, table.claims.of("new").id, screens[0]


def holders(table):
    return table.match.chair(ANAS).browsers


async def test_the_opponent_approves_a_claim_to_an_absent_seat_and_the_owner_is_told(club):
    table, claim, _ = await claimed(club, "biel")
    for browser in ("new", "a spectator"):
        with refused(Why.TOO_LATE):
            await table.claims.answer(browser, claim, approve=True)
    await table.claims.answer("biel", claim, approve=True)
    (guest,) = club.services.people.on("new")
    assert (holders(table), table.match.chair(ANAS).newcomers) == (("ana", "new"), {guest.id})


async def test_a_connected_seat_is_claimed_only_with_its_owners_approval(club):
    table, claim, _ = await claimed(club, "ana", "biel")
    with refused(Why.TOO_LATE):
        await table.claims.answer("biel", claim, approve=True)
    await table.claims.answer("ana", claim, approve=True)
    assert (holders(table), table.match.chair(ANAS).newcomers) == (("ana", "new"), set())


async def test_a_refused_claim_gives_nothing(club):
    table, claim, _ = await claimed(club, "biel")
    await table.claims.answer("biel", claim, approve=False)
    assert (holders(table), table.claims.of("new")) == (("ana",), None)


async def test_a_claim_waits_with_its_page_closed_until_it_is_withdrawn(club):
    table, claim, claimant = await claimed(club, "biel")
    claimant.set_connected(False)
    table = await club.restart(table)
    assert [waiting.id for waiting in table.claims.to_judge("biel")] == [claim]
    table.claims.withdraw("new")
    assert table.claims.to_judge("biel") == []


async def test_a_claim_to_a_seat_that_was_freed_no_longer_waits_in_the_lobby(club):
    table = await club.open("apalabrados")
    await table.do(lambda match: [seating.terms_entry(match.terms)])  # so that it does not start
    await sit(table, "biel")
    table.claims.make("new", 1)
    assert is_claimed(club.services, club.services.index.get(table.match.id))
    await table.do(seating.stand, "ana", 1)
    assert not is_claimed(club.services, club.services.index.get(table.match.id))


async def test_a_claim_that_is_refused_again_and_again_is_slowed_and_no_other_with_it(club):
    table = await club.full_table("apalabrados")
    for _ in range(limits.WRONG_TRIES.burst):
        table.claims.make("stranger", ANAS)
        await table.claims.answer("biel", table.claims.of("stranger").id, approve=False)
    with refused(Why.TOO_MANY_CLAIMS):
        table.claims.make("stranger", ANAS)
    table.claims.make("new", ANAS)
    assert len(table.claims.of("new").code) == 4


async def test_a_claim_against_the_computer_is_refused_with_what_to_do(club):
    table = await club.open("apalabrados", computer=Level.EASY)
    with refused(Why.NOBODY_TO_ASK):
        table.claims.make("new", ANAS)


async def test_a_link_ends_with_its_chair_or_its_match(club):
    table = await club.open("bolas", 3)
    for _ in range(50):
        await sit(table, "biel")
        chair = table.match.chairs[-1].id
        await seat_links.issue(table, "biel", chair)
        await table.do(seating.stand, "biel", chair)
    await seat_links.issue(table, "ana", ANAS)
    await club.wait(0.4)
    assert len(club.services.links) == 1
    await table.do(seating.cancel, "ana")
    await club.wait(0)
    assert club.services.links == {}


async def test_nobody_claims_a_seat_that_has_a_key_or_their_opponents(club):
    keyed, keyless = await club.full_table("bolas"), await club.full_table("apalabrados")
    with refused(Why.NOT_ALLOWED):
        keyed.claims.make("new", ANAS)
    with refused(Why.ALREADY_SEATED):
        keyless.claims.make("biel", ANAS)


async def test_a_private_link_is_made_by_the_seats_holder_and_works_once(club):
    table = await club.full_table("apalabrados")
    with refused(Why.NOT_ALLOWED):
        await seat_links.issue(table, "biel", ANAS)
    secret = await seat_links.issue(table, "ana", ANAS)
    tries = (seat_links.redeem(table, browser, ANAS, secret) for browser in ("one", "two"))
    first, second = await asyncio.gather(*tries, return_exceptions=True)
    assert (first, type(second), holders(table)) == (None, Refusal, ("ana", "one"))
