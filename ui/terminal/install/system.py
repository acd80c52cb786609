"""Changing this computer in steps, which are all taken back if one fails."""

import contextlib
import os
import re
import shlex
import shutil
import subprocess
import time
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from ui.site.address import local_url
from ui.terminal import probes
from ui.terminal.screen import Mistake, complain

ROOT = Path("/")
SERVICE = "sobremesa"
_SECONDS_TO_START = 600
"""The first start of a new format converts years of matches."""


class Step(NamedTuple):
    says: str
    do: Callable[[], object]
    undo: Callable[[], object] = lambda: None
    """It is also called for a `do` that failed half way."""


def take(steps: Sequence[Step]) -> None:
    with contextlib.ExitStack() as undoing:
        for step in steps:
            if step.says:
                print(f"{step.says}…")
            undoing.callback(_take_back, step)
            try:
                step.do()
            except (Mistake, OSError) as error:
                raise Mistake(f"{error} What had been done was taken back.") from error
        undoing.pop_all()


def _take_back(step: Step) -> None:
    try:
        step.undo()
    except (Mistake, OSError) as error:
        complain(f"This could not be taken back: {step.says}. {error}")


def run(*command: str | Path, given: str | None = None, aloud: bool = False) -> str:
    """Returns what it printed. `aloud` is for one that may have something to ask."""
    words = list(map(str, command))
    try:
        done = subprocess.run(words, input=given, text=True, capture_output=not aloud)
    except OSError as error:
        raise Mistake(f"Cannot run {words[0]}: {error.strerror}.") from error
    if done.returncode:
        lines = (done.stderr or done.stdout or "").strip().splitlines()
        # pip ends with advice, and has the cause further up.
        causes = [line for line in lines if re.match(r"\s*(ERROR|fatal):", line)] or lines[-1:]
        why = f": {causes[0].strip().rstrip('.')}" if causes else ""
        raise Mistake(f"`{shlex.join(words)}` failed{why}.")
    return done.stdout


def as_root(*command: str | Path, given: str | None = None, aloud: bool = False) -> str:
    """Where there is no sudo, whoever runs this is root or is refused."""
    return run(*(["sudo"] if shutil.which("sudo") else []), *command, given=given, aloud=aloud)


def systemctl(*arguments: str) -> None:
    as_root("systemctl", *arguments)


def unit_is(state: str, unit: str = SERVICE) -> bool:
    try:
        run("systemctl", f"is-{state}", "--quiet", unit)
    except Mistake:
        return False
    return True


def unit_file() -> Path:
    return ROOT / f"etc/systemd/system/{SERVICE}.service"


def refuse_sudo() -> None:
    if os.geteuid() == 0 and "SUDO_USER" in os.environ:
        raise Mistake("Run this with no sudo before it. It asks for sudo where it needs it.")


def text_of(file: Path) -> str:
    return file.read_text() if file.exists() else ""


def writing(says: str, file: Path, text: str) -> Step:
    """Of a file that systemd reads. With no text, it is removed."""
    return Step(says, partial(_write, file, text), partial(_write, file, text_of(file)))


def _write(file: Path, text: str) -> None:
    if text == text_of(file):
        return
    if text:
        # Renamed once it is whole, since a Pi does not boot with half an fstab.
        new = file.with_name(f".{file.name}.new")
        as_root("tee", new, given=text)
        as_root("chmod", "644", new)
        as_root("sync", new)
        as_root("mv", new, file)
    else:
        as_root("rm", file)
    systemctl("daemon-reload")


def restart(host: str, port: int) -> None:
    systemctl("restart", SERVICE)
    if not comes_up(local_url(host, port), partial(unit_is, "active")):
        raise Mistake(f"The server did not start. `journalctl -u {SERVICE}` says why.")


def comes_up(url: str, is_running: Callable[[], bool]) -> bool:
    deadline = time.monotonic() + _SECONDS_TO_START
    while is_running() and time.monotonic() < deadline:
        try:
            probes.reflect(url)
        except probes.NoAnswer:
            time.sleep(0.2)
        else:
            return True
    return False
