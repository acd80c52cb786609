import errno
import os
from dataclasses import replace

import pytest

from core.basics.person import Person
from core.basics.tokens import new_id
from core.people.players import Players
from core.people.visitor import Visitor
from core.refusal import Refusal
from storage import roster
from storage.admin import FolderAdmin
from tests.core.people.family import give_key
from tests.safety.rigged import contents
from tests.storage.folders import ANA, BIEL, KEYS, converted, opened

pytestmark = pytest.mark.anyio

STRANGER = Visitor("a browser", "an address")


@pytest.fixture
def folder(tmp_path):
    return converted(tmp_path / "data")


def players_of(folder):
    with opened(folder) as data:
        return {player.name: player for player in data.roster.all()}


@pytest.mark.parametrize(
    "damage",
    [
        lambda file: file.unlink(),
        lambda file: file.write_bytes(b""),
        lambda file: file.write_bytes(file.read_bytes()[:-9]),
        lambda file: file.write_bytes(file.read_bytes().replace(b'"Ana"', b"7")),
        lambda file: file.write_bytes(file.read_bytes().replace(b'["', b'[[], "')),
    ],
)
async def test_lost_players_come_back_with_the_very_last_change(folder, caplog, damage):
    with opened(folder) as data:
        await data.roster.save(Person(new_id(), "Never sat down", "a hash"))
    whole = players_of(folder)
    damage(folder / "people/1.json")
    assert players_of(folder) == whole
    assert "Recovered people/1.json" in caplog.text


async def test_a_recovery_does_not_bring_a_replaced_key_back(folder):
    reset = replace(players_of(folder)[ANA], key_hash="a new hash", browsers=())
    with opened(folder) as data:
        await data.roster.save(reset)
    (folder / "people/1.json").unlink()
    assert players_of(folder)[ANA] == reset


async def test_with_both_files_and_the_logs_damaged_no_name_is_free_for_a_stranger(folder, caplog):
    for file in (*folder.glob("people/*.json"), *folder.glob("*/*.jsonl")):
        file.write_bytes(b"damaged\n" + file.read_bytes())
    with opened(folder) as data:
        players = Players(data.services().people, data.links)
        for name in (ANA, BIEL):
            with pytest.raises(Refusal, match="key lost"):
                await give_key(players, STRANGER, name, KEYS[name])
    assert "reset-key" in caplog.text
    assert len(list((folder / "damaged").glob("1.*json"))) == 2


async def test_a_player_who_could_not_be_saved_does_not_appear_with_the_next(folder, monkeypatch):
    def fail(_):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    with opened(folder) as data:
        with monkeypatch.context() as full_disk:
            full_disk.setattr(os, "fsync", fail)
            with pytest.raises(Refusal, match="not saved"):
                await data.roster.save(Person(new_id(), "Cai", "a hash"))
        await data.roster.save(Person(new_id(), "Dora", "a hash"))
    assert players_of(folder).keys() == {ANA, BIEL, "Dora"}


def test_a_player_who_is_removed_is_in_neither_file(folder):
    ana = players_of(folder)[ANA]
    with opened(folder) as data:
        data.roster.remove(ana.id)
    assert [ana.id in file.read_text() for file in folder.glob("people/*")] == [False, False]


async def test_saving_a_person_rewrites_only_their_own_file_and_its_spare(folder, monkeypatch):
    monkeypatch.setattr(roster, "PEOPLE_A_FILE", 2)
    cai, dora, eva = (Person(new_id(), name, None) for name in ("Cai", "Dora", "Eva"))
    with opened(folder) as data:
        for person in (cai, dora, eva):
            await data.roster.save(person)
        before = contents(folder)
        await data.roster.save(replace(dora, name="Dorita"))
    changed = {name for name, _ in contents(folder).items() - before.items()}
    assert changed == {"people/2.json", "people/2.spare.json"}
    assert players_of(folder).keys() == {ANA, BIEL, "Cai", "Dorita", "Eva"}


async def test_a_file_that_is_lost_with_its_spare_costs_no_other_its_keys(folder, monkeypatch):
    monkeypatch.setattr(roster, "PEOPLE_A_FILE", 2)
    with opened(folder) as data:
        await data.roster.save(Person(new_id(), "Cai", "a hash"))
    for file in folder.glob("people/1.*"):
        file.unlink()
    keys = {name: player.key_hash for name, player in players_of(folder).items()}
    assert keys == {ANA: None, BIEL: None, "Cai": "a hash"}


async def test_a_file_that_is_damaged_while_the_server_runs_loses_nobody(folder):
    with opened(folder) as data:
        (folder / "people/1.json").write_text("damaged")
        await data.roster.save(Person(new_id(), "Cai", "a hash"))
    assert players_of(folder).keys() == {ANA, BIEL, "Cai"}


async def test_someone_who_turned_out_to_be_another_is_cleared_from_the_disk(folder):
    ana, nickname = players_of(folder)[ANA], Person(new_id(), "Anita", None, nickname=True)
    with opened(folder) as data:
        await data.roster.save(nickname)
        await data.roster.save(replace(ana, former_ids=(nickname.id,)))
        assert nickname not in [*data.roster.all(), *FolderAdmin(folder).people()]
    assert "Anita" not in str(contents(folder))
