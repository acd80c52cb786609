"""Who is in a circle, who may see it, and what its founder can do."""

import asyncio
from dataclasses import replace

import pytest

from core import limits
from core.basics.person import Person
from core.circles import ledger, members
from core.game import Level
from core.games import GAMES
from core.matches import seating
from core.matches.match import Status, Terms
from core.refusal import Why
from tests.core.circles.evenings import balances, lay, number_of, play, view, winnings_at
from tests.core.tables import finish_the_hand, guest, visitor
from tests.refusals import refused

pytestmark = pytest.mark.anyio


def names(club, circle, browser="ana"):
    return [member.name for member in view(club, circle, browser).members]


async def join(club, circle, name, secret=None):
    secret = club.lobby.circles.get(circle).secret if secret is None else secret
    await club.lobby.circles.join(circle, club.services.people.get(name), secret)


async def test_only_its_link_joins_a_circle_and_joining_twice_is_joining_once(club, circle):
    for secret in ("", "another secret", "\ud800"):
        with refused(Why.NO_SUCH_CIRCLE):
            await join(club, circle, "dani", secret)
    with refused(Why.NOT_A_MEMBER):
        view(club, circle, "dani")
    await asyncio.gather(join(club, circle, "dani"), join(club, circle, "dani"))
    assert names(club, circle, "dani") == ["ana", "biel", "carme", "dani"]
    assert len(club.lobby.circles.get(circle).members) == 4


@pytest.mark.parametrize(
    "action",
    [
        (members.rename, "Mine"),
        (members.replace_link,),
        (members.remove, 2),
        (members.hand_over, 1),
    ],
)
async def test_what_is_the_founders_is_refused_to_members_and_to_strangers(club, circle, action):
    for browser, why in (("biel", Why.NOT_THE_FOUNDER), ("dani", Why.NOT_A_MEMBER)):
        with refused(why):
            await club.lobby.circles.do(circle, browser, *action)
    before = club.lobby.circles.get(circle)
    await club.lobby.circles.do(circle, "ana", *action)
    assert replace(club.lobby.circles.get(circle), lines=before.lines) != before


async def test_a_removed_member_cannot_come_back_by_the_link_and_keeps_their_row(club, circle):
    won, link = await play(club, circle, "ana", "biel"), club.lobby.circles.get(circle).secret
    await club.lobby.circles.do(circle, "ana", members.remove, number_of(club, circle, "biel"))
    with refused(Why.NO_SUCH_CIRCLE):
        await join(club, circle, "biel", link)
    with refused(Why.NOT_A_MEMBER):
        await lay(club, circle, "biel", "dani")
    assert (names(club, circle), balances(club, circle)) == (["ana", "carme"], won)
    assert club.lobby.circles.of("biel") == []


async def test_a_circle_falls_to_its_oldest_member_when_its_founder_goes(club, circle):
    await club.lobby.circles.do(circle, "ana", members.leave, 0)
    await join(club, circle, "ana")
    assert view(club, circle).founder.name == "biel"
    await club.services.people.save(Person("biel", "", None, nickname=True))  # the host's deletion
    assert (view(club, circle).founder.name, names(club, circle)) == ("carme", ["carme", "ana"])


async def test_nobody_leaves_for_another_and_only_the_last_to_leave_opens_it_again(club, circle):
    with refused(Why.NOT_A_MEMBER):
        await club.lobby.circles.do(circle, "biel", members.leave, 0)
    for number, name in enumerate(("ana", "biel", "carme")):
        await club.lobby.circles.do(circle, name, members.leave, number)
    with refused(Why.NO_SUCH_CIRCLE):
        await join(club, circle, "dani")
    assert club.lobby.circles.inviting("carme") == []
    await join(club, circle, "carme", "")
    assert view(club, circle, "carme").i_am_founder


async def test_a_member_is_one_on_every_device_and_on_none_that_is_put_out(club, circle):
    await club.services.people.change("biel", lambda biel: replace(biel, browsers=("new phone",)))
    assert view(club, circle, "new phone").me.name == "biel"
    assert [each.id for each in club.lobby.circles.of("new phone")] == [circle]


async def test_someone_who_turns_out_to_be_a_member_has_one_account(club, circle):
    won, people = await play(club, circle, "ana", "dani"), club.services.people
    await people.save(people.get("biel").taking_in(people.get("dani")))
    accounts = {account.name: account.balance for account in view(club, circle).accounts}
    assert accounts == {"ana": won["ana"], "biel": won["dani"], "carme": 0}


async def test_a_nickname_cannot_join_as_a_members_name(club, circle):
    await club.services.people.save(Person("x", "BIEL", None, ("x",), nickname=True))
    with refused(Why.NAME_IN_CIRCLE):
        await join(club, circle, "x")


