import os
import shutil
import stat

import pytest

from core.matches.log import FORMAT
from storage.admin import FolderAdmin
from storage.checksums import encode
from storage.files import FolderError
from storage.folder import DataFolder
from tests.safety.rigged import contents
from tests.server import free_port, sobremesa
from tests.storage.folders import MATCHES, converted, copy_to, index_of, no_space, opened


@pytest.fixture
def folder(tmp_path):
    return copy_to(tmp_path / "data")


def serve(folder):
    return sobremesa("serve", "--host", "127.0.0.1", "--port", free_port(), "--data", folder)


def test_a_folder_of_a_newer_format_is_refused_with_a_message_and_left_untouched(folder):
    (folder / "format.json").write_bytes(encode({"format": FORMAT + 1}))
    (folder / "matches.json").write_text("in a form that this version does not know")
    before, result = contents(folder), serve(folder)
    assert result.returncode != 0
    assert "newer Sobremesa" in result.stderr
    assert "Traceback" not in result.stderr
    assert contents(folder) == before


def test_a_second_server_on_the_same_folder_is_refused(folder):
    with opened(folder):
        before, result = contents(folder), serve(folder)
        assert contents(folder) == before
    assert result.returncode != 0
    assert "already running" in result.stderr
    assert "Traceback" not in result.stderr


def test_a_released_folder_on_a_full_disk_says_why_and_can_be_looked_at(folder, monkeypatch):
    before = contents(folder)
    monkeypatch.setattr(os, "fsync", no_space)
    with pytest.raises(FolderError, match="No space left"):
        DataFolder(folder)
    assert {summary["id"] for summary in FolderAdmin(folder).matches()} == MATCHES
    assert contents(folder) == before | {"lock": b""}


def test_a_folder_that_cannot_be_made_is_refused_with_the_reason(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(FolderError, match="Not a directory"):
        DataFolder(tmp_path / "file" / "data")


def test_a_folder_that_others_could_read_is_made_private(folder):
    folder.chmod(0o755)
    with opened(folder):
        assert stat.S_IMODE(folder.stat().st_mode) == 0o700


def test_somebodys_own_folder_or_file_is_refused_and_left_as_it_was(tmp_path):
    (tmp_path / ".bashrc").write_text("mine")
    tmp_path.chmod(0o755)
    for path, reason in ((tmp_path, "holds other files"), (tmp_path / ".bashrc", "is a file")):
        with pytest.raises(FolderError, match=reason):
            DataFolder(path)
    assert contents(tmp_path) == {".bashrc": b"mine"}
    assert stat.S_IMODE(tmp_path.stat().st_mode) == 0o755


def test_a_new_disk_will_do_and_gets_a_place_for_word_lists(tmp_path):
    (tmp_path / "lost+found").mkdir()
    with opened(tmp_path):
        assert (tmp_path / "words").is_dir()


def test_a_folder_that_only_lets_us_write_is_told_what_it_needs(tmp_path, monkeypatch):
    tmp_path.chmod(0o775)
    monkeypatch.setattr(os, "geteuid", lambda: tmp_path.stat().st_uid + 1)
    with pytest.raises(FolderError, match="sudo chown"):
        DataFolder(tmp_path)
    assert contents(tmp_path) == {}


@pytest.mark.parametrize("index_lost", [False, True])
def test_a_folder_opens_and_closes_on_a_full_disk(tmp_path, monkeypatch, index_lost):
    folder = converted(tmp_path / "data")
    if index_lost:
        shutil.rmtree(folder / "index")
    monkeypatch.setattr(os, "fsync", no_space)
    assert index_of(folder).keys() == MATCHES


def test_a_marker_that_rot_has_made_newer_locks_nobody_out(tmp_path):
    marker = converted(tmp_path / "data") / "format.json"
    sound = marker.read_bytes()
    marker.write_bytes(sound.replace(b":%d" % FORMAT, b":7"))
    assert (index_of(marker.parent).keys(), marker.read_bytes()) == (MATCHES, sound)
