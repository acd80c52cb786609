import threading
import unicodedata

import pytest

from core.apalabrados.tiles import SPANISH_TILES
from core.apalabrados.word_graph import Vocabulary, WordGraph
from storage.words.lists import WordLists
from storage.words.shipped import FOLDER
from storage.words.spelling import spell

CATALAN = "caça\n\n  Col·legi \nniño\nCAFÈ\n"


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "words").mkdir()
    (tmp_path / "words" / "ca.txt").write_text(CATALAN, encoding="utf-8")
    return tmp_path / "words"


@pytest.fixture
def compilations(monkeypatch):
    done, compile_graph = [], WordGraph.compile

    def counted(alphabet, words):
        done.append(words)
        return compile_graph(alphabet, words)

    monkeypatch.setattr(WordGraph, "compile", counted)
    return done


def test_spanish_is_there_without_a_folder_and_is_small(tmp_path):
    lists = WordLists(tmp_path / "missing")
    assert lists.names() == ["es"]
    assert all(
        map(lists.open("es", SPANISH_TILES).knows, ["AÑO", "CANCION", "PINGUINO", "APALABRASEMOS"])
    )
    assert not lists.open("es", SPANISH_TILES).knows("CANCIÑN")
    assert (FOLDER / "es.graph").stat().st_size < 550_000


@pytest.mark.parametrize(
    ("word", "smallest"),
    [
        ("CASA", Vocabulary.EVERYDAY),
        ("CUCHARA", Vocabulary.FAMILIAR),
        ("XI", Vocabulary.POLITE),
        ("JUAN", Vocabulary.POLITE),
        ("HOME", Vocabulary.POLITE),
        ("SUDACA", Vocabulary.WHOLE),
    ],
)
def test_spanish_words_are_graded_by_who_would_play_them(tmp_path, word, smallest):
    spanish = WordLists(tmp_path).open("es", SPANISH_TILES)
    assert min(each for each in Vocabulary if spanish.knows(word, each)) is smallest


def test_the_names_are_spanish_and_then_the_hosts_text_files(folder):
    for name in ("an.txt", "es.txt", "._ca.txt", "notes.md", "GL.TXT"):
        (folder / name).write_text("casa")
    (folder / "old.txt").mkdir()
    assert WordLists(folder).names() == ["es", "GL", "an", "ca"]


def test_a_list_that_cannot_be_used_is_not_offered_and_the_host_is_told_why(folder, caplog):
    (folder / "es.txt").write_text("casa")
    (folder / "prose.txt").write_text("It was the best of times")
    lists = WordLists(folder)
    with caplog.at_level("INFO"):
        lists.prepare()
    assert lists.names() == ["es", "ca"]
    assert caplog.messages == [
        "Compiled ca.txt: 4 words that the tiles can spell",
        "The word list 'es.txt' is not offered: its name is taken",
        "The word list 'prose.txt' is not offered: line 1 has several words: "
        "put one on a line, or head their column “word”",
    ]


@pytest.mark.parametrize("line", ["gos 120", "gos\t120", '"gos",120', "gos;120", "\tgos"])
def test_a_number_beside_a_word_is_ignored(folder, line):
    (folder / "ca.txt").write_text(line)
    catalan = WordLists(folder).open("ca", SPANISH_TILES)
    assert [catalan.knows(word) for word in ("GOS", "DOG", "CASA")] == [True, False, False]


@pytest.mark.parametrize(
    "data",
    [
        *(CATALAN.encode(name) for name in ("utf-8", "utf-8-sig", "utf-16", "cp1252")),
        *(CATALAN.replace("\n", ending).encode() for ending in ("\r\n", "\r")),
        unicodedata.normalize("NFD", CATALAN).encode(),
        CATALAN.replace("l·", "ŀ").encode(),
    ],
    ids=["utf-8", "bom", "utf-16", "ansi", "crlf", "cr", "nfd", "ŀ"],
)
def test_a_list_is_read_however_an_editor_saved_it(folder, data):
    (folder / "ca.txt").write_bytes(data)
    catalan = WordLists(folder).open("ca", SPANISH_TILES)
    assert all(map(catalan.knows, ["CACA", "COLLEGI", "NIÑO", "CAFE"]))
    assert not catalan.knows("NINO")


def test_words_that_the_tiles_cannot_spell_are_skipped():
    assert list(spell(["kiwi", "a", "d'or", "dos mots", "a" * 16, "4x4", "sí"], SPANISH_TILES)) == [
        "SI"
    ]


