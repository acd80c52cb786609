"""What a host learns without a terminal: the installation, its faults, and notices of trouble."""

import asyncio
import logging
import shutil
from importlib.metadata import version

import pytest

from storage.faults import KEPT, FaultLog
from tests.client import Browser
from tests.hosting.test_host_page import become_host
from tests.push.stand_in import StandIn
from tests.server import Server

pytestmark = pytest.mark.anyio

IN_A_TERMINAL = """
import io, sys
class Terminal(io.TextIOWrapper):
    isatty = lambda _: True
sys.stdout = Terminal(open(1, "wb"))
"""
OFTEN = "import storage.backup.daily as daily; daily.LOOK_EVERY = 0.05; daily.DAY = 0\n"


async def first_link(server):
    while "Ctrl-C" not in server.output:  # noqa: ASYNC110 - it is printed just after the port opens
        await asyncio.sleep(0.02)
    return next(word for word in server.output.split() if "/host-link/" in word)


async def test_the_first_start_makes_a_host_whose_page_outlives_a_reboot(tmp_path):
    flags = "--backup-to", tmp_path / "stick", "--password", "sesame", "--home-name", "pi.local"
    with Server(tmp_path, *flags, prelude=IN_A_TERMINAL) as server:
        async with Browser(server.url) as browser:
            page = await become_host(browser, await first_link(server))
            await page.tap("check")
            for told in (
                version("sobremesa"),
                f"http://pi.local:{server.port}",
                "Backup: FAULT",
                "Server: ok",
            ):
                assert told in page.text
            assert ("password" in page.text, "sesame" in page.html) == (True, False)
            (tmp_path / "stick").mkdir()
            server.restart()
            assert "or its disk is not mounted" in (await browser.open("/host")).text
            server.stop()
    assert server.output.count("/host-link/") == 1


def test_no_log_gets_the_hosts_link(tmp_path):
    with Server(tmp_path) as server:
        server.stop()
    assert list(server.data.glob("links/*")) == []


async def test_a_failing_backup_and_a_damaged_file_reach_the_host(tmp_path, sobremesa):
    (stick := tmp_path / "stick").mkdir()
    with (
        StandIn() as service,
        Server(tmp_path, "--backup-to", stick, prelude=OFTEN + service.prelude) as server,
    ):
        async with Browser(server.url) as browser:
            await become_host(browser, sobremesa("host-link", "--data", server.data).link)
            channel = await (await browser.open("/me")).subscribe(service)
            shutil.rmtree(stick)
            failing = (await asyncio.to_thread(channel.next)).message
            (server.data / "people.spare.json").write_text("rot")
            damaged = (await asyncio.to_thread(channel.next)).message
    assert (failing["body"], failing["path"]) == ("The daily backup is failing.", "/host")
    assert damaged["body"] == "The server has found a damaged file."


def test_faults_are_few_are_written_once_and_give_nothing_away(tmp_path):
    faults, logger = FaultLog(tmp_path), logging.Logger("apart")
    logger.addHandler(faults)
    logger.error("before the folder is held")
    assert list(tmp_path.iterdir()) == []
    faults.keep_while(lambda: True)
    written = (tmp_path / "faults.json").stat().st_ino
    logger.error("before the folder is held")
    assert (tmp_path / "faults.json").stat().st_ino == written
    for number in range(2 * KEPT):
        logger.error("fault %d", number)
    logger.error("A tap failed", exc_info=KeyError("her rack"))
    faults.save()
    *_, last = kept = FaultLog(tmp_path).latest
    assert (len(kept), last.text) == (KEPT, "Unexpected KeyError")
