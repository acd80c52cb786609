import zlib
from itertools import product
from random import Random

import pytest

from core.apalabrados.word_graph import Vocabulary, WordGraph


def everyday(alphabet, words):
    return WordGraph.compile(alphabet, dict.fromkeys(words, Vocabulary.EVERYDAY))


@pytest.mark.parametrize("seed", range(5))
def test_each_vocabulary_knows_exactly_its_words_and_those_of_the_smaller_ones(seed):
    rng = Random(seed)
    # Ñ comes before O in the alphabet, and after it in `sorted`.
    strings = ["".join(letters) for size in range(6) for letters in product("AÑO", repeat=size)]
    words = {word: rng.choice(list(Vocabulary)) for word in rng.sample(strings[1:], 120)}
    graph = WordGraph.from_bytes(WordGraph.compile("AÑO", words).to_bytes())
    for vocabulary in Vocabulary:
        known = {string for string in strings if graph.knows(string, vocabulary)}
        assert known == {word for word in words if words[word] <= vocabulary}


def test_a_word_with_a_letter_outside_the_alphabet_is_unknown():
    assert not everyday("AL", ["ALA"]).knows("ALKA")


def test_an_empty_list_knows_nothing():
    assert not everyday("AL", []).knows("ALA")


def test_words_share_their_endings():
    one, two = (everyday("ACMPS", words) for words in (["CASAS"], ["CASAS", "MASAS"]))
    assert len(two.cells) == len(one.cells) + 1


@pytest.mark.parametrize(
    "spoil",
    [
        lambda data: b"",
        lambda data: data[:-1],
        lambda data: zlib.compress(zlib.decompress(data).replace(b"words 1", b"words 9")),
    ],
    ids=["empty", "cut short", "another format"],
)
def test_spoilt_bytes_are_refused(spoil):
    with pytest.raises(ValueError, match="word graph"):
        WordGraph.from_bytes(spoil(everyday("AL", ["ALA"]).to_bytes()))
