"""A little of everything that needs compiled code, or a file that the wheel must carry."""

import asyncio
from random import Random

from tests.client import Browser
from tests.push.test_serving import subscribe, words


async def play_a_round(url, push_service):
    async with Browser(url) as ana, Browser(url) as biel, Browser(url) as new_phone:
        await _a_ball(ana, biel)
        print("Bolas: a ball was played")
        await _a_key(new_phone)
        print("Keys: a wrong one was refused, and the right one let in")
        print(f"Apalabrados, by an encrypted notice: {await _a_word(ana, biel, push_service)}")
        await _the_computer(ana)
        print("The computer played a word")


async def _a_ball(ana, biel):
    host = await ana.open_table("bolas", name="Ana", players="2", key="her key")
    tabs = [host, await biel.sit(host.link, "Biel")]
    for tab in tabs:
        await tab.until(lambda tab=tab: tab.can_move or tab.turn)
    for tab in tabs:
        await tab.tap("sync")
    mover, other = tabs if host.called else tabs[::-1]
    before = mover.turn
    await mover.move(Random(1))
    await other.until(lambda: other.turn > before)


async def _a_key(new_phone):
    lobby = await new_phone.open()
    await lobby.come_back("Ana", "not her key")
    assert "Biel" not in lobby.text
    await lobby.tap("give_key", form={"key": "her key"})
    await lobby.sees("Biel")


async def _a_word(ana, biel, push_service):
    player, judge = await words(ana, biel)
    channel = await subscribe(push_service, judge)
    await judge.close()
    await player.move(Random(1))
    body = (await asyncio.to_thread(channel.next)).message["body"]
    assert body.endswith("Do you accept it?")
    return body


async def _the_computer(ana):
    table = await ana.open_table("apalabrados", name="Ana", opponents="other")
    await table.until(lambda: table.can_move)
    if not table.offers("accept"):
        await table.pass_the_turn()
    await table.until(lambda: table.offers("accept"))
