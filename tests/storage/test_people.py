import os
from dataclasses import replace

import pytest

from core.basics.person import Person
from core.basics.tokens import new_id
from core.people.keys import Keys
from core.people.visitor import Visitor
from core.refusal import Refusal
from storage.admin import FolderAdmin
from storage.database import SparedFile
from tests.core.people.family import give_key
from tests.safety.rigged import contents
from tests.storage.folders import ANA, BIEL, KEYS, back_up_by_itself, converted, no_space, opened

pytestmark = pytest.mark.anyio

STRANGER = Visitor("a browser", "an address")


@pytest.fixture
def folder(tmp_path):
    return converted(tmp_path / "data")


def players_of(folder):
    with opened(folder) as data:
        return {player.name: player for player in data.people.all()}


async def test_a_recovery_does_not_bring_a_replaced_key_back(folder):
    reset = replace(players_of(folder)[ANA], key_hash="a new hash", browsers=())
    with opened(folder) as data:
        await data.people.save(reset)
    (folder / "people.json").unlink()
    assert players_of(folder)[ANA] == reset


async def test_a_player_who_could_not_be_saved_does_not_appear_with_the_next(folder, monkeypatch):
    with opened(folder) as data:
        with monkeypatch.context() as full_disk:
            full_disk.setattr(os, "fsync", no_space)
            with pytest.raises(Refusal, match="not saved"):
                await data.people.save(Person(new_id(), "Cai", "a hash"))
        await data.people.save(Person(new_id(), "Dora", "a hash"))
    assert players_of(folder).keys() == {ANA, BIEL, "Dora"}


async def test_a_file_that_is_damaged_while_the_server_runs_loses_nobody(folder):
    with opened(folder) as data:
        (folder / "people.json").write_text("damaged")
        await data.people.save(Person(new_id(), "Cai", "a hash"))
    assert players_of(folder).keys() == {ANA, BIEL, "Cai"}


async def test_someone_who_turned_out_to_be_another_is_cleared_from_the_disk(folder):
    ana, nickname = players_of(folder)[ANA], Person(new_id(), "Anita", None, nickname=True)
    with opened(folder) as data:
        await data.people.save(nickname)
        await data.people.save(replace(ana, former_ids=(nickname.id,)))
        assert nickname not in [*data.people.all(), *FolderAdmin(folder).people()]
    assert "Anita" not in str(contents(folder))


async def test_a_changed_byte_never_reaches_the_spare(folder):
    file, whole = folder / "people.json", players_of(folder)
    file.write_bytes(rotten := file.read_bytes().replace(b'"Ana"', b'"Ada"'))
    with opened(folder) as data:
        await data.people.save(cai := Person(new_id(), "Cai", "a hash"))
    assert players_of(folder) == whole | {"Cai": cai}
    assert file.read_bytes() == (folder / "people.spare.json").read_bytes()
    assert contents(folder / "damaged") == {"people.json": rotten}


async def test_with_both_files_lost_the_last_backup_has_the_keys(folder):
    whole = players_of(folder)
    with opened(folder) as data:
        await back_up_by_itself(data)
    for file in folder.glob("people*.json"):
        file.unlink()
    assert players_of(folder) == whole


async def test_with_no_backup_either_no_name_is_free_for_a_stranger(folder, caplog):
    for file in (*folder.glob("people*.json"), *folder.glob("matches/*")):
        file.write_bytes(b"damaged\n" + file.read_bytes())
    with opened(folder) as data:
        players = Keys(data.services().people, data.links)
        for name in (ANA, BIEL):
            with pytest.raises(Refusal, match="key lost"):
                await give_key(players, STRANGER, name, KEYS[name])
    assert "reset-key" in caplog.text
    assert contents(folder / "damaged").keys() == {"people.json", "people.spare.json"}


async def test_a_field_that_only_a_later_version_knows_survives_a_save(folder):
    file = SparedFile(folder, "people.json")
    file.save({"people": [{**each, "colour": "red"} for each in file.read().table("people")]})
    with opened(folder) as data:
        await data.people.save(replace(data.people.all()[0], key_hash="a new hash"))
    assert [each["colour"] for each in file.read().table("people")] == ["red", "red"]
