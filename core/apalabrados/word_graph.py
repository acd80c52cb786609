"""A word list, packed for a computer player: words share their beginnings and their endings."""

import struct
import sys
import zlib
from array import array
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from enum import IntEnum

END = 1 << 31
"""In a node's first cell: the letters that lead here are a word."""
NOWHERE = 0
"""The node that no word passes through."""

_FORMAT = b"sobremesa words 1"


class Vocabulary(IntEnum):
    """A part of a list. Each includes the ones before it."""

    EVERYDAY = 0
    FAMILIAR = 1
    POLITE = 2
    WHOLE = 3


_ROOTS = struct.Struct(f"<{len(Vocabulary)}I")


@dataclass(frozen=True, slots=True)
class WordGraph:
    alphabet: str
    cells: "array[int]"
    """A node is an index into these. Its cell has a bit for each letter that may come next, and
    the cells after it hold the nodes that those letters lead to, in order."""
    roots: tuple[int, ...]
    """The node at which the words of each vocabulary begin."""

    @classmethod
    def compile(cls, alphabet: str, words: Mapping[str, Vocabulary]) -> "WordGraph":
        """Each word comes with the smallest vocabulary that has it."""
        packer = _Packer(alphabet)
        ordered = sorted(words)
        roots = tuple(
            packer.pack(word for word in ordered if words[word] <= vocabulary)
            for vocabulary in Vocabulary
        )
        return cls(alphabet, packer.cells, roots)

    @classmethod
    def from_bytes(cls, data: bytes) -> "WordGraph":
        """Raises `ValueError` if they are damaged, or of another format."""
        try:
            name, alphabet, body = zlib.decompress(data).split(b"\n", 2)
        except zlib.error as error:
            raise ValueError("a damaged word graph") from error
        if name != _FORMAT:
            raise ValueError("a word graph of another format")
        cells = _little_endian(array("I", body[_ROOTS.size :]))
        return cls(alphabet.decode(), cells, _ROOTS.unpack_from(body))

    def with_common(self, words: Mapping[str, Vocabulary]) -> "WordGraph":
        """The same list, whose smaller vocabularies are those of these words that it may play."""
        playable = sorted(word for word in words if self.knows(word, Vocabulary.POLITE))
        packer = _Packer(self.alphabet, self.cells)
        common = [
            packer.pack(word for word in playable if words[word] <= vocabulary)
            for vocabulary in (Vocabulary.EVERYDAY, Vocabulary.FAMILIAR)
        ]
        return WordGraph(self.alphabet, packer.cells, (*common, *self.roots[len(common) :]))

    def to_bytes(self) -> bytes:
        body = _ROOTS.pack(*self.roots) + _little_endian(self.cells).tobytes()
        return zlib.compress(b"\n".join([_FORMAT, self.alphabet.encode(), body]), 9)

    def bit(self, letter: str) -> int:
        """No bit at all, for a letter outside the alphabet."""
        return 1 << self.alphabet.index(letter) if letter in self.alphabet else 0

    def follow(self, node: int, bits: Iterable[int]) -> int:
        """Where these letters lead."""
        for bit in bits:
            onward = self.cells[node]
            if not onward & bit:
                return NOWHERE
            node = self.cells[node + 1 + (onward & (bit - 1)).bit_count()]
        return node

    def knows(self, word: str, vocabulary: Vocabulary = Vocabulary.WHOLE) -> bool:
        return bool(self.cells[self.follow(self.roots[vocabulary], map(self.bit, word))] & END)


class _Packer:
    """Writes each distinct node once, so that only the graph and one word are ever in memory."""

    def __init__(self, alphabet: str, cells: Iterable[int] = (0,)) -> None:
        self.cells = array("I", cells)
        self._bits = {letter: 1 << place for place, letter in enumerate(alphabet)}
        self._written: dict[tuple[int, ...], int] = {(0,): NOWHERE}

    def pack(self, ordered_words: Iterable[str]) -> int:
        """Returns their root."""
        previous = ""
        path: list[dict[int, int]] = [{}]
        for word in ordered_words:
            shared = _shared_length(previous, word)
            self._close(path, previous[shared:])
            path += [{} for _ in word[shared:]]
            path[-1][END] = NOWHERE
            previous = word
        self._close(path, previous)
        return self._write(path[0])

    def _close(self, path: list[dict[int, int]], ending: str) -> None:
        # The words come in order, so none that is still to come passes through these nodes.
        for letter in reversed(ending):
            node = self._write(path.pop())
            path[-1][self._bits[letter]] = node

    def _write(self, branches: Mapping[int, int]) -> int:
        node = (sum(branches), *[branches[bit] for bit in sorted(branches) if bit != END])
        if node not in self._written:
            self._written[node] = len(self.cells)
            self.cells.extend(node)
        return self._written[node]


def _shared_length(first: str, second: str) -> int:
    length = 0
    for one, other in zip(first, second, strict=False):
        if one != other:
            break
        length += 1
    return length


def _little_endian(cells: "array[int]") -> "array[int]":
    if sys.byteorder == "big":
        cells = cells[:]
        cells.byteswap()
    return cells
