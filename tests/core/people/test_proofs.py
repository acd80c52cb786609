"""Each way back gives everything, and nothing else gives anything."""

import asyncio

import pytest

from core import limits
from core.basics.person import Way
from core.live import seat_links
from core.refusal import Refusal, Why
from core.store import seat_subject
from tests.core.tables import visitor
from tests.refusals import refused

pytestmark = pytest.mark.anyio


async def by_link(family, person, new):
    secret = await family.devices.new_link(visitor(person.browsers[0]), person.id)
    await family.devices.use_link(visitor(new), secret)


PROOFS = {
    Way.CODE: lambda family, ana, new: family.by_code(ana, new),
    Way.YES: lambda f, ana, new: f.requests.answer("phone", f.ask(ana, new), yes=True),
    Way.KEY: lambda family, ana, new: family.keys.come_back(visitor(new), ana, "a key"),
    Way.LINK: by_link,
    Way.HOST: lambda f, ana, new: f.requests.answer_as_host(f.ask(ana, new), yes=True),
}


@pytest.mark.parametrize("way", PROOFS)
async def test_any_one_gives_every_match_and_my_other_devices_are_told_how(family, ana, words, way):
    await family.by_code(ana, "laptop")
    await PROOFS[way](family, ana, "new")
    assert words.match.seats_of("new") == words.match.seats_of("phone") != []
    family.start()
    ana = family.people.get(ana.id)
    assert (family.matches_of("new"), ana.device("new").is_new) == ({words.match.id}, True)
    assert [(each.browser, each.way) for each in ana.device("laptop").news] == [("new", way)]


async def test_a_thief_cannot_hide_that_he_came(family, ana):
    await family.by_code(ana, "his")
    await family.devices.note_read("his", ana.id, "his")
    await family.devices.remove(visitor("his"), ana.id, "his")
    assert len(family.people.get(ana.id).device("phone").news) == 1
    await family.devices.note_read("phone", ana.id, "his")
    assert family.people.get(ana.id).device("phone").news == ()


async def test_a_code_works_once_however_it_is_typed_and_is_the_same_until_then(family, ana):
    offers = family.offers
    offer = offers.make(ana)
    assert offers.make(ana) is offer
    typed = f" {offer.code[:4].upper()}-{offer.code[4:]} "
    for _ in ("a tap", "and a second"):
        await offers.take(visitor("tablet"), offer)
    assert offers.by_secret("tablet", offer.secret) is offer
    with refused(Why.WRONG_CODE):
        offers.by_code(visitor("third"), typed)
    with refused(Why.LINK_SPENT):
        await offers.take(visitor("third"), offer)
    again = offers.make(ana)
    assert offers.by_code(visitor("third"), f" {again.code[:4].upper()}-{again.code[4:]} ") is again


async def test_a_code_expires_and_guessing_is_slowed_without_stopping_the_link(family, ana, later):
    offer = family.offers.make(ana)
    for _ in range(limits.WRONG_TRIES_AN_ADDRESS.burst):
        with refused(Why.WRONG_CODE):
            family.offers.by_code(visitor("guesser"), "aaaaaaaa")
    with refused(Why.TOO_MANY_TRIES):
        family.offers.by_code(visitor("guesser"), offer.code)
    assert family.offers.by_secret("new", offer.secret) is offer
    later(limits.PROOF_MINUTES)
    with refused(Why.LINK_SPENT):
        family.offers.by_secret("new", offer.secret)


async def test_a_code_outlasts_a_full_disk_and_another_persons_removal(family, ana):
    biel, offer = await family.by_nickname("his", "Biel"), family.offers.make(ana)
    await family.devices.remove(visitor("his"), biel.id, "his")
    family.stored.full = True
    with refused(Why.NOT_SAVED):
        await family.offers.take(visitor("tablet"), offer)
    family.stored.full = False
    await family.offers.take(visitor("tablet"), offer)
    assert family.people.get(ana.id).browsers == ("phone", "tablet")


@pytest.mark.parametrize("way", PROOFS)
async def test_past_the_limit_a_device_adds_no_other_and_the_rest_still_let_me_in(
    family, ana, monkeypatch, way
):
    monkeypatch.setattr(limits, "DEVICES", 2)
    await family.by_code(ana, "laptop")
    if way in (Way.CODE, Way.YES):
        with refused(Why.TOO_MANY_DEVICES):
            await PROOFS[way](family, ana, "new")
    else:
        await PROOFS[way](family, ana, "new")
        assert family.people.get(ana.id).browsers == ("laptop", "new")


