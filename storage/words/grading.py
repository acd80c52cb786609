"""Sorting a language's words by who would play them. Needs the `words` extra."""

from collections import defaultdict
from collections.abc import Iterable, Mapping

from wordfreq import get_frequency_dict

from core.apalabrados.tiles import TileSet, spelt
from core.apalabrados.word_graph import Vocabulary, WordGraph
from storage.words.labels import Labels
from storage.words.shipped import graph_file
from storage.words.spelling import spell

EVERYDAY, FAMILIAR = 10e-6, 1e-6
"""The least share of all text that a word of each vocabulary has."""
SHORT, SHORTISH = 3, 5
SHORTISH_FAMILIAR = 2e-6
"""The shorter a rare word, the likelier that its count is really something else's."""

Grades = Mapping[str, Vocabulary]


def common_words(tile_set: TileSet, lenders: Mapping[str, float]) -> Grades:
    """From frequencies and labels alone, so some are no words.

    What is so many times more frequent in one of the `lenders` is taken to be that language's.
    """
    labels, own = Labels.of(tile_set), _shares(tile_set.language, tile_set)
    foreign = [(_shares(language, tile_set), times) for language, times in lenders.items()]
    common = dict.fromkeys(labels.short, Vocabulary.EVERYDAY)
    for word, share in own.items():
        length = len(spelt(word))
        rare = share < (SHORTISH_FAMILIAR if length <= SHORTISH else FAMILIAR)
        borrowed = any(shares.get(word, 0) > times * share for shares, times in foreign)
        if length > SHORT and not (rare or borrowed or word in labels.names):
            common[word] = Vocabulary.EVERYDAY if share >= EVERYDAY else Vocabulary.FAMILIAR
    return common


def write_graph(written: Iterable[str], tile_set: TileSet, common: Grades) -> None:
    labels = Labels.of(tile_set)
    words = {
        word: Vocabulary.WHOLE if labels.is_coarse(word) else common.get(word, Vocabulary.POLITE)
        for word in set(spell(written, tile_set)) - labels.left_out
    }
    file = graph_file(tile_set)
    size = file.write_bytes(WordGraph.compile(tile_set.alphabet, words).to_bytes())
    for vocabulary in Vocabulary:
        print(f"{vocabulary.name.lower()}: {sum(each <= vocabulary for each in words.values()):,}")
    print(f"{file.name}: {size:,} bytes")


def _shares(language: str, tile_set: TileSet) -> dict[str, float]:
    shares: dict[str, float] = defaultdict(float)
    for word, share in get_frequency_dict(language).items():
        shares[tile_set.letters(word)] += share
    return shares
