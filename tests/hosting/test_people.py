import io
import json
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest

from storage.admin import FolderAdmin
from storage.folder import DataFolder
from tests.client import Browser
from tests.hosting.evening import ODD_NAME, contents, id_of
from tests.server import ROOT, Server

NOBODY = 65534


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("people")) as running:
        yield running


def row(listing, start):
    [line] = [line for line in listing.out.splitlines() if line.startswith(start)]
    return " ".join(line.split())


def test_matches_are_listed_with_their_seats_and_without_their_links(sobremesa, data, evening):
    listing = sobremesa("matches", "--data", data)
    assert "bolas over" in row(listing, evening.finished[:6])
    assert ODD_NAME in row(listing, evening.finished[:6])
    assert "(computer)" in row(listing, evening.playing[:6])
    assert row(listing, evening.waiting[:6]).endswith("1 Ana")
    assert evening.finished not in listing.out


def test_players_are_listed_with_how_much_they_have_played(sobremesa, data):
    listing = sobremesa("players", "--data", data)
    assert row(listing, "Ana").startswith("Ana set 2 1 ")
    assert row(listing, ODD_NAME).startswith(f"{ODD_NAME} set 1 0 ")


def test_looking_changes_nothing_even_where_files_are_damaged(sobremesa, data, evening, tmp_path):
    (data / f"matches/{evening.playing}.jsonl").write_text("nonsense\n")
    before = contents(data)
    assert "damaged" in row(sobremesa("matches", "--data", data), evening.playing[:6])
    for command in (["players"], ["export", tmp_path / "out"], ["backup", tmp_path / "all.tgz"]):
        assert sobremesa(*command, "--data", data).status == 0
    (data / "last-backup.json").unlink()  # for the host's page and `sobremesa check`
    assert contents(data) == before


@pytest.mark.anyio
async def test_a_match_is_listed_and_exported_the_moment_it_ends(sobremesa, server, tmp_path):
    async with Browser(server.url) as eva, Browser(server.url) as flor:
        table = await eva.open_table("apalabrados", name="Eva")
        await flor.sit(table.link, "Flor")
        assert "playing" in row(sobremesa("matches", "--data", server.data), id_of(table)[:6])
        for tap in ("menu", "ask_resign", "resign"):
            await table.tap(tap)
        sobremesa("export", tmp_path, "--data", server.data)
        _, downloaded = await eva.get(f"/record/{id_of(table)}")
    assert [record.read_text() for record in tmp_path.iterdir()] == [downloaded]


def test_a_damaged_log_is_named_and_the_rest_are_exported(sobremesa, data, evening, tmp_path):
    (data / f"matches/{evening.finished}.jsonl").write_text("nonsense\n")
    said = sobremesa("export", tmp_path / "out", evening.finished, evening.playing, "--data", data)
    assert (said.status, len(contents(tmp_path / "out"))) == (0, 1)
    assert said.out.startswith("Wrote 1 record ")
    assert said.err == f"The log of {evening.finished[:6]} is damaged, so it has no record.\n"
    assert evening.finished[:6] in sobremesa("export", tmp_path / "all", "--data", data).err
    assert sobremesa("export", tmp_path / "one", evening.finished, "--data", data).status == 1


def test_an_unfinished_match_is_exported_only_by_name(sobremesa, data, evening, tmp_path):
    sobremesa("export", tmp_path / "all", "--data", data)
    sobremesa("export", tmp_path / "one", evening.playing[:6], "--data", data)
    records = [*(tmp_path / "all").iterdir(), *(tmp_path / "one").iterdir()]
    outcomes = sobremesa("replay", "--json", *records).out.splitlines()
    assert [json.loads(outcome)["over"] for outcome in outcomes] == [True, False]


@pytest.mark.anyio
async def test_a_forgotten_key_is_reset_while_the_server_runs(sobremesa, server):
    async with Browser(server.url) as old, Browser(server.url) as new:
        table = await old.open_table("bolas", name="Gema", key="forgotten")
        link = sobremesa("reset-key", "GEMA", "--data", server.data).link
        assert link.startswith(f"{server.url}/key/")
        await (await new.open(link)).tap("reset_key", form={"key": "remembered"})
        assert (await new.get(link))[0].status == 410
    async with Browser(server.url) as other:
        assert (await other.sit(table.link, "Gema", "forgotten")).toast
        await other.open_table("bolas", name="Gema", key="remembered")


@pytest.mark.anyio
@pytest.mark.parametrize("by_number", [False, True])
async def test_a_lost_seat_is_given_back_while_the_server_runs(sobremesa, server, by_number):
    async with Browser(server.url) as ines, Browser(server.url) as lost, Browser(server.url) as new:
        table = await ines.open_table("apalabrados", name="Inés")
        await lost.sit(table.link, "Juan")
        seat = [chair.name for chair in server.match(table.link).chairs].index("Juan")
        named = [id_of(table)[:6], seat + 1] if by_number else [table.link, "juan"]
        link = sobremesa("seat-link", *named, "--data", server.data).link
        await (await new.open(link)).tap("redeem")
    assert server.match(table.link).chairs[seat].handed_over