def test_the_weaker_players_keep_to_the_shorter_words_of_a_hosts_list(folder):
    catalan = WordLists(folder).open("ca", SPANISH_TILES)
    assert catalan.knows("CAFE", Vocabulary.EVERYDAY)
    assert not catalan.knows("COLLEGI", Vocabulary.EVERYDAY)


def test_a_list_is_compiled_once_and_again_when_its_text_changes(folder, compilations):
    WordLists(folder).prepare()
    assert len(compilations) == 1
    lists = WordLists(folder)
    assert lists.open("ca", SPANISH_TILES) is lists.open("ca", SPANISH_TILES)
    assert len(compilations) == 1
    (folder / "ca.txt").write_text("gos")
    assert lists.open("ca", SPANISH_TILES).knows("GOS")
    assert not WordLists(folder).open("ca", SPANISH_TILES).knows("CAFE")
    assert len(compilations) == 2


def test_a_compiled_file_that_was_cut_short_is_made_again(folder):
    WordLists(folder).prepare()
    (folder / "ca.graph").write_bytes((folder / "ca.graph").read_bytes()[:-9])
    assert WordLists(folder).open("ca", SPANISH_TILES).knows("COLLEGI")


def test_a_list_that_cannot_be_saved_compiled_is_kept_in_memory(folder, compilations):
    (folder / "ca.graph").mkdir()  # Unlike permissions, this stops root too.
    lists = WordLists(folder)
    lists.prepare()
    assert lists.open("ca", SPANISH_TILES).knows("COLLEGI")
    assert len(compilations) == 1


@pytest.mark.parametrize("name", ["zz", "", "../outside", "./ca", "ca\0", "empty", "junk"])
def test_a_name_without_a_usable_list_gives_spanish_and_one_log_line(folder, name, caplog):
    (folder.parent / "outside.txt").write_text("gos")
    (folder / "empty.txt").touch()
    (folder / "junk.txt").write_bytes(b"\xff\xfe\x00\xd8\x01")
    lists = WordLists(folder)
    assert lists.resolve(name, SPANISH_TILES) == "es"
    assert (
        lists.open(name, SPANISH_TILES)
        is lists.open(name, SPANISH_TILES)
        is lists.open("es", SPANISH_TILES)
    )
    assert len(caplog.records) == 1


def test_a_list_whose_file_has_gone_gives_spanish(folder):
    lists = WordLists(folder)
    lists.open("ca", SPANISH_TILES)
    assert lists.resolve("ca", SPANISH_TILES) == "ca"
    (folder / "ca.txt").unlink()
    assert lists.resolve("ca", SPANISH_TILES) == "es"
    assert lists.open("ca", SPANISH_TILES) is lists.open("es", SPANISH_TILES)


def test_a_compilation_holds_up_only_those_who_open_that_list(folder, compilations, monkeypatch):
    begun, may_finish, compile_graph = threading.Event(), threading.Event(), WordGraph.compile

    def slowly(alphabet, words):
        begun.set()
        assert may_finish.wait(timeout=30)
        return compile_graph(alphabet, words)

    monkeypatch.setattr(WordGraph, "compile", slowly)
    lists = WordLists(folder)
    preparing = threading.Thread(target=lists.prepare)
    preparing.start()
    assert begun.wait(timeout=30)
    assert lists.resolve("ca", SPANISH_TILES) == "ca"
    assert lists.open("es", SPANISH_TILES).knows("CASA")
    may_finish.set()
    assert lists.open("ca", SPANISH_TILES).knows("COLLEGI")
    preparing.join()
    assert len(compilations) == 1


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
@pytest.mark.parametrize("copies", [1, 5_000])
def test_a_list_that_is_thick_with_accents_is_read_at_any_length(folder, encoding, copies):
    (folder / "ca.txt").write_bytes(("ñandú\ndía\nquè\nquè\naño\n" * copies).encode(encoding))
    catalan = WordLists(folder).open("ca", SPANISH_TILES)
    assert [catalan.knows(word) for word in ("ÑANDU", "AÑO", "CASA")] == [True, True, False]


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16-be"])
def test_a_list_whose_encoding_cannot_be_told_is_refused_with_the_remedy(folder, caplog, encoding):
    (folder / "ca.txt").write_bytes("ñandú\ndía\nquè\nquè\naño\n".encode(encoding))
    WordLists(folder).prepare()
    assert caplog.messages[-1].endswith("save it as UTF-8")
