"""The real server, in a process of its own on loopback."""

import json
import multiprocessing
import os
import socket
import subprocess
import sys
import time
import urllib.request
from pathlib import Path

from storage.checksums import sound_lines
from storage.matches.log import name_of, parse_log

ROOT = Path(__file__).parents[1]

# Every table starts from the same luck, so a rare deal never decides a test.
SAME_LUCK = """
import random, core.live.lobby
create = core.live.lobby.Lobby._create

def create_with_same_luck(lobby, *arguments):
    object.__setattr__(lobby.services, "rng", random.Random(1))
    return create(lobby, *arguments)

core.live.lobby.Lobby._create = create_with_same_luck
"""
# Every test comes from one address, and asks for pages faster than any household.
ONE_ADDRESS = "import core.limits; core.limits.PAGES = core.limits.Rate(10**6, 1)"


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def clean_environment():
    """NiceGUI behaves differently when it sees pytest's variables."""
    kept = {k: v for k, v in os.environ.items() if not k.startswith(("PYTEST", "SOBREMESA"))}
    return kept | {"SOBREMESA_SETTINGS": os.devnull}


def sobremesa(*arguments):
    command = [sys.executable, str(ROOT / "main.py"), *map(str, arguments)]
    return subprocess.run(
        command, capture_output=True, text=True, env=clean_environment(), timeout=60
    )


_FORKS = multiprocessing.get_context("forkserver")
_FORKS.set_forkserver_preload(["tests.server", "tests.preload"])
COLD = [sys.executable]


class _Forked:
    """As much of a `Popen` as `Server` uses. Importing NiceGUI is most of a cold start."""

    def __init__(self, program, arguments, output):
        job = program, arguments, output, clean_environment()
        # Under any other name, NiceGUI takes it for a worker and does not serve.
        self._process = _FORKS.Process(target=_run, args=job, name="MainProcess")
        self._process.start()
        self.pid = self._process.pid
        self.terminate, self.kill = self._process.terminate, self._process.kill

    def poll(self):
        return self._process.exitcode

    def wait(self, timeout=None):
        self._process.join(timeout)
        return self.poll()


def _run(program, arguments, output, environment):
    os.environ.clear()
    os.environ.update(environment)
    descriptor = os.open(output, os.O_WRONLY | os.O_CREAT | os.O_APPEND)
    for stream in (1, 2):
        os.dup2(descriptor, stream)
    sys.argv[1:] = map(str, arguments)
    exec(program, {})


class Server:
    def __init__(self, folder, *flags, pace=0, prelude="", same_luck=True, python=None):
        """`prelude` is Python that runs in the server first, to put a fault or a short limit in.

        With a `python`, such as `COLD`, it starts from nothing as a host's would.
        """
        self.data = Path(folder) / "data"
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.process = None
        self._python = python
        self._output = Path(folder) / "server.log"
        self._arguments = ["serve", "--host", "127.0.0.1", "--port", str(self.port)]
        self._arguments += ["--data", str(self.data), "--pace", str(pace), *flags]
        prelude += SAME_LUCK if same_luck else ""
        self._program = f"{ONE_ADDRESS}\n{prelude}\nimport sys, main\nsys.exit(main.main())"

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.kill()

    @property
    def output(self):
        return self._output.read_text()

    def add_flags(self, *flags):
        self._arguments += flags

    def add_prelude(self, code):
        self._program = f"{code}\n{self._program}"

    def start(self):
        self.process = self._launch()
        deadline = time.monotonic() + 60
        while self.process.poll() is None and time.monotonic() < deadline:
            try:
                urllib.request.urlopen(f"{self.url}/healthz", timeout=30).close()
            except OSError:
                time.sleep(0.02)  # nothing announces an open port, so it has to be asked
            else:
                return self
        self.kill()
        raise RuntimeError(f"The server did not start:\n{self.output}")

    def _launch(self):
        if not self._python:
            return _Forked(self._program, self._arguments, self._output)
        with self._output.open("a") as output:
            return subprocess.Popen(
                [*self._python, "-c", self._program, *self._arguments],
                cwd=ROOT,
                env=clean_environment(),
                stdout=output,
                stderr=subprocess.STDOUT,
            )

    def stop(self):
        self.process.terminate()
        return self.process.wait(30)

    def kill(self):
        self.process.kill()
        self.process.wait()

    def restart(self):
        self.kill()
        self.start()

    def match(self, link):
        """The match at a link, as it is on disk."""
        log = self.data / name_of(link.split("/t/")[1].split("?")[0])
        return parse_log(sound_lines(log.read_bytes()))

    def replay(self, link):
        """What `sobremesa replay --json` says of the record that a player would download."""
        record = self.data.parent / "record.json"
        with urllib.request.urlopen(link.replace("/t/", "/record/")) as response:
            record.write_bytes(response.read())
        return json.loads(sobremesa("replay", "--json", record).stdout)
