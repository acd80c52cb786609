import errno
import logging
import os
import shutil
import time
from datetime import datetime, timedelta
from pathlib import Path

import pytest

from core.store import Trouble
from storage import daily_backups, mounts, owner
from storage.daily_backups import DailyBackups
from storage.generations import worth_keeping
from storage.last_backup import backup_state, has_changed
from tests.hosting.evening import contents
from tests.server import Server

NOON = datetime(2026, 3, 1, 12)


class Host:
    """A data folder, a stick, and a clock that the test moves."""

    def __init__(self, data, stick):
        self.data, self.stick, self.now = data, stick, NOON
        self.start()

    def start(self):
        self.backups = DailyBackups(self.data, self.stick)

    def play(self):
        with (self.data / "words/mine.txt").open("a") as words:
            words.write("mesa\n")

    def wait(self, **span):
        """Returns what is on the stick."""
        self.now += timedelta(**span)
        self.backups.make_if_due()
        return sorted(self.stick.glob("*"))


@pytest.fixture
def host(data, tmp_path, monkeypatch):
    (tmp_path / "stick").mkdir()
    host = Host(data, tmp_path / "stick")
    monkeypatch.setattr(time, "time", lambda: host.now.timestamp())
    return host


def test_the_first_is_made_at_once_and_restores(host, sobremesa, tmp_path):
    [file] = host.wait()
    assert backup_state(host.data) == (NOON.timestamp(), str(file), str(host.stick), None, "")
    assert sobremesa("restore", file, "--data", tmp_path / "new").out.startswith("Restored 3 ")


def test_a_server_that_is_root_in_anothers_folder_stays_root(host, monkeypatch):
    """As in a container. For as long as it was anyone else, no table could open its log."""
    users = []
    monkeypatch.setattr(owner, "_is_root_in_anothers", lambda folder: True)
    monkeypatch.setattr(os, "setegid", lambda group: None)
    monkeypatch.setattr(os, "seteuid", users.append)
    assert (len(host.wait()), has_changed(host.data), users) == (1, False, [])


def test_the_next_needs_both_a_day_and_a_change_whatever_the_restarts(host):
    host.wait()
    before = contents(host.data)
    host.start()
    assert (len(host.wait(days=3)), has_changed(host.data)) == (1, False)
    assert contents(host.data) == before
    host.play()
    assert has_changed(host.data)
    assert len(host.wait()) == 2
    host.play()
    host.start()
    assert len(host.wait(hours=23)) == 2
    assert len(host.wait(hours=1)) == 3


def test_a_clock_that_was_far_ahead_holds_no_backup_back(host):
    host.wait(days=3650)
    host.play()
    assert len(host.wait(days=-3650)) == 2


def test_a_backup_by_hand_is_noted_and_does_not_stand_for_the_daily_one(host, sobremesa, tmp_path):
    host.wait()
    host.play()
    sobremesa("backup", tmp_path / "mine.tar.gz", "--data", host.data)
    assert backup_state(host.data).file == str(tmp_path / "mine.tar.gz")
    assert len(host.wait(days=1)) == 2


def test_two_years_leave_seven_days_four_weeks_and_twelve_months():
    kept = set()
    for day in range(730):
        kept = worth_keeping({*kept, datetime(2025, 1, 1) + timedelta(days=day)})
    days = [f"{when:%y-%m-%d}" for when in sorted(kept, reverse=True)]
    assert days[:7] == [f"26-12-{day}" for day in range(31, 24, -1)]
    sundays = ["26-12-20", "26-12-13", "26-12-06", "26-11-29"]
    months = [day[:5] for day in days[7:] if day not in sundays]
    assert (len(days), months) == (23, [*(f"26-{n:02}" for n in range(11, 0, -1)), "25-12"])


def test_it_thins_out_only_its_own(host):
    [own] = host.wait()
    series = own.name.removesuffix(".tar.gz").rpartition("-")[2]
    names = ["photo.jpg", "sobremesa.tar.gz", f"{own.name}.copy"]
    names += [f"sobremesa-2026-02-01-{hour}00-others.tar.gz" for hour in (10, 11)]
    older = [f"sobremesa-2026-03-01-{hour}00-{series}.tar.gz" for hour in (10, 11)]
    for name in (*names, *older, f".{older[0]}.new"):
        (host.stick / name).touch()
    host.play()
    host.wait(days=1)
    newest = own.name.replace("03-01", "03-02")
    assert set(contents(host.stick)) == {*names, own.name, newest}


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
    def full(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    host.wait()
    before = contents(host.stick)
    host.play()
    monkeypatch.setattr(os, "fsync", full)
    host.wait(days=1)
    assert (contents(host.stick), host.backups.state().trouble) == (before, Trouble.FULL)
    assert "No space left" in caplog.text


def test_an_archive_that_does_not_read_back_is_no_backup(host, monkeypatch, caplog):
    def write_badly(file, pieces):
        file.write_bytes(b"".join(pieces)[:-8] + bytes(8))

    monkeypatch.setattr(daily_backups, "replace_file", write_badly)
    with caplog.at_level(logging.INFO):
        assert (host.wait(), backup_state(host.data).made) == ([], None)
    assert caplog.messages == [
        f"No daily backup: {host.stick} did not keep what was written to it."
    ]


def test_a_data_folder_that_has_gone_makes_no_empty_backup(host):
    [whole] = host.wait()
    shutil.rmtree(host.data)
    assert (host.wait(days=1), host.backups.state().trouble) == ([whole], Trouble.FAILED)


def test_a_bug_is_a_warning_too(host, monkeypatch):
    monkeypatch.setattr(daily_backups, "Backup", None)
    assert (host.wait(), host.backups.state().trouble) == ([], Trouble.FAILED)


def test_a_server_makes_one_as_it_starts_and_does_not_wait_for_it_to_stop(data, tmp_path):
    stick = tmp_path / "stick"
    stick.mkdir()
    os.mkfifo(tmp_path / "begun")
    never_ending = (
        "import storage.daily_backups as d, threading\n"
        f"begun = {str(tmp_path / 'begun')!r}\n"
        "d._read_back = lambda _: open(begun, 'w') and threading.Event().wait()"
    )
    with Server(tmp_path, "--backup-to", stick, prelude=never_ending) as server:
        (tmp_path / "begun").read_text()
        assert server.stop() == 0
    assert server.output.endswith("Stopped\n")


def test_turning_them_off_leaves_no_old_warning(host):
    host.stick.rmdir()
    host.wait()
    DailyBackups(host.data, None)
    assert backup_state(host.data) == (None, "", "", None, "")


def test_they_may_not_go_in_the_data_folder(sobremesa, tmp_path):
    said = sobremesa("service", "--data", tmp_path, "--backup-to", tmp_path / "backups")
    assert said.complaint.startswith("--backup-to must be outside the data folder")
