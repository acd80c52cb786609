import time

import pytest

from core import limits
from core.games import GAMES
from core.live import seat_links
from core.matches import admission
from core.matches.match import Terms
from core.matches.seating import Applicant
from core.people.recognition import people_at
from core.refusal import Refusal, Why
from core.store import host_subject, key_subject
from tests.core.people.family import lend
from tests.core.tables import visitor
from tests.refusals import refused

pytestmark = pytest.mark.anyio


@pytest.fixture
def later(monkeypatch):
    now = time.monotonic
    return lambda minutes: monkeypatch.setattr(time, "monotonic", lambda: now() + 60 * minutes)


async def test_a_code_works_once_however_it_is_typed_and_is_the_same_until_then(family, ana, words):
    offer = await family.devices.offer("phone", ana.id)
    assert await family.devices.offer("phone", ana.id) == offer
    typed = f" {offer.code[:4].upper()}-{offer.code[4:]} "
    await family.devices.take(visitor("tablet"), family.devices.by_code(visitor("tablet"), typed))
    assert words.match.seats_of("tablet") == words.match.seats_of("phone") != []
    with refused(Why.LINK_SPENT):
        await family.devices.take(visitor("third"), offer)


async def test_a_code_expires_and_guessing_is_slowed_without_stopping_the_link(family, ana, later):
    offer = await family.devices.offer("phone", ana.id)
    for _ in range(limits.WRONG_TRIES_AN_ADDRESS.burst):
        with refused(Why.WRONG_CODE):
            family.devices.by_code(visitor("guesser"), "aaaaaaaa")
    with refused(Why.TOO_MANY_TRIES):
        family.devices.by_code(visitor("guesser"), offer.code)
    assert family.devices.by_secret(offer.secret) == offer
    later(limits.PROOF_MINUTES)
    with refused(Why.LINK_SPENT):
        family.devices.by_secret(offer.secret)


async def test_matches_begun_in_a_chat_app_come_along_only_if_i_say_that_is_me(family, ana, words):
    carme = await family.by_nickname("hers", "Carme")
    for browser, along in (("her tablet", False), ("chat app", True)):
        there = await family.by_nickname(browser, "Anita")
        begun = await family.table("apalabrados", there, carme)
        await family.link(ana, "phone", browser, along=there.id if along else "")
        family.start()
        assert {words.match.id, begun.match.id} <= family.matches_of(browser)
        assert (begun.match.id in family.matches_of("phone")) is along


async def test_a_first_key_joins_my_nickname_and_never_someone_elses_on_the_tablet(family):
    biel, carme = await family.by_nickname("tablet", "Biel"), await family.by_nickname("c", "Carme")
    table = await family.table("apalabrados", biel, carme)
    for name in ("Dani", "biel"):
        await family.by_key("tablet", name)
        await family.by_key(f"phone of {name}", name)
    assert family.matches_of("phone of Dani") == set()
    assert family.matches_of("phone of biel") == {table.match.id}


async def test_coming_back_never_makes_a_player_and_forgives_missing_accents(family):
    maria = await family.by_key("phone", "María Luisa")
    with refused(Why.NO_SUCH_PLAYER):
        await family.players.come_back(visitor("new"), "Maria Lusia", "a key")
    assert (await family.players.come_back(visitor("new"), "maria luisa", "a key")).id == maria.id
    assert list(family.stored) == [maria.id]


async def test_a_lost_phone_cannot_put_me_out_and_my_key_puts_it_out(family, ana, words, later):
    later(limits.PROOF_MINUTES + 1)
    await family.by_key("new", "Ana")
    with refused(Why.WRONG_KEY):
        await family.devices.remove(visitor("phone"), ana.id, "new", "a guess")
    with refused(Why.WRONG_KEY):
        await family.players.change_key(visitor("phone"), ana, "a guess", "stolen")
    offer, link = (
        await family.devices.offer("phone", ana.id),
        await seat_links.issue(words, "phone", 0),
    )
    await family.devices.remove(visitor("new"), ana.id, "phone")
    assert (words.match.seats_of("phone"), family.matches_of("phone")) == ([], set())
    assert not family.devices.is_open(offer)
    assert not await seat_links.is_valid(words, 0, link)


async def test_after_a_change_only_the_new_key_works(family, ana):
    await family.players.change_key(visitor("phone"), ana, "a key", "a better key")
    with refused(Why.WRONG_KEY):
        await family.by_key("new", "Ana")
    assert (await family.by_key("new", "Ana", "a better key")).id == ana.id