async def test_a_full_circle_takes_no_newcomer(club, circle, monkeypatch):
    monkeypatch.setattr(limits, "LIST_LENGTH", 3)
    with refused(Why.CIRCLE_FULL):
        await join(club, circle, "dani")


async def test_founding_needs_a_name_and_room(club, circle, monkeypatch):
    circles, dani = club.lobby.circles, club.services.people.get("dani")
    with refused(Why.CIRCLE_NAME_MISSING):
        await circles.found(visitor("dani"), " \u200b ", dani)
    monkeypatch.setattr(limits, "IN_ALL", 1)
    with refused(Why.SERVER_FULL):
        await circles.found(visitor("dani"), "Another", dani)


async def test_an_evening_makes_one_circle_and_counts_whole_before_its_players_have_joined(
    club, circle
):
    first = await club.full_table("bolas", 3, hands=1)
    await finish_the_hand(first)
    circles, people, evening = (
        club.lobby.circles,
        club.services.people,
        club.lobby.evening(first.match.id),
    )
    made, same = await asyncio.gather(
        *(circles.found(visitor(n), n, people.get(n), evening=evening) for n in ("biel", "ana"))
    )
    assert (made.id, names(club, made.id), balances(club, made.id)) == (
        same.id,
        ["biel", "ana"],
        {k: v for k, v in winnings_at(first).items() if v},
    )
    assert [each.id for each in circles.inviting("carme")] == [made.id]
    with refused(Why.NO_SUCH_CIRCLE):
        await join(club, made.id, "dani", "")
    await join(club, made.id, "carme", "")
    assert balances(club, made.id) == {k: v for k, v in winnings_at(first).items() if v}
    assert (await club.lobby.rematch(visitor("ana"), first)).match.circle == made.id


async def test_a_removed_member_has_no_invitation_left_under_an_earlier_id(club, circle):
    first = await club.full_table("bolas", 3, hands=1)
    await finish_the_hand(first)
    circles, people = club.lobby.circles, club.services.people
    evening = club.lobby.evening(first.match.id)
    made = (await circles.found(visitor("ana"), "Fridays", people.get("ana"), evening=evening)).id
    await people.save(people.get("dani").taking_in(people.get("biel")))
    await join(club, made, "dani", "")
    await circles.do(made, "ana", members.remove, number_of(club, made, "dani"))
    with refused(Why.NO_SUCH_CIRCLE):
        await join(club, made, "dani", "")


async def test_a_full_log_grows_only_by_members_going(club, circle, monkeypatch):
    circles = club.lobby.circles
    monkeypatch.setattr(limits, "LEDGER_LINES", circles.get(circle).lines)
    for action in ((members.rename, "Mine"), (members.replace_link,), (members.hand_over, 1)):
        with refused(Why.LEDGER_FULL):
            await circles.do(circle, "ana", *action)
    with refused(Why.LEDGER_FULL):
        await join(club, circle, "dani")
    await circles.do(circle, "ana", members.remove, 1)
    await circles.do(circle, "carme", members.leave, 2)
    assert names(club, circle) == ["ana"]


async def test_ticked_members_are_invited_and_one_with_no_key_is_left_a_seat(club, circle):
    await club.services.people.save(Person("fe", "Fe", None, ("fe",), nickname=True))
    await join(club, circle, "fe")
    terms = Terms(3, {})
    table = await club.lobby.open(
        visitor("ana"),
        GAMES["bolas"],
        terms,
        guest("ana"),
        invited=["0", "2", "3", "99"],
        circle=circle,
    )
    seated = [(chair.name, chair.agreed) for chair in table.match.chairs]
    assert (seated, table.match.free_seats) == ([("ana", True), ("carme", False)], 1)


async def test_a_rematch_stops_counting_once_no_member_is_at_the_table(club, circle):
    table = await lay(club, circle, "biel", "dani")
    await finish_the_hand(table)
    await club.lobby.circles.do(circle, "ana", members.remove, 1)
    assert (await club.lobby.rematch(visitor("biel"), table)).match.circle is None


async def test_a_table_that_is_called_off_gives_another_in_the_circle(club, circle):
    new = await club.lobby.call_off(visitor("ana"), await lay(club, circle, "ana", "dani"))
    await club.wait(0)
    assert list(club.lobby.circles.get(circle).expected) == [new.match.id]
    await new.do(seating.fill_with_computers, "ana", Level.EASY, new.match.terms)
    assert new.match.status is Status.PLAYING


