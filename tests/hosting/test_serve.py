import json
import signal
import socket
import stat

import psutil
import pytest

from storage.notes import note_address
from tests.client import Browser
from tests.hosting.evening import id_of
from tests.server import COLD, Server, free_port, sobremesa
from tests.storage.folders import back_up_by_itself, opened


def complaint(*flags):
    ended = sobremesa("--host", "127.0.0.1", "--port", free_port(), *flags)
    assert (ended.returncode, ended.stdout) == (1, "")
    [line] = ended.stderr.splitlines()
    return line


def test_a_port_in_use_gets_one_line_and_no_banner(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert complaint("--data", tmp_path, "--port", port).startswith(f"Port {port} is in use.")
        assert "in use" in complaint("--data", tmp_path / "new", "--port", port)
    assert list(tmp_path.iterdir()) == []


def test_a_folder_that_cannot_be_written_gets_one_line(tmp_path):
    (tmp_path / "file").touch()
    assert complaint("--data", tmp_path / "file/data").startswith(f"Cannot write to {tmp_path}")


def test_a_second_server_on_one_folder_gets_one_line_and_changes_no_address(server):
    assert "already running" in complaint("--data", server.data)
    assert "already running" in complaint("--data", server.data, "--port", server.port)
    assert json.loads((server.data / "address.json").read_text())["port"] == server.port


@pytest.mark.anyio
@pytest.mark.parametrize("stop", [signal.SIGTERM, signal.SIGINT], ids=["SIGTERM", "Ctrl-C"])
async def test_it_says_where_it_is_and_stops_cleanly_with_players_connected(tmp_path, stop):
    with Server(tmp_path, python=COLD) as server:
        async with Browser(server.url) as ana:
            table = await ana.open_table("apalabrados", name="Ana")
            assert psutil.Process(server.process.pid).children() == []
            server.process.send_signal(stop)
            assert server.process.wait(30) == 0
    address, data, opened, stopped = server.output.splitlines()
    assert (server.url in address, str(server.data) in data) == (True, True)
    assert (id_of(table)[:6] in opened, stopped.endswith("Stopped")) == (True, True)
    assert id_of(table) in (server.data / "index/current.json").read_text()


@pytest.mark.anyio
async def test_other_programs_variables_change_nothing(tmp_path):
    theirs = {
        "WEB_CONCURRENCY": "2",
        "PYTEST_CURRENT_TEST": "a test",
        "NICEGUI_USER_SIMULATION": "true",
        "MARKDOWN_CONTENT_CACHE_SIZE": "large",
        "WEBSOCKETS_MAX_NUM_HEADERS": "1",
    }
    with Server(tmp_path, python=COLD, prelude=f"import os; os.environ.update({theirs})") as server:
        async with Browser(server.url) as ana:
            await ana.open_table("apalabrados", name="Ana")
    assert "Traceback" not in server.output


@pytest.mark.anyio
async def test_it_writes_only_in_its_folder_and_only_for_its_owner(tmp_path):
    home = tmp_path / "home"
    home.mkdir()
    (tmp_path / "data/words").mkdir(parents=True)
    (tmp_path / "data/words/mine.txt").write_text("casa\nmesa\n")
    before = set(tmp_path.rglob("*"))
    prelude = (
        f"import os, main; os.chdir({str(home)!r}); os.umask(0)\n"
        "os.environ.update(HOME=os.getcwd(), TMPDIR=os.getcwd())"
    )
    with Server(tmp_path, python=COLD, prelude=prelude) as server:
        async with Browser(server.url) as ana:
            await ana.open_table("bolas", name="Ana")
        server.stop()
    written = set(server.data.rglob("*")) - before
    assert list(home.iterdir()) == []
    assert server.data / "words/mine.graph" in written
    assert [path for path in written if stat.S_IMODE(path.stat().st_mode) & 0o077] == []


@pytest.mark.anyio
async def test_a_server_that_nobody_plays_on_writes_nothing_even_to_start(data, evening):
    def stamps():
        files = (path for path in data.rglob("*") if path.is_file() and path.name != "lock")
        return {path: path.stat().st_mtime_ns for path in files}

    server = Server(data.parent, "--language", "ca")
    note_address(data, "127.0.0.1", server.port, None)
    (data / "notes.json").unlink(missing_ok=True)  # a start uses them up
    with opened(data) as folder:
        await back_up_by_itself(folder)
    before = stamps()
    with server:
        async with Browser(server.url, language="de") as visitor:
            lobby = await visitor.open()
            assert 'lang="ca" aria-current="true"' in lobby.html
            await visitor.open(f"/t/{evening.finished}")
        assert stamps() == before
    assert len(server.output.splitlines()) == 2
