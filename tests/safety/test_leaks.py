"""Two matches that differ only in their secrets must send an onlooker the very same bytes.

That finds a leak in any spelling, which a search for the letters of a rack would not.
"""

import asyncio
import re
from contextlib import asynccontextmanager
from functools import cache
from itertools import count
from random import Random

import pytest

from core.basics.tokens import fingerprint
from tests.any_game import TABLES, is_chance, played
from tests.polling import on_either_transport
from tests.safety.redealing import opening, twins
from tests.safety.rigged import GAMES, begin, begin_as, contents, fresh, id_of
from tests.safety.twins import BIEL, apalabrados_twins, bolas_twins

pytestmark = pytest.mark.anyio

TWINS = {
    "apalabrados": cache(apalabrados_twins),
    "one hand": cache(lambda: bolas_twins(1)),
    "two hands": cache(lambda: bolas_twins(2)),
}
NEVER_THE_SAME = re.compile(
    r""""sid":"[^"]*"|"listener_id":\d+|'(client_id|[Dd]ate|Content-Length)': '[^']*'"""
    r'| data-mark="\w+"|_own_link\\" data-value=\\"\w+'
    r"| Zz\d{3}z"
    r"|data-animal=.*?--hue:\d+|qrline.*?/>|data-code=.*?[A-Z]{4}.*?[A-Z]{4}"  # from names and ids
)
_FAMILIES = count()


async def overheard(rig, browser, record, *, fed=False, **faults):
    """All that Biel, a spectator and a big screen are sent, until the rules show the hands.

    Moves are tapped, unless they are `fed` to the table, as those of any game can be.
    """
    rig.stack(record, **faults)
    surname = f"Zz{next(_FAMILIES):03}z"  # new people, who have no other devices to be told about
    ana = await browser().open_table(record.game.name, name=f"Ana {surname}")
    spectator = await browser().open(ana.link)
    await spectator.tap("sync")  # until a page is first answered, its updates may be merged
    screen = await browser().open(f"/tv/{id_of(ana)}")
    await screen.tap("sync")
    others = [f"{name} {surname}" for name in record.players[1:]]
    seats = [ana, *[await browser().sit(ana.link, name) for name in others]]
    onlookers = seats[BIEL], spectator, screen
    before_each = zip(record.events, record.states(), strict=False)
    for number, (event, state) in enumerate(before_each):
        if record.game.forced(state) or (
            is_chance(record.game, event) and not record.game.resting(state)
        ):
            continue
        for tab in (*seats, spectator, screen):
            await tab.until(lambda tab=tab, number=number: tab.turn == number)
        for tab in onlookers:
            await look_around(tab, thoroughly=number % 11 < 2)
        before_the_end = [len(tab.browser.received) for tab in onlookers]
        if await go_on(event, (*seats, spectator)):
            continue
        if fed:
            rig.feed(ana, number, event)
        else:
            await act(event, seats[event["seat"]])
    if fed:
        return list(map(traffic_to, onlookers, before_the_end))
    for tab in onlookers:
        await tab.until(lambda tab=tab: "laurels" in tab.html)
    ends = before_the_end if record.game.name == "bolas" else (None,) * 3
    return list(map(traffic_to, onlookers, ends))


async def look_around(tab, *, thoroughly):
    await tab.tap("sync")
    if thoroughly:
        for sheet in filter(tab.offers, ("unseen", "moves", "menu", "hands", "chat")):
            await tab.tap(sheet)
        await tab.tap("close")
        for page in ("/t/", "/replay/", "/record/"):
            await tab.browser.get(page + id_of(tab))


async def go_on(event, tabs):
    """Whether that was the event itself."""
    for tab in tabs:
        if tab.offers("go_on"):
            dealing = event["type"] == "deal"
            await tab.tap("go_on", tab.value_of("go_on"))
            if dealing:
                return True  # the others read on, with the next hand already dealt
    return False


async def act(event, tab):
    match event["type"]:
        case "play":
            await tab.tap("play", event["ball"])
        case "place":
            for row, column, letter in event["tiles"]:
                tile = re.search(rf'data-tile="(\d+)"[^>]*>{letter}<', tab.regions["rack"])[1]
                await tab.tap("put", f"{tile} {row * 15 + column}")
            await tab.tap("place")
        case "exchange":
            tiles = re.findall(r'id="(tile-\d+)"', tab.regions["rack"])
            await tab.lay_out(Random(0), 7)  # tiles that are only tried out are secret too
            await tab.tap("recall")
            await tab.tap("ask_exchange")
            await tab.tap("exchange", form=dict.fromkeys(tiles, "on"))
        case "pass":
            await tab.pass_the_turn()
        case verdict:
            await tab.tap(verdict)
    assert not tab.toast


