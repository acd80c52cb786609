"""Stored shapes can grow: a missing field takes its default, and an unknown one is kept."""

import json
import runpy
from dataclasses import dataclass, replace

import pytest

from core.basics import person
from core.matches.summary import DEFAULTS, summarise
from storage import people_files
from storage.logs import parse_log
from tests.storage.folders import (
    ANA,
    APALABRADOS_OVER,
    BOLAS_OVER,
    BOLAS_PAUSED,
    WITH_COMPUTER,
    converted,
    copy_to,
    log_of,
    opened,
    register_of,
)

pytestmark = pytest.mark.anyio


@pytest.fixture
def folder(tmp_path):
    return converted(tmp_path / "data")


def documents(file):
    (table,) = json.loads(file.read_bytes()).values()
    return {document["id"]: document for document in table.values()}


def put_before(field, file, added):
    file.write_bytes(file.read_bytes().replace(field, added + b", " + field))


def test_a_field_with_a_default_can_be_added_to_a_player(folder, monkeypatch):
    @dataclass(frozen=True, slots=True)
    class LaterPlayer(person.Person):
        language: str = "ca"

    with opened(folder) as data:
        keys = [player.key_hash for player in data.roster.all()]
    monkeypatch.setattr(person, "Person", LaterPlayer)
    players = runpy.run_path(people_files.__file__)["read_people"](folder)
    assert [(player.key_hash, player.language) for player in players] == [(k, "ca") for k in keys]
    assert not (folder / "damaged").exists()


@pytest.mark.parametrize("recovered", [False, True])
async def test_a_players_unknown_field_survives_a_save(folder, recovered):
    for file in folder.glob("people/*.json"):
        put_before(b'"name"', file, b'"language": "ca"')
    if recovered:
        (folder / "people/1.json").unlink()
    with opened(folder) as data:
        ana = next(player for player in data.roster.all() if player.name == ANA)
        await data.roster.save(replace(ana, key_hash="a new hash"))
    saved = documents(folder / "people/1.json")
    assert saved == documents(folder / "people/1.spare.json")
    assert [player["language"] for player in saved.values()] == ["ca", "ca"]
    assert saved[ana.id]["key_hash"] == "a new hash"


def test_the_unknown_fields_of_a_summary_and_its_seats_survive_a_save(folder):
    current = folder / "register/current/_.json"
    put_before(b'"game"', current, b'"circle": "c"')
    put_before(b'"chair"', current, b'"colour": "red"')
    with opened(folder) as data:
        match, _ = data.logs.load(BOLAS_PAUSED)
        data.index.note(summarise(match) | {"status": "cancelled"})
    saved = documents(folder / "register/ended/_.json")[BOLAS_PAUSED]
    assert (saved["status"], saved["circle"]) == ("cancelled", "c")
    assert [seat["colour"] for seat in saved["seats"]] == ["red", "red"]


def test_a_register_without_figures_opens_and_all_its_results_get_them(tmp_path):
    folder = copy_to(tmp_path / "released")
    released = documents(folder / "matches.json")
    summaries = register_of(folder)
    for match_id in (BOLAS_OVER, APALABRADOS_OVER):
        figures = parse_log(log_of(folder, match_id).read_bytes()).figures
        assert figures["best"]
        assert summaries[match_id]["figures"] == figures
        assert summaries[match_id]["scores"] == released[match_id]["scores"]
    assert not (folder / "damaged").exists()


def test_a_result_that_was_saved_without_a_field_takes_its_default(folder):
    whole, file = register_of(folder), folder / "register/ended/_.json"
    older = {k: v for k, v in documents(file)[BOLAS_OVER].items() if k not in DEFAULTS}
    file.write_text(json.dumps({"matches": {"1": older}}))
    assert register_of(folder)[BOLAS_OVER] == whole[BOLAS_OVER] | DEFAULTS


async def test_an_entry_may_lack_what_has_a_default_and_keeps_what_is_unknown(folder):
    file = log_of(folder, WITH_COMPUTER)
    usual = parse_log(file.read_bytes())
    for default in (b',"clock":null', b',"player":null', b',"computer":null'):
        assert default in file.read_bytes()
        file.write_bytes(file.read_bytes().replace(default, b""))
    put_before(b'"do"', file, b'"circle": "c"')
    grown = file.read_bytes()
    with opened(folder) as data:
        match, log = await data.logs.open(WITH_COMPUTER)
        await log.append({"at": 1, "entries": [{"do": "cancel"}]})
    assert match == usual
    assert file.read_bytes().startswith(grown)
