"""What no page of ours would send changes nothing, and writes nothing to the server's log."""

import json
import re
from contextlib import suppress
from random import Random
from urllib.parse import urlencode

import aiohttp
import pytest

from core import limits
from core.refusal import Refusal
from tests.any_game import TABLES, is_chance, played
from tests.polling import on_either_transport
from tests.safety.rigged import GAMES, begin, begin_as, contents
from ui.apalabrados.placing import GESTURES

pytestmark = pytest.mark.anyio

ODD = [None, True, -1, 1.5, 10**30, "", "x" * 5000, "\ud800", "\0", [], [[]], {}, {"a": {}}]
FRAMES = [
    *("", "x", "9", "2", "5", "4", "42", "42[", "42[]", "42{}", "42[[]]", "42[1]", "43"),
    *('451-["event",{"_placeholder":true,"num":5}]', "40/other,", '40{"a":1}', "b!", "44", "49"),
    "4" + "1" * 5000,
    *("42" + "[" * 8000 + "]" * 8000, '42["ack",' + "9" * 5000 + "]", '42["\\ud800"]', "42٣[]"),
]  # fmt: skip


@pytest.fixture
def unchanged(rig):
    """Call it once the table is laid: from then on, no log of any kind may grow."""
    before = []
    yield lambda: before.extend([rig.output, contents(rig.data / "matches")])
    assert before == [rig.output, contents(rig.data / "matches")]


def spoilt(message):
    """The message with each of its fields in turn left out or given an odd value."""
    for field in message:
        yield {name: value for name, value in message.items() if name != field}
        yield from ({**message, field: odd} for odd in ODD)
    yield from ODD


@on_either_transport
async def test_frames_that_are_no_message_are_ignored(browser, unchanged):
    mover, _ = await begin("bolas", browser(), browser())
    unchanged()
    for frame in FRAMES:
        await mover.socket.send_str(frame)
        await mover.socket.send_bytes(frame.encode())
    await mover.socket.send_bytes(b"42\xff\x1e\x1ed=3")
    await mover.tap("sync")
    assert mover.called


@on_either_transport
async def test_messages_with_fields_of_any_wrong_type_are_ignored(browser, unchanged):
    mover, _ = await begin("bolas", browser(), browser())
    unchanged()
    page = {"client_id": mover.client_id}
    event = page | {"id": 0, "listener_id": mover.listener, "args": ["{}"]}
    messages = {
        "event": event,
        "ack": page | {"next_message_id": 0},
        "handshake": page | {"tab_id": "a", "old_tab_id": "b", "document_id": "c"},
        "log": page | {"level": "error", "message": "a forged line"},
        "javascript_response": page | {"request_id": "a"},
        "connect": page,
        "disconnect": page,
    }
    messages["handshake"]["next_message_id"] = 0
    for name, message in messages.items():
        for odd in (message, *spoilt(message)):
            await mover.emit(name, odd)
    for element in range(30):
        await mover.emit("event", event | {"id": element})
    for argument in ("", "{", "[" * 7000 + "]" * 7000, "9" * 5000, '"\\ud800"'):
        await mover.emit("event", event | {"args": [argument]})
    await mover.tap("sync")
    assert mover.called


@on_either_transport
async def test_a_move_with_a_field_of_any_wrong_type_is_not_made(browser, unchanged):
    mover, _ = await begin("bolas", browser(), browser())
    unchanged()
    tap = {"do": "play", "value": mover.value_of("play"), "form": {"a": []}, "turn": mover.turn}
    sound = tap | {"serial": 1000, "form": {}}
    for odd in spoilt(sound):
        if odd != sound:
            await mover.send(odd)
    await mover.send(sound | tap)
    await mover.send(sound | {"do": "sync", "serial": 2000})
    await mover.until(lambda: mover.confirmed == 2000)
    assert mover.called


@pytest.mark.parametrize("game", TABLES)
def test_the_rules_of_any_game_take_or_refuse_an_odd_field_and_never_fail_on_it(game):
    record = played(game)
    rules, players = record.game, len(record.players)
    each_type = {e["type"]: (e, s) for e, s in zip(record.events, record.states(), strict=False)}
    for event, state in each_type.values():
        for odd in filter(lambda odd: isinstance(odd, dict), spoilt(event)):
            with suppress(Refusal):
                rules.view(rules.apply(state, odd), None)
        if event["type"] in rules.moves:
            for seat in {*range(-1, players + 1)} - {event["seat"]}:
                with pytest.raises(Refusal):
                    rules.apply(state, {**event, "seat": seat})
    for odd in filter(lambda odd: isinstance(odd, dict), spoilt(record.settings)):
        with suppress(Refusal):
            rules.start(players, rules.settings(players, odd))


@pytest.mark.parametrize("game", TABLES)
async def test_in_any_game_the_controls_of_whoever_is_to_move_serve_nobody_else(
    rig, browser, unchanged, game
):
    record = played(game)
    tabs = await begin_as(record, rig, browser)
    first = next(event for event in record.events if not is_chance(record.game, event))
    mover, other = tabs[first["seat"]], tabs[first["seat"] - 1]
    spectator = await browser().open(mover.link)
    unchanged()
    controls = set(re.findall(r'data-do="(\w+)"(?: data-value="([^"]*)")?', mover.html))
    assert mover.called
    for do, value in sorted(controls):
        for tab in (other, spectator):
            await tab.tap(do, value, form={"seat": str(first["seat"])})
            assert "went wrong" not in tab.toast, do


