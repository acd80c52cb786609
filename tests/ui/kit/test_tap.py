import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.refusal import Refusal
from tests.spoiling import ANY_JSON, spoilt_json
from ui.kit.tap import Tap

SOUND = {"serial": 1, "do": "play", "value": "7", "form": {"name": "Ana"}, "turn": 3}


def typed(text):
    return Tap.read(SOUND | {"value": text, "form": {"field": text}})


def cents(text):
    return typed(text).cents("field", range(1001))


@pytest.mark.parametrize("text", ["0,10", "0.10", "0,1", ",10", ".1", "0'10", " 0,10 € ", "€0.10"])
def test_ten_cents_may_be_typed_as_anyone_would(text):
    assert cents(text) == 10


def test_every_amount_is_read_exactly():
    assert [cents(f"{n // 100},{n % 100:02}") for n in range(1001)] == list(range(1001))
    assert cents("2") == 200


@pytest.mark.parametrize(
    "text", ["", ",", "€", "-1", "0,105", "1.000", "1,0,0", "1 0", "1e1", "nan", "10,01"]
)
def test_an_amount_that_is_unclear_or_too_large_is_refused_rather_than_guessed(text):
    with pytest.raises(Refusal, match=r"bad amount|two amounts"):
        cents(text)


def test_a_whole_number_may_have_stray_spaces():
    assert typed(" 40 ").whole("field", range(101)) == 40


@pytest.mark.parametrize("text", ["", "-1", "1.0", "1_0", "²", "٣", "1 2", "9" * 5000])
def test_only_plain_digits_are_a_number(text):
    with pytest.raises(Refusal, match="malformed"):
        _ = typed(text).number
    with pytest.raises(Refusal, match="out of range"):
        typed(text).whole("field", range(101))


@given(st.one_of(ANY_JSON, spoilt_json(SOUND)))
def test_any_message_is_refused_or_is_a_tap_with_the_right_types(message):
    try:
        tap = Tap.read(message)
    except Refusal:
        return
    assert {type(tap.serial), type(tap.turn_number)} == {int}
    assert {type(text) for text in (tap.do, tap.value, *tap.form.values())} == {str}
