"""Rebuild es.graph from the index.json of an-array-of-spanish-words. Needs the `words` extra.

python -m storage.words.compile_spanish package/index.json
"""

import argparse
import json
import tomllib
from collections import defaultdict
from pathlib import Path

from wordfreq import get_frequency_dict

from core.apalabrados.tiles import ALPHABET, fold
from core.apalabrados.word_graph import Vocabulary, WordGraph
from storage.word_lists import SPANISH_GRAPH, spell

EVERYDAY, FAMILIAR = 10e-6, 1e-6
"""The least share of all Spanish text that a word of each vocabulary has."""
SHORT, SHORTISH = 3, 5
SHORTISH_FAMILIAR = 2e-6
"""The shorter a rare word, the likelier that its count is really something else's."""


def grade(words: set[str]) -> dict[str, Vocabulary]:
    labels = tomllib.loads(SPANISH_GRAPH.with_suffix(".toml").read_text(encoding="utf-8"))
    short, names, coarse = (set(fold(labels[key]).split()) for key in ("short", "names", "coarse"))
    coarse_stems = tuple(fold(labels["coarse_stems"]).split())
    spanish, english = _frequencies("es"), _frequencies("en")

    def vocabulary(word: str) -> Vocabulary:
        if word in coarse or word.startswith(coarse_stems):
            return Vocabulary.WHOLE
        if len(word) <= SHORT:
            return Vocabulary.EVERYDAY if word in short else Vocabulary.POLITE
        share = spanish.get(word, 0)
        borrowed = english.get(word, 0) > share
        rare = share < (SHORTISH_FAMILIAR if len(word) <= SHORTISH else FAMILIAR)
        if rare or borrowed or word in names:
            return Vocabulary.POLITE
        return Vocabulary.EVERYDAY if share >= EVERYDAY else Vocabulary.FAMILIAR

    return {word: vocabulary(word) for word in words}


def _frequencies(language: str) -> dict[str, float]:
    shares: dict[str, float] = defaultdict(float)
    for word, share in get_frequency_dict(language).items():
        shares[fold(word)] += share
    return shares


def main() -> None:
    parser = argparse.ArgumentParser(description="Rebuild the Spanish word graph.")
    parser.add_argument("index", type=Path, help="the package's index.json")
    words = grade(set(spell(json.loads(parser.parse_args().index.read_bytes()))))
    size = SPANISH_GRAPH.write_bytes(WordGraph.compile(ALPHABET, words).to_bytes())
    for vocabulary in Vocabulary:
        print(f"{vocabulary.name.lower()}: {sum(each <= vocabulary for each in words.values()):,}")
    print(f"{SPANISH_GRAPH.name}: {size:,} bytes")


if __name__ == "__main__":
    main()
