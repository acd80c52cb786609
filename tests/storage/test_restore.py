import errno
import gzip
import os
import shutil
import subprocess
import tarfile
import zipfile
from pathlib import Path

import pytest

from core.refusal import Refusal
from storage.admin import FolderAdmin
from storage.backup.create import back_up
from storage.backup.restore import restore
from storage.files import FolderError
from storage.matches.log import parse_log
from tests.safety.rigged import contents
from tests.storage.folders import AWAITING_VERDICT, BOLAS_OVER, converted, log_of, opened
from tests.storage.test_logs import SAYING


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    folder = converted(tmp_path_factory.mktemp("original") / "data")
    back_up(folder, folder.parent / "backup.tar.gz", overwrite=False)
    return folder


@pytest.fixture
def folder(original, tmp_path):
    return shutil.copytree(original, tmp_path / "data")


@pytest.fixture
def backup(original, tmp_path):
    return Path(shutil.copy(original.parent / "backup.tar.gz", tmp_path))


def data_in(folder):
    return {k: v for k, v in contents(folder).items() if k.startswith(("matches", "people"))}


def copies_before_each_step(folder, work, monkeypatch):
    copies = []

    def copying_first(step):
        def watched(*arguments):
            copies.append(shutil.copytree(folder, f"{folder}-{len(copies)}"))
            return step(*arguments)

        return watched

    with monkeypatch.context() as patch:
        for name in ("rename", "rmdir"):
            patch.setattr(os, name, copying_first(getattr(os, name)))
        work()
    return list(map(Path, copies))


@pytest.fixture
def kills(folder, backup, monkeypatch):
    """The data before and after a restore, and the folder as each kill would leave it."""
    new = data_in(folder)
    admin = FolderAdmin(folder)
    admin.delete_match(BOLAS_OVER)
    admin.delete_match(AWAITING_VERDICT)
    admin.delete_player(admin.players()[0].id)
    old = data_in(folder)
    copies = copies_before_each_step(
        folder, lambda: restore(folder, backup, overwrite=True), monkeypatch
    )
    assert len(copies) > 10
    return old, new, copies


def test_after_a_kill_at_any_point_a_start_has_the_old_data_or_the_new(kills):
    old, new, (first, *later) = kills
    with opened(first):
        assert data_in(first) == old
    for copy in later:
        with pytest.raises(FolderError, match="Start Sobremesa to finish"):
            FolderAdmin(copy).matches()
        with opened(copy) as data:
            assert data_in(copy) == new
            assert BOLAS_OVER in {summary["id"] for summary in data.index.all()}
        assert list(map(data_in, copy.glob("before-restore-*"))) == [old]


def test_after_a_kill_at_any_point_the_restore_can_be_run_again(kills, backup):
    old, new, copies = kills
    for copy in copies:
        restore(copy, backup, overwrite=True)
        assert data_in(copy) == new
        assert old in map(data_in, copy.glob("before-restore-*"))
        assert not list(copy.glob(".*"))


def test_old_data_that_cannot_all_be_moved_is_put_back(folder, backup, monkeypatch):
    before, rename = contents(folder), os.rename

    def refuse_a_mount_point(old, new):
        if old == folder / "people.json":
            raise OSError(errno.EBUSY, "Device or resource busy")
        rename(old, new)

    monkeypatch.setattr(os, "rename", refuse_a_mount_point)
    with pytest.raises(OSError, match="busy"):
        restore(folder, backup, overwrite=True)
    assert contents(folder) == before
    assert not list(folder.glob(".*"))


def unpacked(backup):
    (folder := backup.with_name("my backup")).mkdir()
    subprocess.run(["tar", "-xf", backup, "-C", folder], check=True)
    return folder


def gunzip(backup):
    backup.write_bytes(gzip.decompress(backup.read_bytes()))


def tar_from_inside(backup):
    subprocess.run(["tar", "-czf", backup, "-C", unpacked(backup), "."], check=True)


def tar_on_a_mac(backup):
    folder = unpacked(backup)
    for name in (".DS_Store", "._format.json", "matches/._x.jsonl"):
        (folder / name).write_text("the Finder's")
    with tarfile.open(backup, "w:xz", preset=0) as tar:
        tar.add(folder, folder.name)


def zip_it(backup):
    folder = unpacked(backup)
    with zipfile.ZipFile(backup, "w", zipfile.ZIP_DEFLATED) as packed:
        for path in folder.rglob("*"):
            packed.write(path, path.relative_to(folder.parent))


@pytest.mark.parametrize("repack", [gunzip, tar_from_inside, tar_on_a_mac, zip_it])
def test_a_backup_that_was_packed_again_is_restored(original, backup, tmp_path, repack):
    repack(backup)
    restore(tmp_path / "new", backup, overwrite=False)
    assert data_in(tmp_path / "new") == data_in(original)


def test_a_plain_tar_that_is_cut_between_two_files_is_refused(backup, tmp_path):
    gunzip(backup)
    with tarfile.open(backup) as tar:
        last = tar.getmembers()[-1]
    os.truncate(backup, last.offset)
    with pytest.raises(FolderError, match="cut short"):
        restore(tmp_path / "new", backup, overwrite=False)


def test_an_unpacked_backup_is_told_how_to_pack_it(backup, tmp_path):
    with pytest.raises(FolderError, match=r"tar -czf backup.tar.gz -C '.*my backup' \."):
        restore(tmp_path / "new", unpacked(backup), overwrite=False)


@pytest.mark.anyio
async def test_a_server_writes_no_move_to_a_folder_restored_under_it(folder, backup, caplog):
    with opened(folder) as data:
        _, log = await data.logs.open(AWAITING_VERDICT)
        await log.append(SAYING)
        shutil.rmtree(folder)
        restore(folder, backup, overwrite=False)
        restored = contents(folder)
        for each in (log, data.logs.create("new")):
            with pytest.raises(Refusal, match="not saved"):
                await each.append(SAYING)
    assert contents(folder) == restored
    assert "deleted or replaced; restart" in caplog.text
    assert parse_log(log_of(folder, AWAITING_VERDICT).read_bytes())


def test_a_backup_of_no_matches_can_be_read_as_soon_as_it_is_restored(tmp_path):
    with opened(tmp_path / "new"):
        back_up(tmp_path / "new", tmp_path / "empty.tar.gz", overwrite=False)
    restore(tmp_path / "data", tmp_path / "empty.tar.gz", overwrite=False)
    assert FolderAdmin(tmp_path / "data").matches() == []
