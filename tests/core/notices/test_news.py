"""Who is told what."""

import pytest

from core.basics.person import Person
from core.basics.tokens import new_secret
from core.game import Level
from core.matches import playing, seating
from core.matches.match import Terms
from tests.core.tables import act, guest, name_at, play_a_ball, sit, visitor

pytestmark = pytest.mark.anyio


async def place(table):
    """The player, the judge, and the word with its points."""
    seat = table.match.turn
    tiles = [[7, 7 + n, letter] for n, letter in enumerate(table.match.view(seat).rack[:2])]
    await act(table, seat, "place", tiles=tiles)
    play = table.match.view(None).pending
    return name_at(table, seat), name_at(table, 1 - seat), play.words[0].text, play.points


async def step(table):
    if table.match.resting:
        await table.do(playing.go_on, "ana", table.services.rng)
    else:
        await play_a_ball(table)


async def say(table, name, text):
    chair = table.match.chairs[table.match.seats_of(name)[0]]
    await table.do(playing.say, name, chair.id, text)


async def test_a_word_goes_to_its_judge_and_its_rejection_comes_back(post):
    table = await post.table()
    player, judge, word, points = await place(table)
    message = {
        "title": "Your turn · Apalabrados",
        "body": f"{player} played {word} for {points} points. Do you accept it?",
        "lang": "en",
        "path": f"/t/{table.match.id}",
        "waiting": 1,
    }
    assert await post.messages() == [(judge, message)]
    await act(table, table.match.turn, "reject")
    assert await post.heard() == [(player, f"{judge} rejected {word}.")]


async def test_nobody_is_told_of_a_turn_that_they_gave_themselves(post):
    table = await post.table()
    player, judge, *_ = await place(table)
    await post.heard()
    await act(table, table.match.turn, "accept")
    assert await post.heard() == []
    await act(table, table.match.turn, "pass")
    assert await post.heard() == [(player, f"{judge} passed.")]


async def test_each_device_is_told_in_its_own_language(post):
    table = await post.table()
    mover, other = (name_at(table, s) for s in (table.match.turn, 1 - table.match.turn))
    await post.subscribe(other, language="ca")
    await act(table, table.match.turn, "pass")
    assert await post.heard() == [(other, f"{mover}: ha passat.")]


async def test_a_table_that_fills_calls_whoever_was_waiting(club, post):
    table = await club.open("apalabrados")
    await post.subscribe("ana")
    await sit(table, "biel")
    assert await post.heard() == [("ana", "Your match with biel has begun.")]


async def test_new_terms_are_put_to_those_who_sit(club, post):
    table = await club.open("bolas", 3)
    await sit(table, "biel")
    await post.subscribe("ana", "biel")
    await table.do(seating.change_terms, "ana", Terms(4, {}))
    assert await post.heard() == [("biel", "Do you accept these settings?")]


async def test_the_end_and_a_rematch(club, post):
    table = await post.table()
    loser, winner = name_at(table, 0), name_at(table, 1)
    await act(table, 0, "resign")
    assert await post.heard() == [(winner, f"You win! {loser} 0, {winner} 0")]
    await club.lobby.rematch(visitor(loser), table)
    assert await post.heard() == [(winner, f"{loser} wants a rematch.")]


async def test_an_invitation_is_sent_but_no_offer_from_someone_who_was_stopped(club, post):
    for name in ("ana", "biel"):
        await club.services.people.save(Person(name, name, None, (name,)))
    old = await post.table()
    await act(old, 0, "resign")
    await post.heard()
    game = old.match.game
    invited = [each.handle for each in club.lobby.invitations.opponents("ana", game)]
    table = await club.lobby.open(
        visitor("ana"), game, old.match.terms, guest("ana"), invited=invited
    )
    assert await post.heard() == [("biel", "ana invites you to Apalabrados")]
    await club.lobby.stop_invitations("biel", table)
    await club.lobby.rematch(visitor("ana"), old)
    assert await post.heard() == []


async def test_whoever_accepts_last_is_not_told_that_the_match_has_begun(club, post):
    old = await post.table()
    await act(old, 0, "resign")
    await club.lobby.rematch(visitor("ana"), old)
    await post.heard()
    await club.lobby.rematch(visitor("biel"), old)
    assert await post.heard() == [("ana", "Your match with biel has begun.")]


async def test_no_rematch_is_sent_to_someone_who_is_looking_at_the_result(club, post):
    table = await post.table()
    page = post.look(table, name_at(table, 1))
    await act(table, 0, "resign")
    await club.lobby.rematch(visitor(name_at(table, 0)), table)
    assert (await post.heard(), page.connected) == ([], True)


async def test_chat_goes_to_the_others_without_any_private_link(post):
    table = await post.table()
    await say(table, "ana", f"mine is https://pi.example/seat/{table.match.id}/0/{new_secret()} ok")
    assert await post.heard() == [("biel", "ana: mine is … ok")]


async def test_chat_or_a_whole_match_can_be_muted(post):
    table, other = await post.table(), await post.table()
    subscribers = post.notices.subscribers
    await subscribers.set_chat("ana", wanted=False)
    await subscribers.set_muted("biel", table.match.id, muted=True)
    for where, who in ((table, "ana"), (table, "biel"), (other, "biel"), (other, "ana")):
        await say(where, who, "hi")
    assert await post.heard() == [("biel", "ana: hi")]
    for _ in range(2):
        await act(table, table.match.turn, "pass")
        await post.club.wait(0)
    assert await post.heard() == [("ana", "biel passed.")]


async def test_nothing_is_sent_to_someone_who_is_looking(post):
    table = await post.table()
    page = post.look(table, name_at(table, 1 - table.match.turn))
    await act(table, table.match.turn, "pass")
    assert await post.heard() == []
    post.notices.attention.report(page, table.match.id, looking=False)
    assert await post.heard(after=3600) == []


async def test_a_page_that_only_seemed_to_be_looking_costs_a_minute(post):
    table = await post.table()
    page = post.look(table, name_at(table, 1 - table.match.turn))
    await act(table, table.match.turn, "pass")
    assert await post.heard(after=40) == []
    page.connected = False
    assert [browser for browser, _ in await post.heard(after=21)] == [page.browser]


async def test_an_evening_of_bolas_does_not_buzz_for_every_ball(post):
    table = await post.table("bolas")
    await step(table)
    assert await post.heard(after=5) == []
    called = []
    for _ in range(20):
        called += await post.heard(after=16)
        await step(table)
    assert sorted(browser for browser, _ in called) == ["ana", "biel"]


async def test_a_call_that_was_held_back_goes_if_the_game_stalls(post):
    table = await post.table("bolas")
    called = set()
    while not (table.match.chooser is not None and name_at(table, table.match.turn) in called):
        called |= {browser for browser, _ in await post.heard(after=16)}
        await step(table)
    assert await post.heard(after=16) == []
    assert [browser for browser, _ in await post.heard(after=600)] == [
        name_at(table, table.match.turn)
    ]


async def test_opening_a_table_against_the_computer_is_no_news(club, post):
    await post.table()
    await club.open("bolas", computer=Level.EASY)
    assert await post.heard() == []
