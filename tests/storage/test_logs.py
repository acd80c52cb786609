import json
import os
import shutil

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core.matches.export import export
from core.matches.summary import summarise
from core.refusal import Refusal
from storage.checksums import End, encode, seal
from storage.matches.log import parse_log, whole_log
from tests.safety.rigged import contents
from tests.spoiling import spoilt_bytes, spoilt_json
from tests.storage.folders import (
    AWAITING_VERDICT,
    BOLAS_OVER,
    BOLAS_PAUSED,
    FORMAT_1,
    NOT_STARTED,
    WITH_COMPUTER,
    back_up_by_itself,
    converted,
    index_of,
    log_of,
    no_space,
    opened,
)
from tests.storage.kills import every_moment_of

pytestmark = pytest.mark.anyio

SAYING = {"at": 1, "entries": [{"do": "chat", "chair": 0, "text": "Ñ"}]}
LOGS = [
    (FORMAT_1 / f"live/{match_id}.jsonl").read_bytes()
    for match_id in (AWAITING_VERDICT, BOLAS_PAUSED, NOT_STARTED, WITH_COMPUTER)
]


@pytest.fixture
def folder(tmp_path):
    return converted(tmp_path / "data")


@pytest.fixture
def data(folder):
    with opened(folder) as data:
        yield data


@pytest.fixture
def file(folder):
    return log_of(folder, AWAITING_VERDICT)


async def say(data, match_id=AWAITING_VERDICT):
    await data.logs.append(match_id, SAYING)
    data.index.note(summarise(data.logs.load(match_id)))


@pytest.mark.parametrize("padding", [b"", b"\0" * 40, b"\0" * 40 + b"}]}\n"])
def test_only_a_line_that_the_index_has_yet_to_hear_of_may_be_cut_short(file, padding):
    earlier, last = file.read_bytes(), encode(SAYING)
    before = End().after(earlier)
    assert whole_log(earlier + last, before) == earlier + last
    for cut in range(len(last)):
        assert whole_log(earlier + last[:cut] + padding, before) == earlier
        assert whole_log(earlier + last[:cut] + padding, before.after(last)) is None


@pytest.mark.parametrize("stump", [b'{"at":1,"entr', b'{"at\0\0\0\0\n'])
async def test_the_next_line_replaces_the_stump_of_a_cut_one(folder, file, stump):
    sound = file.read_bytes()
    file.write_bytes(sound + stump)
    with opened(folder) as data:
        await say(data)
    assert file.read_bytes() == sound + encode(SAYING)


async def test_a_log_that_has_shrunk_meanwhile_is_mended_or_refused_and_never_padded(data, file):
    sound = file.read_bytes()
    await back_up_by_itself(data)
    file.write_bytes(sound[:99])
    await say(data)
    assert file.read_bytes() == sound + encode(SAYING)
    file.write_bytes(sound)
    with pytest.raises(Refusal, match="damaged"):
        await say(data)
    assert (file.read_bytes(), list(data.index.damaged)) == (sound, [AWAITING_VERDICT])


async def test_a_line_is_synced_to_the_disk_before_anyone_is_answered(data, file, monkeypatch):
    synced = []
    monkeypatch.setattr(os, "fsync", lambda descriptor: synced.append(os.fstat(descriptor)))
    await say(data)
    assert [(s.st_ino, s.st_size) for s in synced] == [(file.stat().st_ino, file.stat().st_size)]


async def test_a_new_log_appears_whole_and_its_folder_is_synced(data, monkeypatch):
    new, synced = log_of(data.path, "new"), []
    monkeypatch.setattr(os, "fsync", lambda d: synced.append((os.fstat(d).st_ino, new.exists())))
    await data.logs.create("new").append(SAYING)
    assert synced == [(new.stat().st_ino, False), (new.parent.stat().st_ino, True)]


async def test_a_write_that_stops_half_way_changes_nothing_and_the_next_one_works(data, file):
    resource, sound = pytest.importorskip("resource"), file.read_bytes()
    usual = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (len(sound) + 10, usual[1]))
    try:
        with pytest.raises(Refusal, match="not saved"):
            await say(data)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, usual)
    assert file.read_bytes() == sound
    await say(data)
    assert parse_log(file.read_bytes()).chat[-1].text == "Ñ"