@pytest.mark.parametrize("game", TABLES)
async def test_no_control_fails_on_an_odd_value(rig, browser, game):
    """The `rig` fixture would find a traceback."""
    record = played(game)
    rig.stack(record)
    opener = await browser().open_table(record.game.name, name="Odd values")
    tabs = [await browser().open(), await browser().open(opener.link), opener]
    seated = await begin_as(record, rig, browser)
    tabs += sorted(seated, key=lambda tab: not tab.called)[:2]
    rig.set()  # so that the forms' own terms are read
    fields = (
        "letters",
        "limit",
        "name",
        "key",
        "who",
        "text",
        "players",
        "model",
        "bonus",
        "level",
        "word_list",
    )
    for tab in tabs:
        tried = {"cancel", "resign", "leave", "call_off", "put_away"}  # these take no value
        gestures = GESTURES - {"enter"}
        while left := {*re.findall(r'data-(?:do|live)="(\w+)"', tab.html), *gestures} - tried:
            do = min(left, key=lambda do: (do == "close", not tab.regions["sheet"].count(do), do))
            tried.add(do)
            for odd in ("-1", "999999999", "7 999", "٣\0../" * 40, game):
                await tab.tap(do, odd, form=dict.fromkeys(fields, odd))
                assert "went wrong" not in tab.toast, (do, odd)


@pytest.mark.parametrize("game", GAMES)
async def test_nobody_moves_out_of_turn_for_another_seat_or_with_a_hidden_control(
    browser, unchanged, game
):
    mover, other = await begin(game, browser(), browser())
    spectator = await browser().open(mover.link)
    unchanged()
    move, value = ("play", mover.value_of("play")) if game == "bolas" else ("pass", "")
    if game != "bolas":
        await mover.tap("ask_pass")
    attempts = [
        (other, move, value, None),
        (spectator, move, value, None),
        (spectator, "say", "", None),
        (spectator, "put", "0 112", None),
        (mover, move, value, mover.turn - 1),
        (mover, move, value, mover.turn + 1),
        *((mover, do, "", None) for do in ("accept", "resign", "leave", "cancel", "message")),
    ]
    for tab, do, value, turn in attempts:
        await tab.tap(do, value, form={"seat": "0", "text": "hello"}, turn=turn)
        assert tab.toast, do


@on_either_transport
async def test_a_tap_that_arrives_twice_counts_once(rig, browser):
    mover, _ = await begin("apalabrados", browser(), browser())
    tap = {"serial": 50, "do": "say", "value": "", "form": {"text": "hello"}, "turn": 0}
    for message in (tap, tap, tap | {"serial": 51, "do": "sync"}):
        await mover.send(message)
    await mover.until(lambda: mover.confirmed == 51)
    assert len(rig.match(mover.link).chat) == 1


@pytest.mark.parametrize("fragments", [1, 4])
async def test_a_message_that_is_too_large_closes_only_its_own_socket(browser, fragments):
    mover, other = await begin("bolas", browser(), browser())
    size = limits.MESSAGE_BYTES // fragments + 1
    # Frames written by hand, none of them final: the server must not wait for the rest.
    for opcode in [1, 0, 0, 0][:fragments]:
        frame = bytes([opcode, 0x80 | 126]) + size.to_bytes(2) + bytes(4) + b"4" * size
        other.socket._writer.transport.write(frame)
    await other.until(lambda: other.closed)
    await mover.move(Random(1))
    assert mover.turn > 1


async def test_a_socket_that_introduces_no_page_is_refused(rig, browser, unchanged):
    stranger = browser()
    unchanged()
    query = {"EIO": 4, "transport": "websocket", "implicit_handshake": "true"}
    query |= {"client_id": "a", "tab_id": "b", "document_id": "c", "next_message_id": 0}
    odd = [{"next_message_id": "x"}, {"tab_id": ""}, {"EIO": 3}, {"sid": "a"}, {"j": "x"}]
    paths = [f"/_nicegui_ws/socket.io/?{urlencode(query | change)}" for change in odd]
    static = re.search(r'"(/static/[^"]*)"', (await stranger.get("/"))[1])[1]
    for path in (*paths, "/_nicegui_ws/socket.io/", "/", static):
        with pytest.raises(aiohttp.WSServerHandshakeError, match="403"):
            await stranger.session.ws_connect(rig.url + path)


async def test_a_page_fetched_ahead_can_still_introduce_itself(browser):
    ana = browser()
    _, page = await ana.get("/", headers={"Sec-Purpose": "prefetch"})
    query = {"client_id": re.search(r"'client_id': '([^']+)'", page)[1], "next_message_id": 0}
    query |= {"tab_id": "a", "document_id": "b", "EIO": 4, "transport": "websocket"}
    url = f"{ana.url}/_nicegui_ws/socket.io/?{urlencode(query)}"
    async with ana.session.ws_connect(url) as socket:
        for frame in ("40", "420" + json.dumps(["handshake", query | {"old_tab_id": None}])):
            await socket.receive(30)
            await socket.send_str(frame)
        assert await socket.receive_str(timeout=30) == "430[true]"
