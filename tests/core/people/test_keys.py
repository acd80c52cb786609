import asyncio
from contextlib import closing
from types import SimpleNamespace

import pytest

from core import limits
from core.basics import throttle
from core.people.keys import Keys
from core.people.visitor import Visitor
from core.refusal import Refusal, Why
from core.store import key_subject
from storage.folder import DataFolder
from tests.core.people.family import give_key
from tests.core.tables import QUICK

pytestmark = pytest.mark.anyio

HOME, PHONE, STRANGER = (Visitor(place, place) for place in ("home", "phone", "stranger"))


@pytest.fixture
def clock(monkeypatch):
    clock = SimpleNamespace(now=1000, monotonic=lambda: clock.now)
    monkeypatch.setattr(throttle, "time", clock)
    return clock


@pytest.fixture
def data(tmp_path):
    with closing(DataFolder(tmp_path)) as folder:
        yield folder


@pytest.fixture
async def keys(data, clock):
    keys = Keys(data.services().people, data.links, QUICK)
    await give_key(keys, HOME, "Begoña", "contraseña")
    return keys


async def answer(keys, visitor, key, name="Begoña"):
    try:
        return (await give_key(keys, visitor, name, key)).name
    except Refusal as refusal:
        return refusal.code


async def test_a_name_and_key_typed_on_another_keyboard_are_the_same_player(keys):
    assert await answer(keys, PHONE, "contrasen\u0303a", " begon\u0303a ") == "Begoña"
    assert keys.people.on("phone") == keys.people.on("home")


async def test_a_wrong_key_gets_nothing(keys):
    assert await answer(keys, STRANGER, "Contraseña") is Why.WRONG_KEY
    assert keys.people.on("stranger") == []


async def test_a_key_is_stored_only_as_a_salted_hash_and_outlives_a_restart(keys, data):
    await give_key(keys, HOME, "Ana", "contraseña")
    assert len({player.key_hash for player in data.people.all()}) == 2
    assert "contrase" not in (data.path / "people.json").read_text()
    assert (
        await answer(Keys(data.services().people, data.links, QUICK), PHONE, "contraseña")
        == "Begoña"
    )


async def test_of_two_who_choose_one_name_at_once_only_the_first_has_it(keys):
    tries = answer(keys, PHONE, "one key", "Ana"), answer(keys, STRANGER, "another", "ANA")
    assert await asyncio.gather(*tries) == ["Ana", Why.WRONG_KEY]


async def test_an_address_gets_only_so_many_wrong_keys_even_all_at_once(keys, clock):
    burst, every = limits.WRONG_TRIES
    answers = await asyncio.gather(*(answer(keys, STRANGER, "guess") for _ in range(50)))
    assert answers.count(Why.WRONG_KEY) == burst
    assert await answer(keys, STRANGER, "contraseña") is Why.TOO_MANY_TRIES
    clock.now += every
    assert await answer(keys, STRANGER, "contraseña") == "Begoña"


async def test_a_name_under_attack_gives_each_address_one_try_so_its_owner_gets_in(keys):
    for number in range(limits.WRONG_TRIES.burst):
        await answer(keys, Visitor("stranger", str(number)), "guess")
    again = [await answer(keys, STRANGER, "guess") for _ in range(2)]
    assert again == [Why.WRONG_KEY, Why.TOO_MANY_TRIES]
    assert await answer(keys, PHONE, "contraseña") == "Begoña"
    assert [player.name for player in keys.people.on("home")] == ["Begoña"]


async def test_right_keys_are_never_slowed_down(keys):
    assert {await answer(keys, PHONE, "contraseña") for _ in range(30)} == {"Begoña"}


async def test_an_address_can_take_only_so_many_names(data, clock, monkeypatch):
    monkeypatch.setattr(limits, "NEW_THINGS", limits.Rate(burst=2, every=60))
    keys = Keys(data.services().people, data.links, QUICK)
    answers = [await answer(keys, STRANGER, "a key", name) for name in "ABC"]
    assert answers == ["A", "B", Why.TOO_FAST]


