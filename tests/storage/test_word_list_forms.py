"""The forms in which people save a word list, and the lists that come with other tiles."""

import subprocess
import sys

import pytest

from core.apalabrados.tiles import CATALAN_TILES, ENGLISH_TILES, SPANISH_TILES, TILE_SETS
from core.apalabrados.word_graph import Vocabulary
from storage.backup import archives
from storage.upgrade_words import keep_words
from storage.words.entries import entries
from storage.words.hunspell import Affixes, words_of
from storage.words.lists import WordLists
from storage.words.shipped import shipped_list
from tests.server import ROOT

FORMS = {
    "ranked": "1.\tcasa\t900\n2.\tperro\t80\n3.\tgato\t7",
    "ranked under a header": "Orden\tGrafía\tVeces\n1.\tcasa\t900\n2.\tperro\t80\n3.\tgato\t7",
    "aligned, under a title": "Mi lista\n\n  1.  casa   9,5\n  2.  perro  8,1\n  3.  gato   7,0",
    "in the second column": "id,texto\n1,casa\n2,perro\n3,gato",
    "after a column of kinds": "sustantivo;casa\nsustantivo;perro\nsustantivo;gato",
    "in a named column": "inglés,palabra\nhouse,casa\ndog,perro\ncat,gato",
    "with Excel's hint": "sep=;\nVoz;Sentido\ncasa;hogar\nperro;can\ngato;felino",
    "after an empty column": ",casa\n,perro\n,gato",
    "under a lone heading": "Palabras\ncasa\nperro\ngato",
    "counts first": "    900 casa\n     80 perro\n      7 gato",
    "numbered": "1) casa\n2. perro\n3.gato",
    "with bullets and comments": "# mías\n- casa\n* perro (m.)\n• gato",
    "with meanings": "casa: donde se vive\nperro - el que ladra\ngato = el que maúlla",
    "with lemma and tag": "casa casa NCFS000\nperro perro NCMS000\ngato gato NCMS000",
    "on one line": "casa, perro, gato",
    "a Markdown table": "| word | n |\n| --- | --- |\n| casa | 9 |\n| perro | 8 |\n| gato | 7 |",
    "a JSON list": '["casa","perro","gato"]',
    "JSON counts": '{"casa": 900, "perro": 80, "gato": 7}',
    "JSON rows": '{"w": [{"n": 1, "w": "casa"}, {"n": 2, "w": "perro"}, {"n": 3, "w": "gato"}]}',
}


@pytest.mark.parametrize("form", FORMS)
def test_a_list_of_an_earlier_format_keeps_its_words(form, tmp_path):
    (words := tmp_path / "words").mkdir()
    path = words / ("mía.json" if "JSON" in form else "mía.txt")
    path.write_text(FORMS[form], encoding="utf-8")
    keep_words(tmp_path)
    assert known(words, "mía", "casa perro gato") == ["casa", "perro", "gato"]
    kept = [
        each.read_text("utf-8") for each in (path, *tmp_path.glob("damaged/**/*")) if each.is_file()
    ]
    assert FORMS[form] in kept


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
def test_the_conversion_keeps_a_list_in_utf_16_with_no_byte_order_mark(tmp_path, encoding):
    (words := tmp_path / "words").mkdir()
    (words / "mía.txt").write_text("casa\r\naño\r\ngato", encoding=encoding)
    keep_words(tmp_path)
    assert known(words, "mía", "casa año gato") == ["casa", "año", "gato"]


@pytest.mark.parametrize(
    "form",
    ["ranked", "after an empty column", "counts first", "in a named column"],
)
def test_a_list_with_one_word_on_each_line_or_a_named_column_is_read(form):
    assert list(entries(FORMS[form])) == ["casa", "perro", "gato"]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"casa perro gato\nmesa silla vaso", "line 1 has several words"),
        (b"# mine\ncasa\tperro\nmesa\tsilla", "line 2 has several words"),
        (b"casa\n" * 6_000 + b"mesa;silla", "line 6001 has several words"),
        (b"casa\nperro:", "line 2 is not a word"),
        ("casa\ncafé\naquí\nniño".encode("mac_roman"), "line 2 has an accent that cannot be read"),
    ],
    ids=["three to a line", "two columns", "far down", "not a word", "Mac Roman"],
)
def test_what_is_ambiguous_is_refused_with_its_line(tmp_path, data, cause, caplog):
    (tmp_path / "lista.txt").write_bytes(data)
    (lists := WordLists(tmp_path)).prepare()
    assert (cause in caplog.text, lists.names()) == (True, ["es"])


def test_a_dictionary_with_too_many_forms_is_refused_and_never_cut(tmp_path, monkeypatch, caplog):
    monkeypatch.setattr("storage.words.host_list.MOST_ENTRIES", 3)
    (tmp_path / "gl.dic").write_text("oso/FePl")
    (tmp_path / "gl.aff").write_text(AFFIXES)
    (lists := WordLists(tmp_path)).prepare()
    assert ("more than 3 entries" in caplog.text, lists.names()) == (True, ["es"])


AFFIXES = """FLAG long
FORBIDDENWORD ZZ
NEEDAFFIX NA
PFX Re Y 1
PFX Re 0 re .
SFX Pl Y 2
SFX Pl 0 s [aeiou]
SFX Pl z ces z
SFX Fe Y 2
SFX Fe o a/Pl o
SFX Fe 0 -lo .
"""


