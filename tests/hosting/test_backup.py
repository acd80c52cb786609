import errno
import io
import json
import os
import shutil
import tarfile
import tracemalloc
from random import Random
from types import SimpleNamespace

import pytest

from storage.backup import archives, create
from storage.backup.create import back_up
from storage.folder import DataFolder
from tests.client import Browser
from tests.hosting.evening import contents, id_of
from tests.server import Server


@pytest.fixture
def backup(sobremesa, data, tmp_path):
    file = tmp_path / "backup.tar.gz"
    assert sobremesa("backup", file, "--data", data).status == 0
    return file


@pytest.fixture
def round_trip(sobremesa, data, tmp_path):
    def run():
        assert sobremesa("backup", tmp_path / "trip.tgz", "--data", data).status == 0
        assert sobremesa("restore", tmp_path / "trip.tgz", "--data", tmp_path / "new").status == 0
        return contents(tmp_path / "new")

    return run


def repack(file, name, held=b"", *, replacing=True, **fields):
    """Put one more member at the end, or take one out if it holds `None`."""
    with tarfile.open(file) as tar:
        members = [(member, tar.extractfile(member).read()) for member in tar]
    members = [pair for pair in members if not (replacing and pair[0].name == name)]
    if held is not None:
        members.append((tarfile.TarInfo(name), held))
        for field, value in {"size": len(held), **fields}.items():
            setattr(members[-1][0], field, value)
    with tarfile.open(file, "w:gz") as tar:
        for member, data in members:
            tar.addfile(member, io.BytesIO(data))


@pytest.mark.anyio
async def test_a_match_backed_up_in_the_middle_goes_on_from_a_restored_copy(sobremesa, tmp_path):
    file, rng = tmp_path / "backup.tar.gz", Random(1)
    server = Server(tmp_path)
    async with Browser(server.url) as ana, Browser(server.url) as bea:
        with server:
            table = await ana.open_table("apalabrados", name="Ana")
            tabs = [table, await bea.sit(table.link, "Bea")]
            for tab in tabs:
                await tab.until(lambda tab=tab: tab.turn >= 3)
            await next(tab for tab in tabs if tab.can_move).move(rng)
            saved = server.match(table.link)
            assert sobremesa("backup", file, "--data", server.data).status == 0
        shutil.rmtree(server.data)
        assert sobremesa("restore", file, "--data", server.data).status == 0
        assert server.match(table.link) == saved
        with server:
            assert id_of(table) in (await ana.open()).html
            tabs = [await browser.open(table.link) for browser in (ana, bea)]
            await next(tab for tab in tabs if tab.offers("accept")).tap("accept")
    assert server.match(table.link).events[: saved.turn_number] == saved.events
    assert server.match(table.link).outcome.scores != saved.outcome.scores


def test_it_keeps_logs_players_and_word_lists_but_no_private_link(sobremesa, data, round_trip):
    for name in ("català.txt", "català.TXT", "GALEGO.TXT"):
        (data / "words" / name).write_text("taula\n")
    sobremesa("reset-key", "Ana", "--data", data)
    left_out = ("links/", "backups/", "notes.", "address.", "last-backup.", "daily-backups.")
    assert round_trip() == {k: v for k, v in contents(data).items() if not k.startswith(left_out)}


def test_a_backup_is_private_and_replaces_nothing_unasked(sobremesa, data, backup):
    def back_up(*arguments):
        return sobremesa("backup", *arguments, "--data", data)

    assert backup.stat().st_mode & 0o777 == 0o600
    assert "--overwrite" in back_up(backup).complaint
    assert back_up(backup, "--overwrite").status == 0
    assert "outside the data folder" in back_up(data / "people.json", "--overwrite").complaint
    assert "not a file" in back_up(data.parent, "--overwrite").complaint
    assert "Cannot write" in back_up(data.parent / "missing/backup.tar.gz").complaint


@pytest.mark.parametrize("linked", ["matches", "people.json", "index/current.json"])
def test_a_link_that_leads_nowhere_leaves_the_old_backup(sobremesa, data, backup, linked):
    [path], whole = data.glob(linked), backup.read_bytes()
    path.rename(data.parent / "on another disk")
    path.symlink_to(data.parent / "unplugged")
    said = sobremesa("backup", backup, "--overwrite", "--data", data)
    assert said.complaint.startswith(f"Cannot reach {data / linked.partition('/')[0]}")
    assert backup.read_bytes() == whole


def test_it_is_never_all_in_memory(data, tmp_path):
    for number in range(40):
        (data / f"words/{number}.txt").write_bytes(Random(number).randbytes(200_000))
    tracemalloc.start()
    back_up(data, tmp_path / "large.tar.gz", overwrite=False)
    most = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert most < (tmp_path / "large.tar.gz").stat().st_size / 3


