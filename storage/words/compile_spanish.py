"""Rebuild es.graph from the index.json of an-array-of-spanish-words. Needs the `words` extra.

python -m storage.words.compile_spanish package/index.json
"""

import argparse
import json
from pathlib import Path

from core.apalabrados.tiles import SPANISH_TILES
from storage.words.grading import common_words, write_graph


def main() -> None:
    parser = argparse.ArgumentParser(description="Rebuild the Spanish word graph.")
    parser.add_argument("index", type=Path, help="the package's index.json")
    words = json.loads(parser.parse_args().index.read_bytes())
    write_graph(words, SPANISH_TILES, common_words(SPANISH_TILES, {"en": 1}))


if __name__ == "__main__":
    main()
