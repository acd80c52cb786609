import shutil
import sys
from typing import NamedTuple

import pytest

import main
from tests.hosting.evening import hold_an_evening
from tests.hosting.pi import Pi
from tests.server import Server


class Said(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def link(self):
        return self.out.splitlines()[-1]

    @property
    def complaint(self):
        """A command that fails says why in one line."""
        assert self.status != 0
        [line] = self.err.splitlines()
        return line


@pytest.fixture
def sobremesa(monkeypatch, capsys):
    """Any command but `serve`, in this process, which is many times quicker."""

    def run(*arguments, program=main.__file__, **variables):
        with monkeypatch.context() as patch:
            patch.setattr(sys, "argv", [str(program), *map(str, arguments)])
            for name, value in variables.items():
                patch.setenv(name, value)
            try:
                status = main.main()
            except SystemExit as stop:
                status = stop.code
        return Said(status, *capsys.readouterr())

    return run


@pytest.fixture(scope="session")
def evening(tmp_path_factory):
    """The matches of one evening, on a server that has since stopped. Tests work on a copy."""
    with Server(tmp_path_factory.mktemp("evening")) as server:
        played = hold_an_evening(server)
        server.stop()
    return played


@pytest.fixture
def data(evening, tmp_path):
    return shutil.copytree(evening.data, tmp_path / "data")


@pytest.fixture
def pi(tmp_path, monkeypatch):
    pi = Pi(tmp_path / "pi", monkeypatch)
    yield pi
    pi.switch_off()