def traffic_to(tab, end):
    return [
        NEVER_THE_SAME.sub("", sent).replace(id_of(tab), "").replace(tab.browser.secret, "")
        for sent in tab.browser.received[:end]
        if sent != "2"  # a ping
    ]


@pytest.mark.parametrize("match", TWINS)
@on_either_transport
async def test_what_an_opponent_and_a_spectator_are_sent_does_not_depend_on_any_secret(
    rig, browser, match
):
    one, other = [await overheard(rig, browser, record) for record in TWINS[match]()]
    assert one == other


@pytest.mark.parametrize(
    ("match", "secret", "transport"),
    [("apalabrados", "bag", "websocket"), ("one hand", "hands", "polling")],
)
async def test_a_leak_that_is_put_in_is_found_even_hidden_and_encoded(rig, browser, match, secret):
    one, other = [await overheard(rig, browser, record, leak=secret) for record in TWINS[match]()]
    assert [mine == twin for mine, twin in zip(one, other, strict=True)] == [False] * 3


def twins_or_skip(game, onlooker):
    return twins(game, onlooker) or pytest.skip("It deals no secrets.")


@pytest.mark.parametrize("game", TABLES)
def test_no_view_of_any_game_depends_on_what_the_other_seats_were_dealt(game):
    rules = played(game).game
    for seat in range(len(played(game).players)):
        one, other = (list(record.states()) for record in twins_or_skip(game, seat))
        assert one[-1] != other[-1], "No other deal allows these moves, so nothing is tested."
        for mine, twin in zip(one, other, strict=True):
            assert rules.view(mine, seat) == rules.view(twin, seat)
            assert rules.view(mine, None) == rules.view(twin, None)


@pytest.mark.parametrize("game", TABLES)
async def test_no_page_of_any_game_depends_on_what_the_other_seats_were_dealt(rig, browser, game):
    records = twins_or_skip(game, BIEL)
    one, other = [await overheard(rig, browser, record, fed=True) for record in records]
    assert one == other


@pytest.mark.parametrize("game", GAMES)
@on_either_transport
async def test_no_key_or_token_reaches_another_browser_a_file_or_the_log(rig, browser, game):
    ana, biel, key = browser(), browser(), fresh("key of Ana")
    tabs = await begin(game, ana, biel, key=key)
    async with keeping_secrets(rig, key, ana.tabs[0], biel, browser()):
        await asyncio.gather(*(tab.play_out(Random(1)) for tab in tabs))


@pytest.mark.parametrize("game", TABLES)
async def test_no_key_or_token_gets_out_in_the_opening_of_any_game(rig, browser, game):
    record, key = opening(played(game)), fresh("key of Ana")
    tabs = await begin_as(record, rig, browser, key=key)
    async with keeping_secrets(rig, key, tabs[0], tabs[BIEL].browser, browser()):
        for number, event in enumerate(record.events):
            rig.feed(tabs[0], number, event)
        for tab in tabs:
            await tab.until(lambda tab=tab: tab.turn == len(record.events))


@asynccontextmanager
async def keeping_secrets(rig, key, hers, biel, spectator):
    """Around the playing of a match, in which `hers` is Ana's tab."""
    ana = hers.browser
    await spectator.open(hers.link)
    me = await ana.open("/me")
    await me.tap("ask_own_link", me.value_of("ask_own_link"))
    private = me.shown_link.rpartition("/")[2]
    yield
    for onlooker in (biel, spectator):
        for page in ("/", f"/replay/{id_of(hers)}", f"/record/{id_of(hers)}"):
            await onlooker.get(page)

    sent = "".join(biel.received + spectator.received)
    kept = rig.output + b"".join(contents(rig.data).values()).decode(errors="replace")
    secrets = [key, ana.secret, private, hers.client_id]
    hashes = [fingerprint(ana.secret), fingerprint(private), "argon2"]
    assert [secret for secret in secrets + hashes if secret in sent] == []
    assert [secret for secret in secrets if secret in kept] == []
    assert fingerprint(ana.secret) in kept
    assert id_of(hers) not in rig.output