def test_data_is_replaced_only_when_asked_and_then_kept_aside(sobremesa, data, backup, evening):
    sobremesa("delete-match", evening.playing, "--yes", "--data", data)
    before = contents(data)
    assert "--overwrite" in sobremesa("restore", backup, "--data", data).complaint
    assert contents(data) == before
    said = sobremesa("restore", backup, "--overwrite", "--data", data)
    [aside] = data.glob("before-restore-*")
    assert str(aside) in said.out
    staying = ("lock", "address.json", "backups/")
    assert contents(aside) == {k: v for k, v in before.items() if not k.startswith(staying)}
    assert evening.playing[:6] in sobremesa("matches", "--data", data).out


def test_a_folder_where_nobody_has_played_needs_no_asking(sobremesa, backup, tmp_path):
    running = DataFolder(tmp_path / "new")
    assert "Stop it first" in sobremesa("restore", backup, "--data", running.path).complaint
    running.close()
    assert sobremesa("restore", backup, "--data", running.path).status == 0
    assert "Ana" in sobremesa("players", "--data", running.path).out


def test_a_disk_that_fills_leaves_the_data_as_it_was(sobremesa, data, backup, monkeypatch):
    def full(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    before = contents(data)
    monkeypatch.setattr(os, "fsync", full)
    assert "No space" in sobremesa("restore", backup, "--overwrite", "--data", data).complaint
    assert contents(data) == before


def flip_the_checksum(file):
    data = bytearray(file.read_bytes())
    data[-8] ^= 1
    file.write_bytes(data)


SPOILERS = {
    "not an archive": lambda file: file.write_text("hello"),
    "empty": lambda file: file.write_text(""),
    "cut short": lambda file: file.write_bytes(file.read_bytes()[:-30]),
    "wrong checksum": flip_the_checksum,
    "climbs out": lambda file: repack(file, "words/../../escaped.txt"),
    "absolute path": lambda file: repack(file, str(file.parent / "escaped.txt")),
    "symbolic link": lambda file: repack(file, "words/a.txt", type=tarfile.SYMTYPE, linkname=".."),
    "hard link": lambda f: repack(f, "words/a.txt", type=tarfile.LNKTYPE, linkname="format.json"),
    "stray file": lambda file: repack(file, "lock"),
    "a file twice": lambda file: repack(file, "format.json", b'{"format": 1}', replacing=False),
    "no format": lambda file: repack(file, "format.json", None),
    "newer format": lambda file: repack(file, "format.json", json.dumps({"format": 99}).encode()),
}


@pytest.mark.parametrize("spoil", SPOILERS.values(), ids=SPOILERS)
def test_a_bad_archive_gets_one_line_and_writes_nothing(sobremesa, data, backup, tmp_path, spoil):
    spoil(backup)
    before = contents(tmp_path)
    assert "backup" in sobremesa("restore", backup, "--overwrite", "--data", data).complaint
    assert contents(tmp_path) == before


def test_an_archive_that_is_too_large_is_refused(sobremesa, backup, tmp_path, monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=1000))
    assert "no room" in sobremesa("restore", backup, "--data", tmp_path / "new").complaint
    monkeypatch.setattr(archives, "LARGEST_FILE", 100)
    assert "not belong" in sobremesa("restore", backup, "--data", tmp_path / "new").complaint
    assert not (tmp_path / "new").exists()


def test_a_backup_is_not_restored_among_somebodys_own_files(sobremesa, backup, tmp_path):
    before = contents(tmp_path)
    assert "holds other files" in sobremesa("restore", backup, "--data", tmp_path).complaint
    assert contents(tmp_path) == before


def test_a_player_who_sits_down_meanwhile_is_saved(data, round_trip, monkeypatch):
    everyone, read = (data / "people.json").read_bytes(), create._read
    (data / "people.json").write_text("nobody yet")

    def save_and_then_read(path):
        if path.parent.name == "matches":
            (data / "people.json").write_bytes(everyone)
        return read(path)

    monkeypatch.setattr(create, "_read", save_and_then_read)
    assert round_trip()["people.json"] == everyone


def test_a_damaged_log_is_named_and_carried_along(sobremesa, data, evening, round_trip, tmp_path):
    (data / f"matches/{evening.finished}.jsonl").write_text("nonsense\n")
    said = sobremesa("backup", tmp_path / "named.tgz", "--data", data)
    assert f"matches/{evening.finished[:6]}*.jsonl is damaged" in said.out
    assert round_trip().items() >= {
        (f"matches/{k}", v) for k, v in contents(data / "matches").items()
    }
