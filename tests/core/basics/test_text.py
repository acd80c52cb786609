import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.basics.text import clean_chat, clean_key, clean_name, decode, identity, tidy
from core.refusal import Refusal

FAMILY = "👩\u200d👩\u200d👧"
SCOTLAND = "🏴\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f"
AWKWARD = st.sampled_from("aN \u00b4\u0301\u0303\u200d\u200b\ufe0f\u3164\n\0\ud800")
TEXT = st.text(max_size=12) | st.lists(AWKWARD, max_size=8).map("".join)


@pytest.mark.parametrize(
    "name",
    ["Àngels", "Begoña", "Gal·la", "李明", "Юлия", "می\u200cروم", "❤️", FAMILY, SCOTLAND],
)
def test_a_name_is_kept_as_it_is_spelt_without_its_stray_spaces(name):
    assert clean_name(f" \t{unicodedata.normalize('NFD', name)}\u00a0\n") == name


@pytest.mark.parametrize(
    "spellings",
    [
        ["Ana", "ana ", " ANA", "\uff21na", "A\u200bna", "\u202eAna", "Ana\u3164", "An\u034fa"],
        ["Begoña", "Begon\u0303a", "BEGOÑA", "Begon\u200d\u0303a"],
        ["Gal·la", "GAL·LA", "Ga\u0140la"],
        ["Ana María", "ana  maría", "Ana\u00a0Mari\u0301a", "Ana \u200d María"],
        ["O'Neill", "O’Neill"],
        ["Ana ❤", "Ana ❤\ufe0f"],
    ],
)
def test_the_spellings_of_a_name_are_one_player(spellings):
    assert len(set(map(identity, spellings))) == 1


@pytest.mark.parametrize("names", [("Peña", "Pena"), ("Ana", "Anna"), ("Ana 🐱", "Ana 🐶")])
def test_names_that_read_differently_are_different_players(names):
    assert len(set(map(identity, names))) == 2


@pytest.mark.parametrize("blank", ["", "  ", "\u200b", "\u3164", "\u2800\ufe0f", "\U000e0067"])
def test_a_name_that_draws_nothing_is_no_name(blank):
    assert clean_name(blank) == ""


def test_text_cannot_break_a_line_or_steer_a_terminal():
    assert clean_chat("one\r\ntwo\x1b[2J\u202e\0\u2028three") == "one two[2J three"


def test_a_key_is_the_same_from_any_keyboard_but_keeps_its_case():
    assert clean_key("Contrasen\u0303a ") == "Contraseña"


@pytest.mark.parametrize(("clean", "most"), [(clean_name, 24), (clean_key, 128), (clean_chat, 300)])
def test_length_is_counted_once_accents_are_composed(clean, most):
    assert clean("n\u0303" * most) == "ñ" * most
    with pytest.raises(Refusal, match="too long"):
        clean("ñ" * (most + 1))


@given(TEXT)
def test_any_text_can_be_saved_and_is_the_same_player_when_read_back(text):
    saved = tidy(text).encode().decode()
    assert (tidy(saved), identity(saved)) == (saved, identity(text))


def test_half_of_an_emoji_in_a_key_can_still_be_hashed():
    assert clean_key("clau\ud83d").encode() == b"clau?"


@pytest.mark.parametrize("text", ["año", "niño\r\ncaña\r\n", "col·legi\nplaça\n"])
@pytest.mark.parametrize("encoding", ["cp1252", "utf_8", "utf_8_sig", "utf_16", "utf_32"])
def test_text_reads_the_same_in_each_encoding_that_editors_save(text, encoding):
    assert decode(text.encode(encoding)) == text
