"""The committed data folder of format 1, and what is in it. It is never written again."""

import errno
import os
import shutil
from contextlib import closing
from pathlib import Path

from storage.backup.daily import DailyBackups
from storage.faults import FaultLog
from storage.folder import DataFolder
from storage.host import HostFiles
from storage.matches.log import name_of
from tests.client import Browser

FORMAT_1 = Path(__file__).parents[1] / "fixtures" / "format-1"

BOLAS_OVER, APALABRADOS_OVER = "ay6v73dmyugst5vtdma9", "a2qvy5uuzhgyhs3hkw2e"
BOLAS_PAUSED, AWAITING_VERDICT = "d55syvy4t85ahfsjyhvb", "smcwmnyezafmba7xq65x"
NOT_STARTED, WITH_COMPUTER = "5tku74z26bdpfk2z5a2x", "fc7dpgv6tsvury7qhkfk"
MATCHES = {BOLAS_OVER, APALABRADOS_OVER, BOLAS_PAUSED, AWAITING_VERDICT, NOT_STARTED, WITH_COMPUTER}

ANA, BIEL = "Ana", "Biel·la Muñoz"
KEYS = {ANA: "clau de l'Ana", BIEL: "contraseña"}
COOKIES = {ANA: "ana" + "2" * 29, BIEL: "b" + "3" * 31}
SEAT_LINK = f"/seat/{BOLAS_PAUSED}/0/f8r76ymuk5v26w4m7v3x3hs28mmux9nz"


def browser_of(server, stack, start=None):
    """From format 2 on, a fixture's cookies are known by their start. With none, it is new."""
    headers = start and {"Cookie": f"sobremesa={(start + '2345' * 8)[:32]}"}
    return stack.push_async_exit(Browser(server.url, headers=headers))


def copy_to(path):
    return shutil.copytree(FORMAT_1, path)


def opened(path):
    return closing(DataFolder(path))


def converted(path):
    DataFolder(copy_to(path)).close()
    shutil.rmtree(next(path.glob("before-upgrade-*")))
    return path


def log_of(path, match_id):
    return path / name_of(match_id)


def index_of(path):
    with opened(path) as data:
        return {summary["id"]: summary for summary in data.index.all()}


def back_up_by_itself(data, elsewhere=None):
    """As a server does when it starts."""
    return DailyBackups(data.path, elsewhere).look(data.read_through)


def host_files(data):
    return HostFiles(data, DailyBackups(data.path, None), FaultLog(data.path))


def no_space(*_):
    raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
