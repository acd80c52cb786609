"""Rebuild en.graph from an-array-of-english-words and dictionary-en. Needs the `words` extra.

python -m storage.words.compile_english words/index.json dictionary/index.dic
"""

import argparse
import json
from pathlib import Path

from core.apalabrados.tiles import ENGLISH_TILES
from storage.words.grading import common_words, write_graph
from storage.words.hunspell import Affixes, words_of
from storage.words.spelling import spell


def main() -> None:
    parser = argparse.ArgumentParser(description="Rebuild the English word graph.")
    parser.add_argument("index", type=Path, help="the list's index.json")
    parser.add_argument("dictionary", type=Path, help="index.dic, with index.aff beside it")
    options = parser.parse_args()
    affixes = Affixes(options.dictionary.with_suffix(".aff").read_text(encoding="utf-8"))
    cased = set(words_of(options.dictionary.read_text(encoding="utf-8"), affixes))
    # The list is all in lower case, so only the dictionary can tell Paris from a word. Two
    # letters are nearly always some symbol too, and the game needs those words.
    names = {word.lower() for word in cased if len(word) > 2} - cased
    plain = set(spell(filter(str.islower, cased), ENGLISH_TILES))
    common = {w: grade for w, grade in common_words(ENGLISH_TILES, {}).items() if w in plain}
    write_graph(set(json.loads(options.index.read_bytes())) - names, ENGLISH_TILES, common)


if __name__ == "__main__":
    main()
