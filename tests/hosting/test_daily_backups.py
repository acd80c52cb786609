import asyncio
import os
import shutil
import time
from datetime import timedelta
from pathlib import Path
from types import SimpleNamespace

import pytest

from core.store import Trouble
from storage import owner
from storage.backup import daily, mounts
from storage.backup.daily import DailyBackups, backup_state, worth_keeping
from tests.hosting.evening import contents
from tests.server import Server
from tests.storage.folders import no_space


class Host:
    """A data folder, a stick, and the time that the server has been running."""

    def __init__(self, data, stick):
        self.data, self.stick, self.running, self.readings = data, stick, 0, 0
        self.start()

    def start(self):
        self.backups = DailyBackups(self.data, self.stick)

    def play(self):
        with (self.data / "words/mine.txt").open("a") as words:
            words.write("mesa\n")

    def wait(self, **span):
        """Returns what is on the stick."""
        self.running += timedelta(**span).total_seconds()
        asyncio.run(self.backups.look(self._read_through))
        return sorted(self.stick.glob("*"))

    async def _read_through(self):
        self.readings += 1


@pytest.fixture
def host(data, tmp_path, monkeypatch):
    (tmp_path / "stick").mkdir()
    shutil.rmtree(data / "backups", ignore_errors=True)
    host = Host(data, tmp_path / "stick")
    monkeypatch.setattr(daily, "time", SimpleNamespace(monotonic=lambda: host.running))
    return host


def test_the_first_is_made_at_once_and_restores(host, sobremesa, tmp_path):
    [file] = host.wait()
    assert backup_state(host.data)[1:4] == (str(file), str(host.stick), None)
    assert sobremesa("restore", file, "--data", tmp_path / "new").out.startswith("Restored 3 ")


def test_a_server_that_is_root_in_anothers_folder_stays_root(host, monkeypatch):
    """As in a container. For as long as it was anyone else, no table could open its log."""
    users = []
    monkeypatch.setattr(owner, "_is_root_in_anothers", lambda folder: True)
    monkeypatch.setattr(os, "setegid", lambda group: None)
    monkeypatch.setattr(os, "seteuid", users.append)
    assert (len(host.wait()), users) == (1, [])


def test_with_no_setting_they_go_beside_the_data(host, sobremesa, tmp_path):
    host.backups = DailyBackups(host.data, None)
    host.wait()
    [file] = (host.data / "backups").iterdir()
    assert sobremesa("restore", file, "--data", tmp_path / "new").out.startswith("Restored 3 ")


def test_an_idle_server_reads_everything_each_day_and_writes_nothing(host):
    host.wait()
    before = {path: path.stat().st_mtime_ns for path in host.data.parent.rglob("*")}
    host.start()
    for _ in range(6):
        host.wait(hours=12)
    assert {path: path.stat().st_mtime_ns for path in host.data.parent.rglob("*")} == before
    assert host.readings == 4


def test_a_busy_one_makes_one_a_day(host):
    host.wait()
    host.play()
    assert (len(host.wait(hours=23)), len(host.wait(hours=1))) == (1, 2)


@pytest.mark.parametrize("dates", [[0] * 4, [2 * 10**9, 0, 10**9, 5]])
def test_a_pi_that_is_only_on_for_game_nights_makes_one_each_night(host, monkeypatch, dates):
    for night, date in enumerate(dates, 1):
        monkeypatch.setattr(time, "time", lambda date=date: date)
        host.running = 0
        host.start()
        host.play()
        assert len(host.wait(minutes=10)) == night


def test_two_years_leave_seven_days_four_weeks_and_twelve_months():
    kept = set()
    for day in range(1, 731):
        kept = worth_keeping({*kept, day}, daily.ELSEWHERE)
    assert sorted(kept) == [*range(364, 673, 28), *range(700, 722, 7), *range(724, 731)]


def test_it_thins_out_only_its_own_and_keeps_few_beside_the_data(host):
    others = {"photo.jpg", "sobremesa.tar.gz", "sobremesa-2026-02-01-others-1-abc.tar.gz"}
    for name in others:
        (host.stick / name).touch()
    for _ in range(12):
        host.play()
        on_the_stick = {file.name for file in host.wait(days=1)}
    assert (len(on_the_stick), on_the_stick > others) == (3 + 7, True)
    assert len(contents(host.data / "backups")) == 4


def test_they_give_up_their_room_to_play_but_never_the_last(host, monkeypatch):
    for _ in range(3):
        host.play()
        host.wait(days=1)
    newest = max((host.data / "backups").iterdir())
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=10**6))
    host.play()
    host.wait(days=1)
    assert list((host.data / "backups").iterdir()) == [newest]
    assert host.backups.state().trouble is Trouble.FULL