def test_a_mistake_gets_one_line_and_changes_nothing(sobremesa, data, evening, tmp_path):
    def complaint(*command):
        return sobremesa(*command, "--data", data).complaint

    before = contents(data)
    assert "No player is called '\\x1b[2J'" in complaint("reset-key", "\x1b[2J")
    assert "No match" in complaint("delete-match", evening.playing[:2], "--yes")
    assert "It has: 1 Ana." in complaint("seat-link", evening.waiting, "2")
    assert "not started" in complaint("export", tmp_path / "out", evening.waiting)
    assert "Cannot use" in complaint("export", data / "lock")
    assert contents(data) == before


def test_a_list_that_nobody_reads_to_the_end_raises_no_alarm(data):
    reading, writing = os.pipe()
    os.close(reading)
    command = [sys.executable, ROOT / "main.py", "matches", "--data", data]
    with os.fdopen(writing) as pipe:
        assert subprocess.run(command, stdout=pipe, stderr=subprocess.PIPE).stderr == b""


def test_the_computers_seat_has_no_link(sobremesa, data, evening):
    answers = [sobremesa("seat-link", evening.playing, seat, "--data", data) for seat in (1, 2)]
    assert sorted(answer.err for answer in answers) == ["", "The computer plays that seat.\n"]


def test_the_wrong_folder_is_not_taken_for_an_empty_one(sobremesa, tmp_path):
    assert "--data" in sobremesa("matches", "--data", tmp_path / "typo").complaint
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("which", ["finished", "playing"])
def test_a_deleted_match_leaves_no_trace_and_the_others_stay(sobremesa, data, evening, which):
    match_id = getattr(evening, which)
    for seat in (1, 2):
        sobremesa("seat-link", match_id, seat, "--data", data)
    assert sobremesa("delete-match", match_id[:6], "--yes", "--data", data).status == 0
    assert match_id not in str(contents(data).values())
    assert len(sobremesa("matches", "--data", data).out.splitlines()[1:]) == 2


def test_a_deleted_player_leaves_no_key_and_no_link(sobremesa, data, evening):
    [ana] = [player for player in FolderAdmin(data).players() if player.name == "Ana"]
    sobremesa("reset-key", "Ana", "--data", data)
    sobremesa("seat-link", evening.finished, "Ana", "--data", data)
    assert sobremesa("delete-player", "Ana", "--yes", "--data", data).status == 0
    kept = {name: held for name, held in contents(data).items() if name.startswith("people")}
    assert ('"Ana"' in str(kept), ana.key_hash in str(kept)) == (False, False)
    assert list(data.glob("links/*")) == []
    assert ODD_NAME in sobremesa("players", "--data", data).out


@pytest.mark.parametrize(("typed", "deleted"), [("y\n", True), ("\n", False), ("", False)])
def test_deleting_asks_first(sobremesa, data, monkeypatch, typed, deleted):
    monkeypatch.setattr("sys.stdin", io.StringIO(typed))
    sobremesa("delete-player", "Ana", "--data", data)
    assert ("Ana" not in sobremesa("players", "--data", data).out) == deleted


def test_deleting_says_that_the_server_must_be_stopped(sobremesa, data, evening):
    held = DataFolder(data)
    for command in (["delete-player", "Ana"], ["delete-match", evening.playing]):
        assert sobremesa(*command, "--yes", "--data", data).complaint.endswith("Stop it first.")
    held.close()


@pytest.mark.skipif(os.name != "posix" or os.geteuid() != 0, reason="only root can act as another")
def test_under_sudo_everything_written_belongs_to_the_servers_user(sobremesa, evening, tmp_path):
    with tempfile.TemporaryDirectory() as folder:  # pytest's folders are closed to other users
        data = shutil.copytree(evening.data, Path(folder), dirs_exist_ok=True)
        for path in (data, *data.rglob("*")):
            os.chown(path, NOBODY, NOBODY)
        for command in (
            ["reset-key", "Ana"],
            ["backup", tmp_path / "all.tgz"],
            ["delete-match", evening.playing, "--yes"],
            ["restore", tmp_path / "all.tgz", "--overwrite"],
        ):
            assert sobremesa(*command, "--data", data).status == 0
        assert {path.stat().st_uid for path in data.rglob("*")} == {NOBODY}
        assert "User=nobody" in sobremesa("service", "--data", data).out


def test_with_no_address_for_a_link_no_ticket_is_issued(sobremesa, data, evening):
    (data / "address.json").unlink()
    before = contents(data)
    for command in (("reset-key", "Ana"), ("seat-link", evening.playing, 1)):
        said = sobremesa(*command, "--data", data)
        assert ("a link needs its address" in said.complaint, said.out) == (True, "")
    assert contents(data) == before
