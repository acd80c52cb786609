"""Rebuild ca.graph from dictionary-ca, and its grades from wordfreq. Needs the `words` extra.

python -m storage.words.compile_catalan package/index.dic
"""

import argparse
import gzip
import json
from pathlib import Path

from core.apalabrados.tiles import CATALAN_TILES
from core.apalabrados.word_graph import Vocabulary
from storage.words.grading import common_words, write_graph
from storage.words.hunspell import Affixes, words_of
from storage.words.shipped import CATALAN_GRADES
from storage.words.spelling import is_plain_word


def main() -> None:
    parser = argparse.ArgumentParser(description="Rebuild the Catalan word graph.")
    parser.add_argument("dictionary", type=Path, help="index.dic, with index.aff beside it")
    dictionary = parser.parse_args().dictionary
    affixes = Affixes(dictionary.with_suffix(".aff").read_text(encoding="utf-8"))
    words = words_of(dictionary.read_text(encoding="utf-8"), affixes)
    write_graph(filter(is_plain_word, words), CATALAN_TILES, common={})

    common = common_words(CATALAN_TILES, {"en": 20, "es": 8})
    alphabet = set(CATALAN_TILES.alphabet)
    grades = {
        grade.name: sorted(w for w in common if common[w] is grade and alphabet.issuperset(w))
        for grade in (Vocabulary.EVERYDAY, Vocabulary.FAMILIAR)
    }
    text = json.dumps(grades, ensure_ascii=False, indent=0)
    size = CATALAN_GRADES.write_bytes(gzip.compress(text.encode(), mtime=0))
    print(f"{CATALAN_GRADES.name}: {size:,} bytes")


if __name__ == "__main__":
    main()
