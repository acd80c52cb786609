import pytest

from core import limits
from core.refusal import Why
from tests.core.tables import visitor
from tests.refusals import refused

pytestmark = pytest.mark.anyio


async def test_a_first_key_joins_my_nickname_and_never_someone_elses_on_the_tablet(family):
    biel, carme = await family.by_nickname("tablet", "Biel"), await family.by_nickname("c", "Carme")
    table = await family.table("apalabrados", biel, carme)
    for name in ("Dani", "biel"):
        await family.by_key("tablet", name)
        await family.by_key(f"phone of {name}", name)
    assert family.matches_of("phone of Dani") == set()
    assert family.matches_of("phone of biel") == {table.match.id}


async def test_after_a_change_only_the_new_key_works(family, ana):
    await family.keys.choose(visitor("phone"), ana.id, "a better key", "a key")
    with refused(Why.WRONG_KEY):
        await family.by_key("new", "Ana")
    assert (await family.by_key("new", "Ana", "a better key")).id == ana.id


async def test_a_name_with_a_key_can_be_changed_but_not_to_anothers(family, ana):
    await family.by_key("his", "Íñigo")
    with refused(Why.NAME_TAKEN):
        await family.devices.rename("phone", ana.id, "inigo")
    await family.devices.rename("phone", ana.id, "Anita")
    assert (family.people.named("Ana"), family.people.named("anita").id) == (None, ana.id)


async def test_leaving_takes_no_key_and_neither_does_a_nicknames_removal(family, ana, later):
    biel = await family.by_nickname("his", "Biel")
    await family.by_code(biel, "old")
    await family.by_code(ana, "tablet")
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


async def test_of_two_names_that_differ_in_an_accent_each_finds_its_own_player(family, ana):
    other = await family.by_key("hers", "Ána")
    assert [family.people.named_like(name).id for name in ("ana", "ána")] == [ana.id, other.id]
    await family.devices.rename("hers", other.id, "Carme")
    assert family.people.named_like("Aña").id == ana.id


async def test_a_lost_phone_cannot_put_me_out_and_my_key_puts_it_out(family, ana, words, later):
    later(limits.PROOF_MINUTES + 1)
    await family.by_key("new", "Ana")
    with refused(Why.WRONG_KEY):
        await family.devices.remove(visitor("phone"), ana.id, "new", "a guess")
    with refused(Why.WRONG_KEY):
        await family.keys.choose(visitor("phone"), ana.id, "stolen", "a guess")
    offer = family.offers.make(ana)
    await family.devices.remove(visitor("new"), ana.id, "phone")
    assert (words.match.seats_of("phone"), family.matches_of("phone")) == ([], set())
    assert not offer.is_open


async def test_a_strangers_browser_can_do_nothing_in_my_name(family, ana, words):
    devices, before, his = family.devices, dict(family.stored), visitor("his")
    for attempt in (
        lambda: devices.allow_adding(his, ana.id, "a key"),
        lambda: devices.rename("his", ana.id, "Mine"),
        lambda: devices.remove(his, ana.id, "phone", "a key"),
        lambda: devices.note_read("his", ana.id, "phone"),
        lambda: devices.new_link(his, ana.id, "a key"),
        lambda: devices.join(his, family.people.on("his")[0].id, ana.id, {ana.id: "a key"}),
        lambda: family.keys.choose(his, ana.id, "his key", "a key"),
        lambda: family.people.remember(his, ana, "Ana"),
    ):
        with refused(Why.TOO_LATE):
            await attempt()
    assert family.stored == before


async def test_on_a_shared_tablet_only_my_key_lets_another_device_in_as_me(family, ana):
    await family.by_nickname("phone", "Biel")
    for attempt in (family.devices.allow_adding, family.devices.new_link):
        with refused(Why.WRONG_KEY):
            await attempt(visitor("phone"), ana.id, "a guess")
        assert await attempt(visitor("phone"), ana.id, "a key")


async def test_anyone_may_choose_a_key_unless_their_name_has_one(family, ana):
    biel, other = await family.by_nickname("his", "Biel"), await family.by_nickname("hers", "ANA")
    await family.keys.choose(visitor("his"), biel.id, "his key")
    assert (await family.by_key("new", "biel", "his key")).id == biel.id
    with refused(Why.NAME_HAS_A_KEY):
        await family.keys.choose(visitor("hers"), other.id, "her key")


async def test_a_seat_names_the_nameless_and_renames_nobody(family):
    nameless = await family.by_nickname("tablet", "")
    for name in ("Biel", "Carme"):
        await family.people.remember(visitor("tablet"), nameless, name)
    assert [person.name for person in family.people.on("tablet")] == ["Biel"]
