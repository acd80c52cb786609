"""`sobremesa check`: the folder and the server here, and the way in through real proxies."""

import asyncio
import os
import re
import shutil
import time
from random import Random
from types import SimpleNamespace

import pytest

from core.store import Trouble
from storage.contents import DAILY_BACKUPS, LAST_BACKUP
from storage.folder import DataFolder
from storage.notes import note_address, write_note
from tests.client import Browser
from tests.hosting.evening import contents
from tests.hosting.proxies import SUB_PATH, proxy
from tests.server import Server, free_port
from tests.storage.folders import back_up_by_itself, opened
from ui.terminal import check_public

DAY = 24 * 60 * 60
OUTSIDE = ["Public URL", "Certificate", "Websockets", "Prefix", "HTTPS", "Redirect", "Addresses"]


@pytest.fixture
def check(sobremesa):
    def run(folder, **variables):
        said = sobremesa("check", "--data", folder, **variables)
        lines = [re.split(" {2,}", line, maxsplit=2) for line in said.out.splitlines()]
        found = {
            verdict: {topic: text for its, topic, text in lines if its == verdict}
            for verdict in ("ok", "note", "FAULT")
        }
        assert (said.status, said.err) == (bool(found["FAULT"]), "")
        return SimpleNamespace(ok=found["ok"], notes=found["note"], faults=found["FAULT"])

    return run


@pytest.fixture(scope="module")
def trusting(tmp_path_factory):
    trusted = ["--trusted-proxy", "127.0.0.1,127.0.0.9"]
    with Server(tmp_path_factory.mktemp("trusting"), *trusted) as server:
        yield server
    assert "Traceback" not in server.output


@pytest.fixture(scope="module")
def wary(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("wary")) as server:
        yield server


@pytest.fixture
def stopped(data, sobremesa, tmp_path):
    """Backed up. Its address is a port that nobody has."""
    note_address(data, "127.0.0.1", free_port(), None)
    shutil.rmtree(data / "backups", ignore_errors=True)
    sobremesa("backup", tmp_path / "backup.tar.gz", "--data", data)
    return data


def test_a_sound_folder_lacks_only_its_server_and_is_left_untouched(check, stopped):
    def state():
        return {path: path.stat().st_mtime_ns for path in (stopped, *stopped.rglob("*"))}

    before, found = state(), check(stopped)
    assert list(found.ok) == ["Folder", "Files", "Disk", "Backup"]
    assert found.ok["Files"] == "3 matches and all else are sound."
    assert list(found.faults) == ["Server"]
    assert "journalctl" in found.faults["Server"]
    assert state() == before


def log_of(data, evening):
    return data / "matches" / f"{evening.finished}.jsonl"


def unplug(data, _):
    shutil.rmtree(data / "words")
    (data / "words").symlink_to(data.parent / "unplugged")


def spoil_a_backup(data, _):
    (data / "backups").mkdir()
    (data / "backups/sobremesa-2026-01-01-a-1-b.tar.gz").write_text("?")


MISHAPS = {
    "damaged log": (lambda d, e: log_of(d, e).write_text("?\n"), "Files", "whole: matches/{code}"),
    "lost log": (lambda d, e: log_of(d, e).unlink(), "Files", "whole: matches/{code}"),
    "bad backup": (spoil_a_backup, "Files", "Damaged backups: .*backups/sobremesa"),
    "people": (lambda d, _: (d / "people.json").write_text("?"), "Files", "people.json"),
    "open to all": (lambda d, _: d.chmod(0o755), "Folder", "chmod 700"),
    "dangling link": (unplug, "Folder", "words leads nowhere"),
    "newer": (lambda d, _: (d / "format.json").write_text('{"format": 99}'), "Folder", "Upgrade"),
    "cut restore": (lambda d, _: (d / ".restored").mkdir(), "Folder", "Start Sobremesa to finish"),
    "no folder": (lambda d, _: shutil.rmtree(d), "Folder", "--data"),
    "no stick": (
        lambda d, _: write_note(
            d, DAILY_BACKUPS, {"trouble": [Trouble.MISSING, "", "/mnt is missing."]}
        ),
        "Backup",
        "/mnt is missing. Plug its disk in",
    ),
}


@pytest.mark.parametrize(("spoil", "topic", "words"), MISHAPS.values(), ids=MISHAPS)
def test_each_mishap_is_named_and_not_touched(check, stopped, evening, spoil, topic, words):
    spoil(stopped, evening)
    before, faults = contents(stopped.parent), check(stopped).faults
    assert faults.keys() - {"Server"} == {topic}
    assert re.search(words.format(code=evening.finished[:6]), faults[topic])
    assert evening.finished not in faults[topic]
    assert contents(stopped.parent) == before