async def test_an_opponents_yes_is_no_proof_nor_is_the_askers_own(family, ana, words):
    request = family.ask(ana, "private window")
    assert family.requests.put_to("his") == []
    for browser in ("his", "private window"):
        with refused(Why.TOO_LATE):
            await family.requests.answer(browser, request, yes=True)
    assert words.match.seats_of("private window") == []


async def test_a_request_ends_with_a_no_a_withdrawal_or_a_day(family, ana, later):
    ids = [family.ask(ana, browser) for browser in "abc"]
    assert len({request.digits for request in family.requests.put_to("phone")}) == 3
    await family.requests.answer("phone", ids[0], yes=False)
    family.requests.withdraw("b")
    assert [request.id for request in family.requests.open()] == ids[2:]
    later(60 * limits.REQUEST_HOURS)
    for request in ids:
        with refused(Why.REQUEST_GONE):
            await family.requests.answer_as_host(request, yes=True)
    assert family.people.get(ana.id).browsers == ("phone",)


async def test_a_flood_of_requests_is_slowed_and_does_not_keep_me_from_asking(family, ana):
    for _ in range(limits.REQUESTS.burst):
        family.ask(ana, "his")
        family.requests.withdraw("his")
    with refused(Why.TOO_FAST):
        family.ask(ana, "his")
    assert family.ask(ana, "new")


async def test_my_link_lasts_until_i_replace_it_which_takes_my_key(family, ana, later):
    later(limits.PROOF_MINUTES + 1)
    secret = await family.devices.new_link(visitor("phone"), ana.id)
    assert secret not in str(family.stored)
    later(10**6)
    family.start()
    for browser in ("one", "two"):
        await family.devices.use_link(visitor(browser), secret)
    with refused(Why.WRONG_KEY):
        await family.devices.new_link(visitor("two"), ana.id, "a guess")
    await family.devices.new_link(visitor("two"), ana.id, "a key")
    with refused(Why.LINK_REPLACED):
        await family.devices.use_link(visitor("three"), secret)


async def test_declining_a_link_makes_none_that_anything_could_match(family, ana):
    await family.devices.decline_link("phone", ana.id)
    with refused(Why.LINK_REPLACED):
        family.devices.owner_of_link("")


async def test_the_hosts_link_undoes_all_that_a_thief_did(family, words):
    [biel] = family.people.on("his")
    await family.by_code(biel, "thief's")
    await family.keys.choose(visitor("his"), biel.id, "the thief's key")
    link = await family.devices.new_link(visitor("his"), biel.id)
    offer = family.offers.make(biel)
    await words.do(lambda match: [{"do": "admit", "chair": 1, "browser": "a guest of format 3"}])
    await family.by_the_hosts_link(biel, "new")
    assert (words.match.chair(1).browsers, offer.is_open) == (("new",), False)
    with refused(Why.LINK_REPLACED):
        await family.devices.use_link(visitor("thief's"), link)
    with refused(Why.WRONG_KEY):
        await family.by_key("thief's", "Biel", "the thief's key")


async def test_the_hosts_link_asks_no_key_of_someone_who_has_none(family, words):
    await family.by_the_hosts_link(family.people.on("his")[0], "new", key="")
    assert (words.match.chair(1).browsers, family.people.on("new")[0].nickname) == (("new",), True)


async def test_the_hosts_yes_stands_in_for_a_forgotten_key(family, ana):
    await PROOFS[Way.HOST](family, ana, "new")
    await family.devices.remove(visitor("new"), ana.id, "phone")
    await family.keys.choose(visitor("new"), ana.id, "a new key")
    assert (await family.by_key("laptop", "Ana", "a new key")).browsers == ("new", "laptop")


async def test_the_hosts_link_to_a_seat_works_once_and_outranks_its_owner(club, words):
    secret = await club.services.links.issue(seat_subject(words.match.id, 0))
    tries = (seat_links.redeem(words, visitor(browser), 0, secret) for browser in ("one", "two"))
    first, second = await asyncio.gather(*tries, return_exceptions=True)
    assert (first, type(second), words.match.chair(0).browsers) == (None, Refusal, ("one",))