@pytest.mark.parametrize(
    ("dictionary", "words"),
    [
        ("2\nluz/Pl\noso/FePl po:noun", "luz luces oso osos osa osas"),
        ("toma/RePl", "toma tomas retoma retomas"),
        ("oso/FePl\r\nosas/ZZ", "oso osos osa"),
        ("gafa/PlNA", "gafas"),
    ],
)
def test_hunspells_affixes_are_applied(dictionary, words):
    assert set(words_of(dictionary, Affixes(AFFIXES))) == set(words.split())


def test_hunspells_flags_may_be_numbers_with_aliases():
    affixes = Affixes("FLAG num\nAF 1\nAF 10,20\nSFX 20 Y 1\nSFX 20 0 s .")
    assert set(words_of("oso/1", affixes)) == {"oso", "osos"}


def known(folder, name, words, tile_set=SPANISH_TILES):
    graph = WordLists(folder).open(name, tile_set)
    return [word for word in words.split() if graph.knows(tile_set.letters(word))]


@pytest.mark.parametrize("file", ["mía.dic", "mía.txt"])
def test_names_and_acronyms_are_left_out_of_a_lower_case_list_and_counted(tmp_path, file, caplog):
    (tmp_path / file).write_text("5\nADSL\nJuan\noso\nluz\npan", encoding="utf-8")
    with caplog.at_level("INFO"):
        assert known(tmp_path, "mía", "adsl juan oso luz pan") == ["oso", "luz", "pan"]
    assert "3 words that the tiles can spell; 2 skipped" in caplog.text


def test_a_dictionary_takes_the_affixes_beside_it_and_loses_its_abbreviations(tmp_path):
    (tmp_path / "es_ES.dic").write_text("luz/Pl\ncm")
    assert known(tmp_path, "es_ES", "luz luces cm") == ["luz"]
    (tmp_path / "es_ES.aff").write_text(AFFIXES)
    assert known(tmp_path, "es_ES", "luz luces cm") == ["luz", "luces"]


def test_one_list_is_spelt_with_each_set_of_tiles(tmp_path):
    (tmp_path / "ca.csv").write_text("caça\nany\nweek\nniño", encoding="utf-8")
    words = "caça caca any week niño"
    assert known(tmp_path, "ca", words) == ["caça", "caca", "any", "niño"]
    assert known(tmp_path, "ca", words, CATALAN_TILES) == ["caça", "any"]
    assert known(tmp_path, "ca", words, ENGLISH_TILES) == ["caça", "caca", "any", "week"]


def test_no_level_plays_a_slur_from_a_hosts_list_either(tmp_path):
    (tmp_path / "mine.txt").write_text("sudaca\nsuma")
    graph = WordLists(tmp_path).open("mine", SPANISH_TILES)
    assert [graph.knows(word, Vocabulary.POLITE) for word in ("SUDACA", "SUMA")] == [False, True]


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({"lista.xlsx": b"PK"}, "save it as text"),
        ({"lista.txt": b"\x89PNG\r\n\x1a\n\0\0"}, "not plain text"),
        ({"lista.aff": b""}, "needs its .dic"),
        ({"lista.dic": b"oso", "lista.aff": b"SFX A Y 1\nSFX A 0 s [a"}, "line 2 of its .aff"),
        (
            {"lista.txt": b"oso", "lista.csv": b"luz"},
            "'lista.csv' is not offered: its name is taken",
        ),
    ],
)
def test_the_log_names_the_cause_of_a_file_that_is_not_offered(tmp_path, files, cause, caplog):
    for name, data in files.items():
        (tmp_path / name).write_bytes(data)
    WordLists(tmp_path).prepare()
    assert cause in caplog.text


def test_a_name_with_an_accent_is_offered_under_an_ascii_locale(tmp_path):
    (tmp_path / "català.txt").write_text("gos")
    program = f"""
from pathlib import Path
from storage.words.lists import WordLists
print(ascii(WordLists(Path({str(tmp_path)!r})).names()))
"""
    locale = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    printed = subprocess.check_output([sys.executable, "-c", program], cwd=ROOT, env=locale)
    assert printed.decode().strip() == ascii(["es", "català"])


def test_a_backup_takes_every_kind_of_list_and_no_compiled_one():
    files = ["català: tot.txt", "ca_ES.dic", "ca_ES.aff", "LISTA.CSV", "a.graph", "a.graph-ca"]
    assert [file for file in files if archives.belongs(f"words/{file}")] == files[:4]


@pytest.mark.parametrize(
    ("language", "smallest", "words"),
    [
        ("ca", Vocabulary.EVERYDAY, "casa caça any que col·legi cases"),
        ("ca", Vocabulary.FAMILIAR, "cullera"),
        ("ca", Vocabulary.POLITE, "cantéssiu esteve"),
        ("ca", Vocabulary.WHOLE, "xarnego merda"),
        ("ca", None, "adsl cm etc barcelona jordi"),
        ("en", Vocabulary.EVERYDAY, "week weeks went ox"),
        ("en", Vocabulary.FAMILIAR, "giraffe"),
        ("en", Vocabulary.POLITE, "qi zymurgy"),
        ("en", Vocabulary.WHOLE, "wetback bullshitting"),
        ("en", None, "john paris nasa"),
    ],
)
def test_shipped_words_are_graded_by_who_would_play_them(language, smallest, words):
    tile_set = TILE_SETS[language]
    graph = shipped_list(tile_set)
    for word in words.split():
        grades = (each for each in Vocabulary if graph.knows(tile_set.letters(word), each))
        assert (word, min(grades, default=None)) == (word, smallest)