@pytest.mark.skipif(os.geteuid() != 0, reason="only root can give files away")
def test_a_file_that_root_left_in_anothers_folder_is_a_fault(check, stopped):
    for path in (stopped, *stopped.rglob("*")):
        os.chown(path, 1234, 1234)
    assert "Folder" in check(stopped).ok
    os.chown(stopped / "people.json", 0, 0)
    assert "chown -R 1234" in check(stopped).faults["Folder"]


def test_a_disk_that_is_nearly_full_is_a_fault(check, stopped, monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=5_000_000))
    assert "Only 5 MB" in check(stopped).faults["Disk"]


def test_it_says_what_a_start_will_mend_and_then_what_was_mended(check, stopped, evening):
    with opened(stopped) as data:
        asyncio.run(back_up_by_itself(data))
    log_of(stopped, evening).unlink()
    assert "The server mends them" in check(stopped).faults["Files"]
    DataFolder(stopped).close()
    found = check(stopped)
    assert "sound" in found.ok["Files"]
    assert f"damaged earlier: {evening.finished[:6]}" in found.notes["Files"]


def test_it_says_when_no_backup_has_been_made_and_when_none_leaves_the_card(check, stopped):
    (stopped / LAST_BACKUP).unlink()
    notes = check(stopped).notes
    assert ("None has been made" in notes["Backup"], "sobremesa setup" in notes["Copy"]) == (
        True,
        True,
    )


def test_a_server_of_another_folder_does_not_count(check, stopped, wary):
    note_address(stopped, "0.0.0.0", wary.port, None)
    assert "holds another folder" in check(stopped).faults["Server"]


@pytest.mark.anyio
async def test_it_works_while_people_play(check, sobremesa, trusting, tmp_path):
    note_address(trusting.data, "127.0.0.1", trusting.port, None)
    async with Browser(trusting.url) as ana, Browser(trusting.url) as bea:
        table = await ana.open_table("bolas", name="Ana", players="2")
        tabs = [table, await bea.sit(table.link, "Bea")]
        sobremesa("backup", tmp_path / "backup.tar.gz", "--data", trusting.data)
        playing = asyncio.gather(*(tab.play_out(Random(1)) for tab in tabs))
        found = await asyncio.to_thread(check, trusting.data)
        await playing
    assert list(found.ok) == ["Folder", "Files", "Disk", "Backup", "Server"]


@pytest.fixture
def through(check, trusting, tmp_path, monkeypatch):
    """Checks a server by way of one of the manual's recipes, with any changes made to it."""
    ports = {"http": free_port(), "https": free_port()}
    monkeypatch.setattr(check_public, "USUAL_PORTS", ports)

    def run(name, prefix, *changes, server=trusting, upstream=None, url=None, trust=True):
        url = (url or "https://localhost:{https}" + prefix).format(**ports)
        note_address(server.data, "127.0.0.1", server.port, url)
        ends = ports["https"], upstream or server.port
        with proxy(name, prefix, tmp_path, *ends, http_port=ports["http"], changes=changes) as ours:
            variables = {"SSL_CERT_FILE": str(ours.authority)} if trust else {}
            return check(server.data, **variables)

    return run


@pytest.mark.parametrize("prefix", ["", SUB_PATH])
@pytest.mark.parametrize("name", ["caddy", "nginx"])
def test_each_recipe_passes(through, name, prefix):
    found = through(name, prefix)
    assert (found.faults, found.notes.keys() & OUTSIDE, list(found.ok)[-7:]) == ({}, set(), OUTSIDE)


def header_up(line):
    return ("header_up .*", rf"\g<0>\n header_up {line}")


