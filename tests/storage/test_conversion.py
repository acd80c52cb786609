"""A folder of format 1 is converted by the first start, whatever interrupts it."""

import shutil

import pytest

from core.basics.tokens import fingerprint
from core.people.people import People
from storage import rebuild, roster
from storage.admin import FolderAdmin
from storage.logs import LogFiles
from tests.safety.rigged import contents
from tests.storage.folders import (
    ANA,
    BIEL,
    BOLAS_OVER,
    COOKIES,
    FORMAT_1,
    MATCHES,
    converted,
    copy_to,
    log_of,
    opened,
    register_of,
)
from tests.storage.kills import every_moment_of

pytestmark = pytest.mark.usefixtures("quick_disk")


@pytest.fixture
def folder(tmp_path):
    return copy_to(tmp_path / "data")


def standing(tallies):
    return tuple(tallies["bolas"][figure] for figure in ("matches", "wins", "total"))


def everything_in(folder):
    with opened(folder) as data:
        people = People(data.roster, data.index)
        players = {player.name: player for player in data.roster.all()}
        return (
            players,
            {summary["id"]: summary for summary in data.index.all()},
            {name: people.finished_of(fingerprint(cookie), 9) for name, cookie in COOKIES.items()},
            {name: standing(data.index.tallies(player.id)) for name, player in players.items()},
        )


def logs_in(folder):
    return {name: data for name, data in contents(folder).items() if name.endswith(".jsonl")}


def test_it_happens_once_and_rewrites_no_log(folder):
    _, matches, finished, standings = everything_in(folder)
    assert (matches.keys(), len(finished[ANA]), len(finished[BIEL])) == (MATCHES, 2, 2)
    assert standings == {ANA: (1, 1, 380), BIEL: (1, 0, -380)}
    assert logs_in(folder) == logs_in(FORMAT_1)
    assert {path.name for path in folder.glob("*.json")} == {"address.json", "format.json"}
    files = {path: path.stat().st_ino for path in folder.rglob("*.json")}
    everything_in(folder)
    assert {path: path.stat().st_ino for path in folder.rglob("*.json")} == files


def test_a_kill_at_any_point_costs_nothing_and_never_leaves_it_to_format_1(folder, monkeypatch):
    monkeypatch.setattr(roster, "PEOPLE_A_FILE", 1)
    monkeypatch.setattr(rebuild, "BATCH", 3)
    with every_moment_of(folder) as copies:
        whole = everything_in(folder)
    assert len(copies) > 10
    for copy in copies:
        changed = {name for name, _ in contents(copy).items() ^ contents(FORMAT_1).items()}
        assert "format.json" in changed or changed <= {"lock", ".format.json.new"}
        assert everything_in(copy) == whole
        assert not (copy / "damaged").exists()


def test_a_long_one_says_how_far_it_is_and_goes_on_from_there(folder, monkeypatch, caplog):
    monkeypatch.setattr(rebuild, "BATCH", 2)
    monkeypatch.setattr(rebuild, "SECONDS_BETWEEN_REPORTS", 0)
    read, load = [], LogFiles.load

    def load_until_killed(logs, match_id):
        read.append(match_id)
        if len(read) == 5:
            raise KeyboardInterrupt
        return load(logs, match_id)

    monkeypatch.setattr(LogFiles, "load", load_until_killed)
    with pytest.raises(KeyboardInterrupt):
        register_of(folder)
    assert caplog.messages[-1] == "4 of 6 matches are ready"
    assert register_of(shutil.copytree(folder, folder.with_name("again"))).keys() == MATCHES
    assert "Building register/ from the logs of 2 matches" in caplog.messages


def test_a_result_outlives_its_damaged_log(folder):
    log_of(folder, BOLAS_OVER).write_text("damaged\n")
    assert everything_in(folder)[3][ANA] == (1, 1, 380)


@pytest.mark.parametrize("damaged", ["matches.json", "players.json"])
def test_a_damaged_file_is_kept_aside_and_costs_nothing(folder, tmp_path, damaged):
    (folder / damaged).write_text("damaged")
    assert everything_in(folder) == everything_in(converted(tmp_path / "sound"))
    assert (folder / "damaged" / damaged).read_text() == "damaged"


def test_a_backup_of_format_1_replaces_a_converted_folder(folder, tmp_path):
    file, newer = tmp_path / "backup.tar.gz", FolderAdmin(converted(tmp_path / "newer"))
    FolderAdmin(folder).back_up(file, overwrite=False)
    newer.delete_player(newer.players()[0].id)
    newer.delete_match(BOLAS_OVER)
    newer.restore(file, overwrite=True)
    assert (tmp_path / "newer/format.json").read_text() == '{"format": 1}'
    assert everything_in(tmp_path / "newer") == everything_in(folder)
