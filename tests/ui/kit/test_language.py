import ast
from string import Formatter

import pytest

from core.refusal import Refusal, Why
from tests.catalogues import TRANSLATED, forms, source_messages, untranslated, updated_catalogue
from ui.faces import FACES
from ui.kit.language import LOCALES, _, euros, listing, ngettext, preferred, speaking
from ui.kit.refusals import MESSAGES, explain


def placeholders(text):
    return {field for _, field, _, _ in Formatter().parse(text) if field}


@pytest.mark.parametrize("language", TRANSLATED)
def test_no_message_lacks_a_translation(language):
    assert untranslated(updated_catalogue(language)) == []


@pytest.mark.parametrize("language", TRANSLATED)
def test_a_translation_has_the_placeholders_of_its_source(language):
    for message in updated_catalogue(language):
        for text in forms(message.string) if message.id else ():
            assert placeholders(text) == placeholders(forms(message.id)[0]), text


def test_no_message_hides_from_extraction_inside_an_f_string():
    extracted = source_messages()
    for file in LOCALES.parent.rglob("*.py"):
        for node in ast.walk(ast.parse(file.read_text())):
            match node:
                case ast.Call(ast.Name("_" | "N_" | "ngettext"), [ast.Constant(text), *_]):
                    assert text in extracted, file


def test_every_reason_for_a_refusal_has_words():
    assert set(MESSAGES) == set(Why)


def test_a_refusal_names_its_setting_and_its_amounts_in_the_readers_language():
    refusal = Refusal(Why.BAD_AMOUNT, setting="ante", least=0, most=1000)
    with speaking("es"):
        assert explain(refusal, FACES["bolas"]) == (
            "Entrada: escribe un importe entre 0,00\xa0€ y 10,00\xa0€."
        )


@pytest.mark.parametrize(
    ("header", "language"),
    [
        ("ca-ES,ca;q=0.9,es;q=0.8", "ca"),
        ("zz-ZZ, EN-gb;q=0.8", "en"),
        ("es-419", "es"),
        ("es;q=0.1,en;q=0.9", "en"),
        ("en-US,es;q=0.5", "en"),
        ("en,es", "en"),
        ("es;q=0,ca;q=0.1", "ca"),
        ("zz,*;q=0.5", "default"),
        ("es;q=nan,,;", "default"),
        pytest.param("es" + "-a" * 30_000 + ";q=0.1,ca", "es", id="too long to read to its end"),
        ("zz", "default"),
        ("", "default"),
    ],
)
def test_the_browsers_favourite_among_our_languages_is_chosen(header, language):
    assert preferred(header, "default") == language


@pytest.mark.parametrize(
    ("language", "money", "balls", "names"),
    [
        ("en", "−€1.20", ["1 ball", "2 balls"], "Ana and Biel"),
        ("es", "−1,20\xa0€", ["1 bola", "2 bolas"], "Ana y Biel"),
        ("ca", "−1,20\xa0€", ["1 bola", "2 boles"], "Ana i Biel"),
    ],
)
def test_money_plurals_and_lists_follow_the_language(language, money, balls, names):
    with speaking(language):
        assert euros(-120) == money
        assert [ngettext("{count} ball", "{count} balls", n) for n in (1, 2)] == balls
        assert listing(["Ana", "Biel"]) == names


def test_braces_in_a_name_are_not_placeholders():
    assert _("{name} wins", name="{0.__class__}") == "{0.__class__} wins"


@pytest.mark.parametrize("pair", ["Ana e Inés", "Ana e Hilario", "Ana y Hierro", "Ana y Yago"])
def test_spanish_joins_names_with_e_before_the_sound_of_i(pair):
    with speaking("es"):
        assert listing(pair.split()[::2]) == pair