async def test_a_log_that_cannot_be_created_leaves_no_file(data, monkeypatch):
    before = contents(data.path)
    monkeypatch.setattr(os, "fsync", no_space)
    with pytest.raises(Refusal, match="not saved"):
        await data.logs.create("new").append(SAYING)
    assert contents(data.path) == before


async def test_rot_is_found_unasked_and_mended_with_the_later_lines_kept(data, file):
    await back_up_by_itself(data)
    await say(data)
    await data.index.flush()
    whole = file.read_bytes()
    file.write_bytes(rotten := whole.replace(b'"accept"', b'"reject"', 1))
    with every_moment_of(data.path) as kills:
        await data.read_through()
    assert (file.read_bytes(), (data.path / "damaged" / file.name).read_bytes()) == (whole, rotten)
    assert len(kills) > 2
    for kill in kills:
        with opened(kill) as restarted:
            assert restarted.logs.load(AWAITING_VERDICT) == parse_log(whole)


async def test_the_stick_has_the_cure_when_the_card_has_lost_its_backups(data, file, tmp_path):
    (tmp_path / "stick").mkdir()
    await back_up_by_itself(data, tmp_path / "stick")
    whole = file.read_bytes()
    shutil.rmtree(data.path / "backups")
    file.unlink()
    assert (await data.logs.open(AWAITING_VERDICT))[0] == parse_log(whole)


def test_a_finished_match_whose_end_is_zeroed_is_not_in_play_again(folder):
    whole, file = index_of(folder), log_of(folder, BOLAS_OVER)
    file.write_bytes(file.read_bytes()[:-512] + bytes(512))
    with opened(folder) as data:
        assert data.logs.load(BOLAS_OVER) is None
    assert index_of(folder)[BOLAS_OVER]["scores"] == whole[BOLAS_OVER]["scores"]


@pytest.mark.parametrize("resealed", [False, True])
async def test_a_log_that_claims_a_newer_format_costs_its_own_match(folder, file, resealed):
    first, rest = file.read_bytes().replace(b'"format":1', b'"format":7').split(b"\n", 1)
    first = seal(first[:-18] + b"}") if resealed else first + b"\n"
    file.write_bytes(first + rest)
    shutil.rmtree(folder / "index")
    with opened(folder) as data:
        await back_up_by_itself(data)
        assert [key for key in data.logs.ends if not data.logs.load(key)] == [AWAITING_VERDICT]
    assert (file.read_bytes(), len(contents(folder / "backups"))) == (first + rest, 1)


def test_an_entry_may_lack_what_has_a_default_and_have_what_is_unknown():
    grown = LOGS[3].replace(b'"do"', b'"colour":"red","do"')
    for default in (b',"clock":null', b',"player":null', b',"computer":null'):
        assert default in grown
        grown = grown.replace(default, b"")
    assert summarise(parse_log(grown)) == summarise(parse_log(LOGS[3]))


@pytest.mark.parametrize(
    ("sound", "wrong"),
    [
        (b'"accept"', b'"pass"'),
        (b'"browsers":[', b'"browsers":[[],'),
        (b'"player":null', b'"player":{}'),
        (b'"clock":null', b'"clock":"60"'),
        (b'"at":', b'"at":999999'),
        (b'"Ana"', b'"\\ud800"'),
    ],
)
def test_lines_from_before_checksums_must_still_make_sense(sound, wrong):
    assert parse_log(LOGS[0].replace(sound, wrong, 1)) is None


def as_log(lines):
    return b"".join(json.dumps(line).encode() + b"\n" for line in lines)


def spoilt_log(log):
    lines = [json.loads(line) for line in log.splitlines()]
    return spoilt_bytes(log) | spoilt_json(lines).map(as_log)


@settings(max_examples=500)
@given(st.one_of(*map(spoilt_log, LOGS)))
def test_any_bytes_are_a_match_that_can_be_stored_and_exported_or_are_called_damaged(data):
    if match := parse_log(data):
        assert json.dumps(summarise(match), ensure_ascii=False).encode()
        assert json.loads(export(match))["game"] == match.game.name
