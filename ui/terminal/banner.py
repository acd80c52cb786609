"""What the server says once it is up: where to go, and where the data is."""

import contextlib
import os
import sys
from itertools import zip_longest
from pathlib import Path

import segno

from ui.site.address import Address, Reach, reach
from ui.site.paths import host_link_path
from ui.terminal.screen import is_journal

# Said outright, so that the code scans on a light theme and on a dark one.
_WHITE_ON_BLACK, _ON_WHITE, _ON_BLACK, _PLAIN = "\x1b[97;40m", "\x1b[47m", "\x1b[40m", "\x1b[0m"
_LIT_HALVES = {(0, 0): "█", (0, 1): "▀", (1, 0): "▄", (1, 1): " "}
_WHO_CAN_COME = {
    Reach.THIS_COMPUTER: "on this computer only",
    Reach.THIS_NETWORK: "for anyone on this network",
    Reach.ANYWHERE: "for anyone with the link",
}


def announce(address: Address, data: Path, host_secret: str | None, *, has_a_copy: bool) -> None:
    lines = [*where_to_go(address), f"Its data is in {data}"]
    if reach(address.url) is not Reach.THIS_COMPUTER and not is_journal():
        lines += qr_code(address.url)
    lines += for_the_host(address, host_secret)
    if sys.stdout.isatty():
        if not has_a_copy:
            lines.append("`sobremesa setup` starts it at boot, and copies its backups to a stick.")
        lines.append("Press Ctrl-C to stop.")
    with contextlib.suppress(OSError):  # people can play whether or not anyone reads this
        print(*lines, sep="\n", flush=True)


def where_to_go(address: Address) -> list[str]:
    lines = [f"Sobremesa is at {address.url} ({_WHO_CAN_COME[reach(address.url)]})"]
    if address.lasting_url not in (None, address.url):
        lines.append(f"Most devices can also use {address.lasting_url}, which does not change")
    return lines


def for_the_host(address: Address, secret: str | None) -> list[str]:
    if secret is None:
        return []
    link = address.url + host_link_path(secret)
    code = [] if reach(link) is Reach.THIS_COMPUTER else qr_code(link)
    return ["To become the host, open this on the phone that you play on:", *code, link]


def qr_code(link: str) -> list[str]:
    """Its lines, or none where the terminal has neither block characters nor colours."""
    rows = list(segno.make_qr(link, mask=2).matrix_iter(border=2))
    colours = sys.stdout.isatty() and os.environ.get("TERM") != "dumb"
    if _can_print("".join(_LIT_HALVES.values())):
        pairs = zip_longest(rows[::2], rows[1::2], fillvalue=[0] * len(rows))
        lines = ["".join(_LIT_HALVES[both] for both in zip(*pair, strict=True)) for pair in pairs]
        return [_WHITE_ON_BLACK + line + _PLAIN for line in lines] if colours else lines
    squares = (f"{_ON_WHITE}  ", f"{_ON_BLACK}  ")
    return ["".join(squares[dark] for dark in row) + _PLAIN for row in rows if colours]


def _can_print(text: str) -> bool:
    try:
        text.encode(sys.stdout.encoding)
    except UnicodeError:
        return False
    return True
