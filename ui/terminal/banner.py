"""What the server says once it is up: where to go, and where the data is."""

import contextlib
import os
import shlex
import sys
from itertools import zip_longest
from pathlib import Path

import segno

from ui.site.address import Address, Reach, reach
from ui.terminal.screen import is_journal
from ui.terminal.settings import DATA

# Said outright, so that the code scans on a light theme and on a dark one.
_WHITE_ON_BLACK, _ON_WHITE, _ON_BLACK, _PLAIN = "\x1b[97;40m", "\x1b[47m", "\x1b[40m", "\x1b[0m"
_LIT_HALVES = {(0, 0): "█", (0, 1): "▀", (1, 0): "▄", (1, 1): " "}
_WHO_CAN_COME = {
    Reach.THIS_COMPUTER: "on this computer only",
    Reach.THIS_NETWORK: "for anyone on this network",
    Reach.ANYWHERE: "for anyone with the link",
}


def announce(address: Address, data: Path, *, has_host: bool, has_a_copy: bool) -> None:
    url = address.url
    lines = [f"Sobremesa is at {url} ({_WHO_CAN_COME[reach(url)]})", f"Its data is in {data}"]
    if reach(url) is not Reach.THIS_COMPUTER and not is_journal():
        lines += qr_code(url)
    if sys.stdout.isatty():
        if not has_host:
            flag = "" if data == DATA.default else f" --data {shlex.quote(str(data))}"
            lines.append(f"To look after it from your phone, run: sobremesa host-link{flag}")
        if not has_a_copy:
            lines.append("Its backups are on this same disk. --backup-to keeps a copy on another.")
        lines.append("Press Ctrl-C to stop.")
    with contextlib.suppress(OSError):  # people can play whether or not anyone reads this
        print(*lines, sep="\n", flush=True)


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
