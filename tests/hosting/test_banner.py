import io
import re
import sys
from pathlib import Path
from types import SimpleNamespace

import ifaddr
import pytest
import segno

from ui.site.address import Address
from ui.terminal.banner import announce

PI = Address("0.0.0.0", 8080)
LINK = "http://192.168.1.20:8080"
SQUARES = [list(row) for row in segno.make_qr(LINK, mask=2).matrix_iter(border=2)]


@pytest.fixture(autouse=True)
def network(monkeypatch):
    ips = {
        "lo": ["127.0.0.1", ("::1", 0, 0)],
        "docker0": ["172.17.0.1"],
        "eth0": ["169.254.3.4"],
        "wlan0": ["192.168.1.20", ("fe80::1", 0, 3), ("fd00::20", 0, 0)],
    }
    adapters = [
        ifaddr.Adapter(name, name, [SimpleNamespace(ip=ip) for ip in ips[name]]) for name in ips
    ]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.delenv("JOURNAL_STREAM", raising=False)


@pytest.fixture
def banner(monkeypatch):
    def show(address, *, encoding="utf-8", terminal=True, secret=None, has_a_copy=True):
        screen = io.TextIOWrapper(io.BytesIO(), encoding)
        screen.isatty = lambda: terminal
        with monkeypatch.context() as patch:
            patch.setattr(sys, "stdout", screen)
            announce(address, Path("/games"), secret, has_a_copy=has_a_copy)
        return screen.buffer.getvalue().decode(encoding).splitlines()

    return show


def test_it_shows_the_home_networks_address_its_qr_code_and_the_folder(banner):
    address, data, *code, _ = banner(PI)
    assert address == f"Sobremesa is at {LINK} (for anyone on this network)"
    assert data == "Its data is in /games"
    lines = [re.sub("\x1b.*?m", "", line) for line in code]
    dark = [[char not in lit for char in line] for line in lines for lit in ("█▀", "█▄")]
    assert dark[:-1] == SQUARES


def test_a_terminal_without_utf8_gets_the_code_in_colours(banner):
    code = banner(PI, encoding="ascii")[2:-1]
    assert [[colour == "40" for colour in re.findall("4[07]", line)] for line in code] == SQUARES


def test_the_journal_gets_no_qr_code(banner, monkeypatch):
    monkeypatch.setenv("JOURNAL_STREAM", "8:1234")
    assert len(banner(PI, terminal=False)) == 2


def test_a_link_that_no_phone_could_open_gets_no_qr_code(banner):
    address, _ = banner(Address("127.0.0.1", 8080), terminal=False)
    assert address.endswith("(on this computer only)")


def test_a_server_on_ipv6_gives_an_ipv6_link(banner):
    assert "http://[fd00::20]:8080" in banner(Address("::", 8080))[0]


def test_the_hosts_link_comes_after_the_players(banner):
    assert banner(PI, secret="sesame")[-2] == f"{LINK}/host-link/sesame"


def test_a_name_at_home_is_shown_but_the_code_has_the_address_that_any_phone_can_reach(banner):
    _, name, *rest = banner(Address("0.0.0.0", 8080, home_name="pi.local"))
    assert ("http://pi.local:8080" in name, rest) == (True, banner(PI)[1:])


def test_and_that_its_backups_would_go_with_the_card_until_there_is_a_copy(banner):
    told = ["sobremesa setup" in "".join(banner(PI, has_a_copy=copy)) for copy in (False, True)]
    assert told == [True, False]