async def test_the_oldest_browser_is_forgotten_when_there_are_too_many(keys):
    for number in range(limits.DEVICES):
        await answer(keys, Visitor(str(number), "home"), "contraseña")
    assert (len(keys.people.on("home")), len(keys.people.on("0"))) == (0, 1)


async def test_a_reset_link_works_once_and_shuts_out_the_old_key_and_browsers(keys, data):
    player = keys.people.named("Begoña").id
    secret = await data.links.issue(key_subject(player))
    await keys.start_afresh(PHONE, player, secret, "a new key")
    with pytest.raises(Refusal, match="link spent"):
        await keys.start_afresh(STRANGER, player, secret, "a stolen key")
    assert keys.people.on("home") == []
    answers = [await answer(keys, PHONE, key) for key in ("contraseña", "a new key")]
    assert answers == [Why.WRONG_KEY, "Begoña"]


async def household(keys, size):
    names = [f"Cousin {number}" for number in range(size)]
    for name in names:
        await give_key(keys, HOME, name, "a key")
    return names


async def test_eight_right_keys_at_once_from_one_address_all_pass(keys):
    names = await household(keys, 8)
    tries = (answer(keys, Visitor(name, "the bar"), "a key", name) for name in names)
    assert await asyncio.gather(*tries) == names


async def test_one_right_key_in_many_tabs_at_once_always_passes(keys):
    tries = (answer(keys, PHONE, "contraseña") for _ in range(30))
    assert set(await asyncio.gather(*tries)) == {"Begoña"}


async def test_one_persons_wrong_keys_refuse_nobody_else_at_that_address(keys):
    (cousin,) = await household(keys, 1)
    answers = [await answer(keys, HOME, "a slip") for _ in range(100)]
    assert answers[-1] is Why.TOO_MANY_TRIES
    assert await answer(keys, HOME, "a key", cousin) == cousin


async def test_an_address_cannot_sweep_the_names_even_all_at_once(keys, clock):
    burst, every = limits.WRONG_TRIES_AN_ADDRESS
    names = await household(keys, 20)
    for allowed in (burst, 1):
        tries = (answer(keys, STRANGER, "guess", name) for name in names * 4)
        assert (await asyncio.gather(*tries)).count(Why.WRONG_KEY) == allowed
        clock.now += every


async def test_guesses_at_once_from_many_addresses_do_not_get_past_a_names_limit(keys):
    places = [Visitor("stranger", str(number)) for number in range(4)]
    for place in places:
        await answer(keys, place, "guess")
    answers = await asyncio.gather(*(answer(keys, place, "guess") for place in places))
    assert answers.count(Why.WRONG_KEY) == limits.WRONG_TRIES.burst - len(places)


async def test_only_so_many_keys_wait_to_be_hashed(keys, monkeypatch):
    monkeypatch.setattr(limits, "CONNECTIONS_AN_ADDRESS", 2)
    visitors = HOME, HOME, HOME, PHONE, STRANGER
    answers = await asyncio.gather(*(answer(keys, each, "contraseña") for each in visitors))
    assert answers == ["Begoña", "Begoña", Why.TOO_FAST, "Begoña", "Begoña"]
    assert await answer(keys, HOME, "contraseña") == "Begoña"


async def test_a_crowd_at_one_address_does_not_hold_up_another(keys):
    crowd = [asyncio.create_task(answer(keys, HOME, "contraseña")) for _ in range(20)]
    await asyncio.create_task(answer(keys, PHONE, "contraseña"))
    assert sum(task.done() for task in crowd) == 1
    await asyncio.gather(*crowd)


async def test_a_key_that_is_reset_after_it_was_checked_lets_nobody_in(keys, data):
    async with keys.introduce(STRANGER, "Begoña", "contraseña") as (player, remember):
        secret = await data.links.issue(key_subject(player.id))
        await keys.start_afresh(PHONE, player.id, secret, "a new key")
        with pytest.raises(Refusal, match="wrong key"):
            await remember()
    assert keys.people.on("stranger") == []
