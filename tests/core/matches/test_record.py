import json
import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core import limits
from core.matches.export import export
from core.matches.record import RecordError, read_record
from storage.matches.log import parse_log
from tests.spoiling import spoilt_bytes, spoilt_json
from tests.storage import folders


def exported(match_id):
    [log] = folders.FORMAT_1.glob(f"*/{match_id}.jsonl")
    return export(parse_log(log.read_bytes()))


WORDS = exported(folders.APALABRADOS_OVER)
SHORT = [exported(folders.BOLAS_OVER), exported(folders.AWAITING_VERDICT)]


def changed(**fields):
    return json.dumps(json.loads(SHORT[0]) | fields).encode()


SAVED_AGAIN = {
    "as it was": WORDS.encode(),
    "with a BOM": WORDS.encode("utf-8-sig"),
    "UTF-16": WORDS.encode("utf-16"),
    "ANSI": WORDS.encode("cp1252"),
    "CRLF": WORDS.replace("\n", "\r\n").encode(),
    "decomposed": unicodedata.normalize("NFD", WORDS).encode(),
    "sorted, indented, escaped": json.dumps(json.loads(WORDS), sort_keys=True, indent=4).encode(),
}


@pytest.mark.parametrize("how", SAVED_AGAIN)
def test_a_record_saved_again_by_an_editor_replays_the_same(how):
    assert '"Ñ"]' in WORDS
    outcome = read_record(SAVED_AGAIN[how]).outcome()
    assert (outcome.over, outcome.scores, outcome.winners) == (True, (348, 214), (0,))


NOT_RECORDS = {
    "the file is empty": b"\xef\xbb\xbf \r\n",
    "not text": b"\x89PNG\r\n\x1a\n\0\0",
    "save it as UTF-8": WORDS.encode("utf-16-be"),
    "not JSON: Expecting value: line 1 column 1": b"<html>",
    "not JSON: Unterminated string": b'{"format": 1, "ga',
    "not JSON: Exceeds the limit": b"9" * 5000,
    "not a JSON object": b"[1]",
    "nested more than 20 deep": b"[" * 100_000,
    "larger than 8000000 bytes": b" " * (limits.RECORD_BYTES + 1),
    "more than 30000 events": changed(events=[{}] * (limits.LOG_LINES + 1)),
    "more than 750000 keys and values": b'{"events": [' + b"{}," * 750_000 + b"{}]}",
    '"format" must be 1, not true': changed(format=True),
    "needs a newer Sobremesa": changed(format=2),
    '"game" must be one of': changed(game=["bolas"]),
    '"players" must be a list of names': changed(players=[1, 2]),
    '"settings" must be an object': changed(settings=[]),
    '"events" must be a list': changed(events=None),
    "setting: players": changed(players=["Ana"]),
    "setting: ante": changed(settings={"ante": "10"}),
}


@pytest.mark.parametrize("cause", NOT_RECORDS)
def test_what_is_not_a_record_gets_an_error_that_names_the_cause(cause):
    with pytest.raises(RecordError, match=cause) as error:
        read_record(NOT_RECORDS[cause])
    assert error.value.event is None


def test_a_misspelt_event_is_called_unknown_even_when_a_draw_is_due():
    with pytest.raises(RecordError, match=r"unknown event \(type: 'Draw'\)") as error:
        read_record(WORDS.replace('"draw"', '"Draw"').encode()).outcome()
    assert error.value.event == 1


def test_brackets_and_quotes_in_a_name_are_only_text():
    names = ['"' + "[" * 30, "\\" + "{" * 30]
    assert list(read_record(changed(players=names)).players) == names


def test_a_record_holds_no_link_browser_or_chat():
    log = parse_log((folders.FORMAT_1 / f"done/{folders.BOLAS_OVER}.jsonl").read_bytes())
    private = [log.id, log.chairs[0].browsers[0], log.chairs[0].player, log.chat[0].text]
    assert [text for text in private if text in export(log)] == []


def spoilt(record):
    documents = spoilt_json(json.loads(record))
    return spoilt_bytes(record.encode()) | documents.map(lambda d: json.dumps(d).encode())


@settings(max_examples=500)
@given(st.one_of(st.binary(), *map(spoilt, SHORT)))
def test_any_bytes_are_replayed_or_get_an_error_that_can_be_printed(data):
    try:
        record = read_record(data)
        said = f"{record.outcome()}"
    except RecordError as error:
        said = str(error)
    assert said.isprintable()