async def test_a_circle_is_handed_to_a_member_and_stays_theirs_when_others_leave(club, circle):
    circles = club.lobby.circles
    await play(club, circle, "ana", "dani")
    outsider = number_of(club, circle, "dani")
    for decide, number in ((members.hand_over, outsider), (members.remove, outsider)):
        with refused(Why.LEDGER_MOVED_ON):
            await circles.do(circle, "ana", decide, number)
    with refused(Why.LEDGER_MOVED_ON):
        await circles.do(circle, "ana", members.remove, 0)
    await circles.do(circle, "ana", members.hand_over, 2)
    await circles.do(circle, "biel", members.leave, 1)
    assert view(club, circle).founder.name == "carme"


async def test_nobody_founds_or_joins_with_no_name(club, circle):
    nameless = await club.services.people.save(Person("x", "", None, ("x",), nickname=True))
    with refused(Why.NAME_MISSING):
        await join(club, circle, "x")
    with refused(Why.NAME_MISSING):
        await club.lobby.circles.found(visitor("x"), "Mine", nameless)


async def test_one_person_is_in_only_so_many_and_leaving_one_makes_room(club, circle, monkeypatch):
    circles, biel = club.lobby.circles, club.services.people.get("biel")
    monkeypatch.setattr(limits, "LIST_LENGTH", 1)
    await join(club, circle, "biel")
    with refused(Why.TOO_MANY_CIRCLES):
        await circles.found(visitor("biel"), "Another", biel)
    await circles.do(circle, "biel", members.leave, 1)
    another = await circles.found(visitor("biel"), "Another", biel)
    assert circles.of("biel") == [another]


async def test_one_address_founds_only_so_many_at_a_time(club, circle, monkeypatch):
    monkeypatch.setattr(limits, "NEW_THINGS", limits.Rate(burst=1, every=10**6))
    await club.kill()
    dani = club.services.people.get("dani")
    await club.lobby.circles.found(visitor("dani"), "One", dani)
    with refused(Why.TOO_FAST):
        await club.lobby.circles.found(visitor("dani"), "Two", dani)


async def test_a_full_ledger_takes_back_whoever_has_a_row(club, circle, monkeypatch):
    monkeypatch.setattr(limits, "LIST_LENGTH", 3)
    await club.lobby.circles.do(circle, "biel", members.leave, 1)
    await join(club, circle, "biel")
    assert names(club, circle) == ["ana", "carme", "biel"]


async def test_a_match_under_way_when_its_evening_became_a_circle_counts_as_it_ends(club, circle):
    circles, people = club.lobby.circles, club.services.people
    first = await club.full_table("bolas", 2, hands=1)
    await finish_the_hand(first)
    for name in ("ana", "biel"):
        second = await club.lobby.rematch(visitor(name), first)
    evening = club.lobby.evening(first.match.id)
    made = await circles.found(visitor("ana"), "Tonight", people.get("ana"), evening=evening)
    assert made.matches == 1
    await join(club, made.id, "biel", "")
    await finish_the_hand(second)
    await club.wait(0)
    assert circles.get(made.id).matches == 2
    await circles.do(made.id, "ana", members.remove, 1)
    with refused(Why.NO_SUCH_CIRCLE):
        await join(club, made.id, "biel", "")


async def test_no_rematch_counts_with_someone_who_was_removed_until_they_are_back(club, circle):
    circles, table = club.lobby.circles, await lay(club, circle, "ana", "biel")
    await finish_the_hand(table)
    await circles.do(circle, "ana", members.remove, 1)
    summary = club.services.index.get(table.match.id)
    assert (await club.lobby.rematch(visitor("biel"), table)).match.circle is None
    await join(club, circle, "biel")
    assert circles.for_rematch(summary).id == circle


async def test_a_row_added_by_name_is_taken_once_and_the_founder_can_take_it_back(club, circle):
    circles, people = club.lobby.circles, club.services.people
    for browser, name, why in (
        ("biel", "Pau", Why.NOT_THE_FOUNDER),
        ("ana", "BIEL", Why.NAME_HAS_A_ROW),
    ):
        with refused(why):
            await circles.do(circle, browser, members.add_by_name, name)
    await circles.do(circle, "ana", members.add_by_name, "Daniel")
    await circles.do(circle, "ana", ledger.enter_notebook, {0: -9, 3: 9}, 99)
    secret = circles.get(circle).secret
    await circles.join(circle, people.get("dani"), secret, row=3)
    assert (view(club, circle, "dani").me.balance, len(view(club, circle).accounts)) == (9, 4)
    for row in (3, 1):
        with refused(Why.LEDGER_MOVED_ON):
            await circles.join(circle, people.get("eva"), secret, row=row)
    await circles.do(circle, "ana", members.unmerge, *circles.get(circle).merged)
    assert (view(club, circle, "dani").me.balance, view(club, circle).account(3).is_unclaimed) == (
        0,
        True,
    )
