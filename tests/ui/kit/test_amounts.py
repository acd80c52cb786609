import pytest
from hypothesis import given
from hypothesis import strategies as st

from ui.kit.amounts import readings_of, signed
from ui.kit.language import LANGUAGES, decimal, signed_euros, speaking

TYPED = {
    1250: "12,50|12.50|12,5|12'50|12’50|12,50 euros|€12.50|12,50€|EUR 12.50|12€50|12 euros con 50|"
    "12 amb 50|12 euros and 50 cents|\uff11\uff12,50",
    125_000: "1.250,00|1,250.00|1250|1 250,00 €|1\u202f250|1250,00",
    50: ",50|.5|0,500|50 céntimos|50 cèntims|50 cents|50c|50 cts.",
    100: "1|1 euro|1,|1 €",
}


@pytest.mark.parametrize("cents", TYPED)
def test_an_amount_is_read_as_people_type_it(cents):
    forms = TYPED[cents].split("|")
    assert {typed: readings_of(typed) for typed in forms} == {typed: [cents] for typed in forms}


@given(st.integers(-999_999, 999_999), st.sampled_from(list(LANGUAGES)))
def test_whatever_a_page_prints_is_read_back_in_one_way(cents, language):
    with speaking(language):
        printed = signed_euros(cents), decimal(cents / 100, "0.00")
    for sign, rest in map(signed, printed):
        assert [(sign or 1) * each for each in readings_of(rest)] == [cents]


@pytest.mark.parametrize("typed", ["1.250", "1,250"])
def test_what_could_be_two_things_has_two_readings(typed):
    assert readings_of(typed) == [125, 125_000]


@pytest.mark.parametrize("typed", ["", "two", "1e3", "nan", "2 50", "1.2.3", "1_0", "$2", "9" * 99])
def test_anything_else_has_none(typed):
    assert readings_of(typed) == []