async def test_a_name_with_a_key_can_be_changed_but_not_to_anothers(family, ana):
    await family.by_key("his", "Íñigo")
    with refused(Why.NAME_TAKEN):
        await family.devices.rename("phone", ana.id, "inigo")
    await family.devices.rename("phone", ana.id, "Anita")
    assert (family.people.named("Ana"), family.people.named("anita").id) == (None, ana.id)


async def test_a_link_adds_only_so_many_devices(family, ana, monkeypatch):
    monkeypatch.setattr(limits, "DEVICES", 1)
    with refused(Why.TOO_MANY_DEVICES):
        await family.link(ana, "phone", "tablet")


async def test_a_guest_has_one_seat_and_once_put_out_gets_only_what_is_given_anew(
    family, ana, words
):
    other = await family.table("apalabrados", ana, await family.by_nickname("hers", "Carme"))
    await lend(words, "phone", "guest")
    assert family.matches_of("guest") == {words.match.id}
    await family.devices.turn_out("phone", ana.id, words.match.chair(0).logged[1])
    await lend(other, "phone", "guest")
    assert family.matches_of("guest") == {other.match.id}


async def test_the_hosts_link_to_a_seat_outranks_the_owners_phone_and_a_false_claim(club, words):
    await lend(words, "phone", "stranger")
    secret = await club.services.links.issue(host_subject(words.match.id, 0))
    await seat_links.issue(words, "stranger", 0)
    await seat_links.redeem(words, "new", 0, secret)
    assert words.match.chair(0).browsers == ("new",)


async def test_format_1_keeps_each_browsers_seats_until_its_person_puts_it_out(club, family):
    """Its logs name browsers, and on a shared tablet the same one in two players' seats."""
    ana, biel = await family.by_key("ana", "ana"), await family.by_key("ana", "biel")
    words = await club.lobby.open(
        visitor("ana"), GAMES["apalabrados"], Terms(2, {}), Applicant("ana", "Ana")
    )
    bolas = await family.table("bolas", ana, biel)
    for chair in (0, 1):
        await bolas.do(admission.admit, chair, "ana")
    await family.by_key("new", "ana")
    assert family.matches_of("new") == {words.match.id, bolas.match.id}
    assert [bolas.match.chairs[seat].name for seat in bolas.match.seats_of("new")] == ["ana"]
    secret = await club.services.links.issue(key_subject(ana.id))
    await family.players.reset_key("new", ana.id, secret, "a new key")
    assert [bolas.match.chairs[seat].name for seat in bolas.match.seats_of("ana")] == ["biel"]
    assert family.matches_of("ana") == {bolas.match.id}
    assert [person.name for person in people_at(family.people, "ana")] == ["biel"]


async def test_a_strangers_browser_can_do_nothing_in_my_name(family, ana, words):
    devices, before = family.devices, dict(family.stored)
    for attempt in (
        lambda: devices.offer("his", ana.id),
        lambda: devices.rename("his", ana.id, "Mine"),
        lambda: devices.remove(visitor("his"), ana.id, "phone", "a key"),
        lambda: devices.announce("his", ana.id, "phone"),
        lambda: devices.turn_out("his", ana.id, "phone"),
    ):
        with refused(Why.NOT_ALLOWED):
            await attempt()
    assert family.stored == before


async def test_an_offer_answers_only_to_its_own_words_and_in_its_time(family, ana, later):
    devices = family.devices
    offer = await devices.offer("phone", ana.id)
    with refused(Why.LINK_SPENT):
        devices.by_secret("another secret")
    await devices.rename("phone", ana.id, "Anita")
    later(limits.PROOF_MINUTES - 1)
    assert devices.by_code(visitor("tablet"), offer.code) == offer
    later(limits.PROOF_MINUTES)
    with refused(Why.WRONG_CODE):
        devices.by_code(visitor("tablet"), offer.code)
    fresh = await devices.offer("phone", ana.id)
    assert (devices.is_open(fresh), fresh.secret == offer.secret) == (True, False)


async def test_an_offer_outlasts_a_full_disk_and_another_persons_removal(family, ana, monkeypatch):
    async def full(person):
        raise Refusal(Why.NOT_SAVED)

    biel = await family.by_nickname("his", "Biel")
    offer = await family.devices.offer("phone", ana.id)
    await family.devices.remove(visitor("his"), biel.id, "his")
    with monkeypatch.context() as disk, refused(Why.NOT_SAVED):
        disk.setattr(family.stored, "save", full)
        await family.devices.take(visitor("tablet"), offer)
    assert family.people.on("tablet") == []
    await family.devices.take(visitor("tablet"), offer)
    assert family.people.get(ana.id).browsers == ("phone", "tablet")


