"""`sobremesa replay`, against records made by a separate implementation of the rules."""

import json

import pytest

from tests.outside import cases
from ui.terminal.replay import replay


@pytest.mark.parametrize(
    "file",
    cases("SOBREMESA_RECORD_EXAMPLES")
    + cases("SOBREMESA_TILE_SET_EXAMPLES")
    + cases("SOBREMESA_VARIANT_EXAMPLES"),
)
def test_a_record_gives_its_expected_line(file, capsys):
    expected = json.loads(file.with_name("expected.json").read_text())[file.name]
    status = replay([file], as_json=True)
    line = json.loads(capsys.readouterr().out)
    assert {key: line[key] for key in expected} == expected
    assert status == ("event" in expected) == ("error" in line)