def test_one_that_has_rotted_is_made_again(host):
    [file] = host.wait()
    file.write_bytes(file.read_bytes()[:-9])
    assert [daily.reads_back(each) for each in host.wait(days=1)] == [True]


def test_a_backup_by_hand_is_noted_and_does_not_stand_for_the_daily_one(host, sobremesa, tmp_path):
    host.wait()
    host.play()
    sobremesa("backup", tmp_path / "mine.tar.gz", "--data", host.data)
    assert backup_state(host.data).file == str(tmp_path / "mine.tar.gz")
    assert len(host.wait(days=1)) == 2


def test_a_missing_stick_is_told_once_and_gets_its_backup_when_it_comes(host, caplog):
    host.stick.rmdir()
    for _ in range(3):
        host.wait(minutes=10)
    assert caplog.messages == [
        f"No daily backup: {host.stick} is missing, or its disk is not mounted."
    ]
    assert (backup_state(host.data).trouble, host.stick.exists()) == (Trouble.MISSING, False)
    host.stick.mkdir()
    assert (len(host.wait()), backup_state(host.data).trouble) == (1, None)


def test_a_mount_point_of_fstab_counts_as_missing_until_it_is_mounted(host, tmp_path, monkeypatch):
    monkeypatch.setattr(mounts, "FSTAB", tmp_path / "fstab")
    mounts.FSTAB.write_text(f"# {tmp_path} {tmp_path}\nLABEL=A\t{host.stick} ext4 nofail 0 2\n")
    assert (host.wait(), host.backups.state().trouble) == ([], Trouble.MISSING)
    monkeypatch.setattr(Path, "is_mount", lambda path: path == host.stick)
    assert len(host.wait()) == 1


def test_so_does_a_place_where_a_disk_has_been(host, monkeypatch):
    with monkeypatch.context() as plugged_in:
        plugged_in.setattr(Path, "is_mount", lambda path: path == host.stick)
        [file] = host.wait()
    file.unlink()
    host.start()
    assert (host.wait(), host.backups.state().trouble) == ([], Trouble.MISSING)


@pytest.mark.parametrize(("mounted", "missing"), [("/", True), ("/mnt/usb", False)])
def test_and_one_where_disks_usually_go(monkeypatch, mounted, missing):
    monkeypatch.setattr(Path, "is_mount", lambda path: str(path) == mounted)
    assert mounts.is_unmounted(Path("/mnt/usb/games")) == missing


def test_a_full_disk_is_a_warning_and_costs_no_older_backup(host, monkeypatch, caplog):
    host.wait()
    before = contents(host.stick)
    host.play()
    monkeypatch.setattr(os, "fsync", no_space)
    host.wait(days=1)
    assert (contents(host.stick), host.backups.state().trouble) == (before, Trouble.FULL)
    assert "No space left" in caplog.text


def test_an_archive_that_does_not_read_back_is_no_backup(host, monkeypatch, caplog):
    def write_badly(file, pieces):
        file.write_bytes(b"".join(pieces)[:-8] + bytes(8))

    monkeypatch.setattr(daily, "replace_file", write_badly)
    assert host.wait() == []
    assert f"No daily backup: {host.stick} did not keep what was written to it." in caplog.messages


def test_a_data_folder_that_has_gone_makes_no_empty_backup(host):
    [whole] = host.wait()
    shutil.rmtree(host.data)
    assert (host.wait(days=1), host.backups.state().trouble) == ([whole], Trouble.FAILED)


def test_a_bug_is_a_warning_too(host, monkeypatch):
    monkeypatch.setattr(daily, "Backup", None)
    assert (host.wait(), host.backups.state().trouble) == ([], Trouble.FAILED)


def test_a_server_makes_one_as_it_starts_and_does_not_wait_for_it_to_stop(data, tmp_path):
    stick = tmp_path / "stick"
    stick.mkdir()
    shutil.rmtree(data / "backups", ignore_errors=True)
    os.mkfifo(tmp_path / "begun")
    never_ending = (
        "import storage.backup.daily as d, threading\n"
        f"begun = {str(tmp_path / 'begun')!r}\n"
        "d.reads_back = lambda _: open(begun, 'w') and threading.Event().wait()"
    )
    with Server(tmp_path, "--backup-to", stick, prelude=never_ending) as server:
        (tmp_path / "begun").read_text()
        assert server.stop() == 0
    assert server.output.endswith("Stopped\n")


def test_giving_up_the_stick_leaves_no_old_warning(host):
    host.stick.rmdir()
    host.wait()
    DailyBackups(host.data, None)
    assert backup_state(host.data)[2:] == ("", None, "", "")


def test_they_may_not_go_in_the_data_folder(sobremesa, tmp_path):
    said = sobremesa("service", "--data", tmp_path, "--backup-to", tmp_path / "backups")
    assert said.complaint.startswith("--backup-to must be outside the data folder")
