"""Two who are one become one."""

import pytest

from core import limits
from core.circles import ledger, members
from core.matches import playing
from core.people.joining import perhaps_also
from core.refusal import Why
from tests.core.tables import visitor
from tests.refusals import refused

pytestmark = pytest.mark.anyio


async def resign(table):
    browser, event = table.match.chairs[0].browsers[0], {"type": "resign", "seat": 0}
    await table.do(playing.move, browser, table.match.turn_number, event)


async def test_their_matches_circles_and_standings_are_one_persons(club, family, ana, words):
    [biel], circles = family.people.on("his"), club.lobby.circles
    anita = await family.by_nickname("chat app", "Anita")
    circle = await circles.found(visitor("his"), "Thursdays", biel)
    for person in (ana, anita):
        await circles.join(circle.id, person, circle.secret)
        await resign(await family.table("apalabrados", person, biel, circle.id))
    begun = await family.table("apalabrados", anita, biel)
    await club.wait(0)
    await family.by_code(ana, "chat app")
    assert family.matches_of("phone") == {words.match.id}
    await family.devices.join(visitor("chat app"), ana.id, anita.id, {})
    family.start()
    assert family.matches_of("phone") == {words.match.id, begun.match.id}
    view = club.lobby.circles.view(circle.id, "chat app")
    assert [account.name for account in view.accounts] == ["Biel", "Ana"]
    assert view.tally(view.me, "apalabrados", view.circle.all_time)["matches"] == 2


async def test_two_who_have_played_each_other_are_two(family, ana, words):
    await family.by_code(ana, "his")
    with refused(Why.TWO_PEOPLE):
        await family.devices.join(visitor("his"), ana.id, family.people.on("his")[0].id, {})


async def test_nobody_is_taken_in_or_given_a_device_without_their_key(family, ana):
    carme = await family.by_key("hers", "Carme", "her key")
    await family.by_code(carme, "phone")
    keys = {ana.id: "a key", carme.id: "her key"}
    for whose in keys:
        with refused(Why.WRONG_KEY):
            await family.devices.join(visitor("phone"), ana.id, carme.id, keys | {whose: "a guess"})
    await family.devices.join(visitor("phone"), ana.id, carme.id, keys)
    [one] = family.people.on("hers")
    assert (one.name, family.people.named("Carme")) == ("Ana", None)


async def test_someone_with_no_key_keeps_the_one_that_they_chose_under_another_name(family):
    biel = await family.by_nickname("old", "Biel")
    other = await family.by_key("new", "Biel 2")
    await family.by_code(biel, "new")
    await family.devices.join(visitor("new"), biel.id, other.id, {other.id: "a key"})
    assert (await family.by_key("laptop", "Biel")).id == biel.id


@pytest.mark.parametrize(
    ("here", "asked"),
    [([], None), (["Biel"], "Biel"), (["Biel", "ANA"], "ANA"), (["Biel", "Carme"], None)],
)
async def test_i_am_asked_about_the_only_other_or_the_one_with_my_name(family, ana, here, asked):
    for name in here:
        await family.by_nickname("new", name)
    other = perhaps_also(family.people, ana, "new")
    assert (other and other.name) == asked


async def test_a_first_key_takes_in_the_nameless_only_if_they_have_played_nobody(family, ana):
    blank, known = await family.by_nickname("a", ""), await family.by_nickname("b", "")
    await family.table("apalabrados", known, ana)
    assert blank.id in (await family.by_key("a", "Biel")).ids
    carme = await family.by_key("b", "Carme")
    assert (known.id in carme.ids, carme.device("b").is_new) == (False, True)


async def test_a_person_takes_in_only_so_many_others(family, ana, monkeypatch):
    one, other = [await family.by_nickname(browser, "Anita") for browser in ("a", "b")]
    for browser in "ab":
        await family.by_code(ana, browser)
    monkeypatch.setattr(limits, "LIST_LENGTH", 1)
    await family.devices.join(visitor("a"), ana.id, one.id, {})
    with refused(Why.TOO_MANY_PEOPLE):
        await family.devices.join(visitor("b"), ana.id, other.id, {})


async def test_a_founder_joins_two_rows_and_can_part_them_and_no_device_gains_a_match(
    club, family, ana
):
    circles = club.lobby.circles
    circle = await circles.found(visitor("phone"), "Thursdays", ana)
    for browser, name in (("old", "Fermín"), ("new", "Fermín 2")):
        await circles.join(circle.id, person := await family.by_key(browser, name), circle.secret)
        await resign(await family.table("apalabrados", person, ana, circle.id))
        await circles.do(
            circle.id, browser, ledger.pay, len(circles.get(circle.id).rows) - 1, 0, 50, 99
        )
    await club.wait(0)

    def rows():
        return [(each.name, each.balance) for each in circles.view(circle.id, "phone").accounts]

    apart = rows()
    for browser, numbers, why in (
        ("new", (1, 2), Why.NOT_THE_FOUNDER),
        ("phone", (1, 0), Why.TWO_PEOPLE),
    ):
        with refused(why):
            await circles.do(circle.id, browser, members.merge, *numbers)
    await circles.do(circle.id, "phone", members.merge, 1, 2)
    assert rows() == [("Ana", -100), ("Fermín 2", 100)]
    assert len(family.people.finished_of("new", 9)) == 1
    await circles.do(circle.id, "phone", members.unmerge, *circles.get(circle.id).merged)
    assert rows() == apart
