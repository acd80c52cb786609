"""The word list that comes with each set of tiles. None is read until a computer needs it."""

import gzip
import json
from functools import cache
from pathlib import Path

from core.apalabrados.tiles import CATALAN_TILES, TileSet
from core.apalabrados.word_graph import Vocabulary, WordGraph

FOLDER = Path(__file__).parent
CATALAN_GRADES = FOLDER / "ca-grades.json.gz"
"""Apart from the Catalan words, because their licences do not mix."""


def graph_file(tile_set: TileSet) -> Path:
    return FOLDER / f"{tile_set.language}.graph"


@cache
def shipped_list(tile_set: TileSet) -> WordGraph:
    graph = WordGraph.from_bytes(graph_file(tile_set).read_bytes())
    if tile_set is not CATALAN_TILES:
        return graph
    grades = json.loads(gzip.decompress(CATALAN_GRADES.read_bytes()))
    return graph.with_common(
        {word: Vocabulary[name] for name, words in grades.items() for word in words}
    )