async def test_only_a_lone_nickname_at_the_new_device_can_come_along(family, ana):
    devices = family.devices
    offer = await devices.offer("phone", ana.id)
    hers, his = await family.by_nickname("a", "ANA"), await family.by_nickname("b", "Biel")
    for name in ("Carme", "Dani"):
        await family.by_nickname("shared", name)
    eva = await family.by_key("keyed", "Eva")
    here = [devices.already_here(browser, offer) for browser in ("a", "shared", "keyed", "phone")]
    assert here == [hers, None, None, None]
    assert [devices.is_plainly_the_same(other, offer) for other in (hers, his)] == [True, False]
    await devices.take(visitor("keyed"), offer, along=eva.id)
    assert [person.name for person in family.people.on("keyed")] == ["Eva", "Ana"]


async def test_a_new_device_is_news_until_another_of_mine_says_that_it_is_mine(family, ana):
    def announced():
        return family.people.get(ana.id).device("new").announced

    await family.by_key("new", "Ana")
    await family.remember(ana, "new")
    for browser, device in (("new", "new"), ("phone", "never seen")):
        with refused(Why.TOO_LATE):
            await family.devices.announce(browser, ana.id, device)
    assert not announced()
    await family.devices.announce("phone", ana.id, "new")
    assert announced()


async def test_a_device_keeps_the_description_that_it_came_with(family, ana):
    for agent in ("Firefox", "Safari"):
        await family.remember(ana, "phone", agent)
    assert family.people.get(ana.id).device("phone").agent == "Firefox"


async def test_leaving_takes_no_key_and_neither_does_a_nicknames_removal(family, ana, later):
    biel = await family.by_nickname("his", "Biel")
    await family.link(biel, "his", "old")
    await family.link(ana, "phone", "tablet")
    later(limits.PROOF_MINUTES + 1)
    await family.devices.remove(visitor("his"), biel.id, "old")
    await family.devices.remove(visitor("tablet"), ana.id, "tablet")
    assert [family.people.get(p.id).browsers for p in (ana, biel)] == [("phone",), ("his",)]
    with refused(Why.TOO_LATE):
        await family.devices.remove(visitor("phone"), ana.id, "tablet", "a key")


async def test_a_name_with_a_key_is_never_empty_and_a_nickname_may_be_anyones(family, ana):
    with refused(Why.NAME_MISSING):
        await family.devices.rename("phone", ana.id, " ")
    await family.devices.rename("phone", ana.id, "Anna")
    assert family.people.named_like("Ána") is None
    await family.devices.rename("phone", ana.id, "Ánna")
    biel = await family.by_nickname("his", "Biel")
    await family.devices.rename("his", biel.id, "Ánna")
    assert (family.people.named("Ánna").id, family.people.get(biel.id).name) == (ana.id, "Ánna")


async def test_a_browser_holds_only_so_many_people(family, ana, monkeypatch):
    monkeypatch.setattr(limits, "LIST_LENGTH", 2)
    await family.by_nickname("phone", "Biel")
    with refused(Why.TOO_MANY_PEOPLE):
        await family.by_nickname("phone", "Carme")
    await family.devices.rename("phone", ana.id, "Anita")
    assert [person.name for person in family.people.on("phone")] == ["Anita", "Biel"]


async def test_a_person_takes_in_only_so_many_others(family, ana, monkeypatch):
    monkeypatch.setattr(limits, "LIST_LENGTH", 1)
    one, other = [await family.by_nickname(browser, "Anita") for browser in ("a", "b")]
    await family.link(ana, "phone", "a", along=one.id)
    with refused(Why.TOO_MANY_PEOPLE):
        await family.link(ana, "phone", "b", along=other.id)


async def test_of_two_names_that_differ_in_an_accent_each_finds_its_own_player(family, ana):
    other = await family.by_key("hers", "Ána")
    assert [family.people.named_like(name).id for name in ("ana", "ána")] == [ana.id, other.id]
    await family.devices.rename("hers", other.id, "Carme")
    assert family.people.named_like("Aña").id == ana.id


async def test_a_format_1_player_on_a_tablet_stays_apart_from_whoever_adds_it(club, family, ana):
    await club.lobby.open(visitor("old"), GAMES["apalabrados"], Terms(2, {}), Applicant("old", ""))
    await family.link(ana, "phone", "old")
    here = [(person.name, person.nickname) for person in people_at(family.people, "old")]
    assert here == [("", True), ("Ana", False)]
    assert (len(family.matches_of("old")), family.matches_of("phone")) == (1, set())
