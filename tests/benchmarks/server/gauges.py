"""What Linux says that a server's process has used."""

import asyncio
import contextlib
import re
import time
from pathlib import Path

import psutil


def cpu_time(server):
    """Of all its threads. The clock is `clock_getcpuclockid`'s; /proc counts only hundredths."""
    return time.clock_gettime(~server.process.pid << 3 | 2)


def resident(server):
    return psutil.Process(server.process.pid).memory_info().rss


def most_resident(server):
    return _peak_in(Path(f"/proc/{server.process.pid}/status").read_text())


def _peak_in(status):
    return 1024 * int(re.search(r"VmHWM:\s*(\d+)", status)[1])


def written(server):
    """In whole pages, as they go to the disk."""
    return psutil.Process(server.process.pid).io_counters().write_bytes


class Meter:
    """Adds up a server's CPU time over the stretches in which it is `running`."""

    def __init__(self, server):
        self.seconds = 0
        self._server = server

    @contextlib.asynccontextmanager
    async def running(self):
        before = await self._once_idle()
        yield
        self.seconds += await self._once_idle() - before

    async def _once_idle(self):
        """Work that follows the reply counts too, and a busy process's clock is a tick behind."""
        process = psutil.Process(self._server.process.pid)
        while True:
            await asyncio.sleep(0.002)
            if process.status() != psutil.STATUS_RUNNING:
                return cpu_time(self._server)
