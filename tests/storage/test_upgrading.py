"""What raising the format must mend."""

import shutil

import pytest

from core.matches.summary import summarise
from storage.admin import FolderAdmin
from tests.safety.rigged import contents
from tests.storage.folders import BOLAS_OVER, FORMAT_1, converted, opened

pytestmark = pytest.mark.usefixtures("quick_disk")


def all_in(folder):
    with opened(folder) as data:
        people = {person.id: person for person in data.roster.all()}
        return people, {summary["id"]: summary for summary in data.index.all()}


def test_after_going_back_the_register_and_the_people_are_those_of_the_backup(tmp_path):
    """An earlier release's restore leaves what it does not know."""
    folder = converted(tmp_path / "data")
    admin = FolderAdmin(folder)
    admin.delete_match(BOLAS_OVER)
    admin.delete_player(admin.players()[0].id)
    shutil.copytree(FORMAT_1, folder, dirs_exist_ok=True)
    assert all_in(folder) == all_in(converted(tmp_path / "once"))


@pytest.mark.parametrize("fixture", ["format-1", "format-2"])
def test_after_going_back_circles_and_the_host_are_set_aside_whole(tmp_path, fixture):
    folder = shutil.copytree(FORMAT_1.with_name(fixture), tmp_path / "data")
    left = {"circles/a.jsonl": b"a circle", "host.json": b"a host"}
    (folder / "circles").mkdir()
    for name, data in left.items():
        (folder / name).write_bytes(data)
    all_in(folder)
    [aside] = folder.glob("before-restore-*")
    assert contents(aside) == left


def test_a_folder_that_has_only_lost_its_marker_keeps_everything(tmp_path):
    folder = converted(tmp_path / "data")
    before = all_in(folder)
    (folder / "format.json").unlink()
    assert all_in(folder) == before
    assert not list(folder.glob("before-restore-*"))


@pytest.mark.parametrize("fixture", sorted(FORMAT_1.parent.glob("format-*")), ids=lambda p: p.name)
def test_the_register_of_any_format_comes_to_say_all_that_its_logs_do(tmp_path, fixture):
    """Or an old match would not know of its rematch."""
    folder = shutil.copytree(fixture, tmp_path / "data")
    all_in(folder)
    with opened(folder) as data:
        for summary in data.index.all():
            assert summary == summarise(data.logs.load(summary["id"])[0])
    assert not list(folder.glob("live/*.changed"))
