"""What neither a dictionary nor a frequency tells of a language's words: see es.toml."""

import tomllib
from dataclasses import dataclass
from pathlib import Path

from core.apalabrados.tiles import TileSet


@dataclass(frozen=True, slots=True)
class Labels:
    short: frozenset[str]
    names: frozenset[str]
    left_out: frozenset[str]
    coarse: frozenset[str]
    coarse_stems: tuple[str, ...]

    @classmethod
    def of(cls, tile_set: TileSet) -> "Labels":
        file = Path(__file__).with_name(f"{tile_set.language}.toml")
        labels = tomllib.loads(file.read_text(encoding="utf-8"))

        def words(key: str) -> frozenset[str]:
            return frozenset(tile_set.letters(labels.get(key, "")).split())

        stems = tuple(words("coarse_stems"))
        return cls(words("short"), words("names"), words("left_out"), words("coarse"), stems)

    def is_coarse(self, word: str) -> bool:
        return word in self.coarse or word.startswith(self.coarse_stems)