WRONG_WAYS = {
    "nginx, no upgrade": ((".*Upgrade.*", ""), "Websockets", "Upgrade"),
    "nginx, no prefix": ((".*-Prefix.*", ""), "Prefix", "X-Forwarded-Prefix: /sobremesa"),
    "nginx, prefix left on": (("8080/;", "8080;"), "Public URL", "with /sobremesa taken off"),
    "nginx, no address": ((".*-For .*", ""), "Addresses", "X-Forwarded-For"),
    "nginx, address emptied": ((r"\$remote_addr", '""'), "Addresses", "X-Forwarded-For"),
    "nginx, no scheme": ((".*-Proto.*", ""), "HTTPS", "not kept"),
    "nginx, wrong scheme": ((r"\$scheme", "http"), "HTTPS", "may loop"),
    "nginx, port 80 shut": ((r"(?s)\Aserver.*?\n}", ""), "Redirect", "Nothing answers"),
    "nginx, no redirect": (("return 301.*;", "return 200;"), "Redirect", "does not lead"),
    "nginx, path dropped": ((r"\$request_uri", "/"), "Redirect", "does not lead"),
    "nginx, a login": (("proxy_pass.*", "return 302 /login;"), "Public URL", "final address"),
    "caddy, no upgrade": (header_up("-Upgrade"), "Websockets", "Upgrade"),
    "caddy, wrong prefix": (("Prefix /sobremesa", "Prefix /games"), "Prefix", "begin with /games/"),
    "caddy, prefix left on": (("handle_path", "handle"), "Public URL", "taken off"),
    "caddy, no address": (header_up("-X-Forwarded-For"), "Addresses", "X-Forwarded-For"),
    "caddy, wrong scheme": (header_up("X-Forwarded-Proto http"), "HTTPS", "may loop"),
    "caddy, port 80 shut": (
        ("\tlog {", "auto_https disable_redirects\nlog {"),
        "Redirect",
        "Nothing answers",
    ),
}


@pytest.mark.parametrize("way", WRONG_WAYS)
def test_each_slip_in_a_recipe_is_the_one_fault(through, way):
    change, topic, words = WRONG_WAYS[way]
    faults = through(way.partition(",")[0], SUB_PATH, change).faults
    assert list(faults) == [topic]
    assert words in faults[topic]


def test_a_proxy_may_add_to_the_addresses_that_a_visitor_claims(through):
    assert not through("nginx", "", (r"\$remote_addr", "$proxy_add_x_forwarded_for")).faults


@pytest.mark.parametrize("name", ["caddy", "nginx"])
class TestEitherProxy:
    def test_a_server_that_does_not_trust_it(self, through, name, wary):
        faults = through(name, "", server=wary).faults
        assert list(faults) == ["HTTPS", "Addresses"]
        assert "--trusted-proxy 127.0.0.1" in faults["Addresses"]

    def test_leading_to_another_sobremesa(self, through, name, wary):
        assert "another Sobremesa" in through(name, "", upstream=wary.port).faults["Public URL"]

    def test_leading_nowhere(self, through, name, trusting):
        text = through(name, "", upstream=free_port()).faults["Public URL"]
        assert f"(HTTP 502). Have the proxy pass it to {trusting.url}." in text

    def test_a_certificate_that_nobody_vouches_for_hides_nothing_else(self, through, name):
        found = through(name, "", trust=False)
        assert list(found.faults) == ["Certificate"]
        assert found.ok.keys() >= {*OUTSIDE} - {"Certificate"}


def test_a_certificate_for_another_name(through):
    assert "mismatch" in through("nginx", "", url="https://127.0.0.1:{https}").faults["Certificate"]


def test_a_certificate_that_should_have_been_renewed(through, monkeypatch):
    later = time.time() + 29 * DAY
    clock = SimpleNamespace(**vars(time) | {"time": lambda: later})
    monkeypatch.setattr(check_public, "time", clock)
    assert "not been renewed" in through("nginx", "").faults["Certificate"]


def test_a_proxy_behind_another_that_it_does_not_believe(through):
    """What the server sees then: a last hop which is the proxy's own address."""
    changes = [("proxy_pass", r"proxy_bind 127.0.0.9; \g<0>"), (r"\$remote_addr", "127.0.0.9")]
    assert "seem to come from 127.0.0.9" in through("nginx", "", *changes).faults["Addresses"]


def test_a_public_url_with_nothing_there_or_with_no_https(check, wary):
    note_address(wary.data, "127.0.0.1", wary.port, f"https://127.0.0.1:{free_port()}")
    assert "connection refused" in check(wary.data).faults["Public URL"]
    note_address(wary.data, "127.0.0.1", wary.port, wary.url)
    found = check(wary.data)
    assert list(found.faults) == ["Certificate"]
    assert "no proxy" in found.ok["Addresses"]


def test_funnel_needs_no_redirect_and_is_proved_only_by_a_phone(through, monkeypatch):
    monkeypatch.setattr(check_public, "FUNNEL_NAMES", "localhost")
    found = through("nginx", "", WRONG_WAYS["nginx, port 80 shut"][0])
    assert (found.faults, list(found.notes)[-2:]) == ({}, ["Redirect", "Funnel"])
