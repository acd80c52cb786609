"""Getting people to a table."""

import asyncio
import re
from concurrent.futures import ThreadPoolExecutor
from contextlib import AsyncExitStack

from playwright.sync_api import expect
from yarl import URL

from tests.browser.people import in_turn_order
from tests.client import Browser


def beside_playwright(coroutine):
    """Playwright has this thread's event loop."""
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(asyncio.run, coroutine).result()


def seat(server, game, people, **settings):
    """The light client takes the seats, and hands each one's cookie to a person's browser."""
    jars = [{c["name"]: c["value"] for c in p.context.cookies(server.url)} for p in people]
    names = [person.name for person in people]
    link, secrets = beside_playwright(_seat(server.url, game, names, jars, settings))
    for person, secret in zip(people, secrets, strict=True):
        person.context.add_cookies([{"name": "sobremesa", "value": secret, "url": server.url}])
        person.page.goto(link, wait_until="commit")
    for person in people:
        person.connected()
    return link


async def _seat(url, game, names, jars, settings):
    async with AsyncExitStack() as stack:
        opener, *others = browsers = [await stack.enter_async_context(Browser(url)) for _ in names]
        for browser, jar in zip(browsers, jars, strict=True):
            browser.session.cookie_jar.update_cookies(jar, URL(url))
        lobby = await opener.open()
        await lobby.tap("new", game)
        if lobby.html.count('data-live="players"'):
            await lobby.tap("players", len(names))
        typed = {"name": names[0], "key": f"key of {names[0]}", **settings}
        await lobby.tap("open", form=_as_drawn(lobby) | {k: str(v) for k, v in typed.items()})
        assert not lobby.toast, lobby.toast
        link = (await lobby.follow()).link
        for browser, name in zip(others, names[1:], strict=True):
            await browser.sit(link, name, f"key of {name}")
        return link, [browser.secret for browser in browsers]


def _as_drawn(tab):
    inputs = re.findall(r'<input ([^>]*)name="(\w+)" value="([^"]*)"([^>]*)>', tab.html)
    return {name: value for kind, name, value, rest in inputs if not kind or "checked" in rest}


def words_table(server, one, other, **settings):
    """Returns the link, whoever starts, and their opponent."""
    return seat(server, "apalabrados", [one, other], **settings), *in_turn_order([one, other])


def bolas_table(server, people, **settings):
    """Returns the link, and the people in seat order, all looking at the first hand."""
    link = seat(server, "bolas", people, **settings)
    for player in people:
        expect(player.find(".ring")).to_be_visible()
    order = server.match(link).record.players
    return link, sorted(people, key=lambda player: order.index(player.name))


def follow(person, control):
    """Tap something that leads to another page."""
    here = person.page.url
    control = person.control(control) if isinstance(control, str) else control
    person.look()
    control.click()
    person.page.wait_for_url(lambda url: url != here)
    return person.connected().page.url


def restart(server, people):
    """Their pages must come back by themselves."""
    for player in people:
        player.page.evaluate("window.fromBefore = true")
    server.restart()
    for player in people:
        player.page.wait_for_function("!window.fromBefore && window.socket?.connected")


def play_a_word(player, opponent, *squares):
    player.lay(*squares)
    player.press("place")
    opponent.press("accept")
    expect(player.find(".pending")).to_have_count(0)


def play_bolas(server, link, people, *, until=lambda match: False):
    """Each plays their first marked ball, and reads the sums, until the end of the match."""
    by_name = {player.name: player for player in people}
    while (match := server.match(link)).status == "playing" and not until(match):
        if match.resting:
            for player in people:
                player.press("go_on")
        elif match.game.forced(match.state):
            people[0].catch_up(match.turn_number + 1)
        else:
            player = by_name[match.chairs[match.turn].name]
            player.catch_up(match.turn_number)
            player.find(".playable").first.click()
            player.settle()


def scores_on(person):
    """By seat. Euros are read back as cents."""
    shown = person.find("[data-seat]").evaluate_all(
        "all => all.map(score => [+score.dataset.seat, score.textContent])"
    )
    return [cents_in(text) for _, text in sorted(shown)]


def cents_in(text):
    return int("".join(filter(str.isdigit, text))) * (-1 if "−" in text else 1)
