"""Logs of format 1 name browsers for good, so these start from a folder of that format."""

from dataclasses import replace

import pytest

from core.basics.person import Device
from core.basics.tokens import fingerprint
from core.people.people import People
from storage.admin import FolderAdmin
from tests.client import Browser
from tests.hosting.evening import contents
from tests.server import Server
from tests.storage import folders
from tests.storage.folders import ANA, BIEL, MATCHES, converted, opened

pytestmark = pytest.mark.anyio

HERS, HIS = (fingerprint(folders.COOKIES[name]) for name in (ANA, BIEL))
BOLAS = {folders.BOLAS_OVER, folders.BOLAS_PAUSED}


@pytest.fixture
def folder(tmp_path):
    return converted(tmp_path / "data")


def seats(folder, browser):
    """The name at each seat that it holds, by match."""
    with opened(folder) as data:
        people = People(data.people, data.index)
        chairs = {key: people.at_table(data.logs.load(key)).chairs for key in MATCHES}
    return {key: c.name for key, own in chairs.items() for c in own if browser in c.browsers}


async def change(folder, name, **fields):
    with opened(folder) as data:
        await data.people.save(replace(data.services().people.named(name), **fields))


async def test_no_device_or_guest_of_theirs_keeps_a_seat_and_the_opponent_does(sobremesa, folder):
    await change(folder, ANA, browsers=(HERS, "phone"), devices={"phone": Device("Firefox")})
    with opened(folder) as data:
        _, log = await data.logs.open(folders.BOLAS_PAUSED)
        await log.append({"at": 1, "entries": [{"do": "admit", "chair": 0, "browser": "guest"}]})
    his = seats(folder, HIS)
    assert all(seats(folder, browser) for browser in (HERS, "phone", "guest"))
    assert sobremesa("delete-player", ANA, "--yes", "--data", folder).status == 0
    assert [seats(folder, browser) for browser in (HERS, "phone", "guest")] == [{}, {}, {}]
    assert seats(folder, HIS) == his
    assert [word for word in ("phone", "Firefox") if word in str(contents(folder))] == []


async def test_nobody_keeps_their_name_among_those_who_may_not_invite(sobremesa, folder):
    [ana] = [player for player in FolderAdmin(folder).players() if player.name == ANA]
    await change(folder, BIEL, stopped={ana.id: ANA, "another": "Cai"})
    sobremesa("delete-player", ANA, "--yes", "--data", folder)
    assert [player.stopped for player in FolderAdmin(folder).players()] == [{"another": "Cai"}]


async def test_a_tablet_that_they_shared_loses_only_their_seats(sobremesa, folder):
    await change(folder, BIEL, browsers=(HIS, HERS))
    sobremesa("delete-player", ANA, "--yes", "--data", folder)
    assert seats(folder, HERS) == seats(folder, HIS) != {}


@pytest.mark.parametrize("by_seat", [False, True])
async def test_someone_with_no_key_is_found_by_name_or_by_seat(sobremesa, folder, by_seat):
    await change(folder, ANA, key_hash=None, nickname=True)
    named = [folders.APALABRADOS_OVER, "ana"] if by_seat else [ANA]
    said = sobremesa("delete-player", *named, "--yes", "--data", folder)
    assert (said.out.startswith("Deleted Ana.\n"), seats(folder, HERS)) == (True, {})


def test_the_computer_is_nobody(sobremesa, folder):
    said = sobremesa("delete-player", folders.WITH_COMPUTER, 2, "--yes", "--data", folder)
    assert said.complaint == "The computer plays that seat."


async def test_their_name_is_on_no_page_and_in_no_export(sobremesa, folder, tmp_path):
    for name in ([BIEL], *([key, BIEL] for key in MATCHES - BOLAS)):  # words knew him by browser
        sobremesa("delete-player", *name, "--yes", "--data", folder)
    assert sobremesa("export", tmp_path / "records", "--data", folder).status == 0
    shown = [
        sobremesa("matches", "--data", folder).out,
        *map(bytes.decode, contents(tmp_path / "records").values()),
    ]
    with Server(tmp_path) as server:
        cookie = {"Cookie": f"sobremesa={folders.COOKIES[ANA]}"}
        async with Browser(server.url, headers=cookie) as ana:
            paths = [f"/{page}/{key}" for key in MATCHES for page in ("t", "record")]
            shown += [(await ana.get(path))[1] for path in ("/", "/me", *paths)]
    assert sum(ANA in each for each in shown) > 10
    assert [each for each in shown if "Muñoz" in each] == []
