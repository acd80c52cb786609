from core.apalabrados.game import APALABRADOS
from tests.core.apalabrados.positions import after, does, opening, places

CASA = places(0, "CASA", "E8"), does(1, "accept"), does(0, "draw", letters="EEEE")
PAN = places(1, "P.N", "F7", down=True), does(0, "accept"), does(1, "draw", letters="AA")


def figures(*events):
    return APALABRADOS.figures(APALABRADOS.view(after(opening(), *events), None))


def feat(seat, kind, text="", score=0):
    return {"seat": seat, "kind": kind, "text": text, "score": score}


def test_a_word_counts_only_once_it_is_accepted():
    assert figures(CASA[0]) == {"last": None, "best": []}
    assert figures(CASA[0], does(1, "reject")) == {"last": feat(0, "rejected", "CASA"), "best": []}


def test_they_name_the_last_word_and_each_players_best():
    assert figures(*CASA, *PAN, places(0, "S", "I8"), does(1, "accept")) == {
        "last": feat(0, "word", "CASAS", 3 + 1 + 1 + 1 + 1),
        "best": [feat(0, "word", "CASA", (2 * 3 + 1 + 1 + 1) * 2), feat(1, "word", "PAN", 5)],
    }


def test_an_exchange_is_named_without_its_letters_and_a_pass_as_a_pass():
    assert figures(does(0, "exchange", letters="CA"))["last"] == feat(0, "exchange")
    assert figures(*CASA, does(1, "pass"))["last"] == feat(1, "pass")
