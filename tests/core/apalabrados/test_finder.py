from dataclasses import replace
from itertools import permutations, product
from random import Random

import pytest

from core.apalabrados import rules
from core.apalabrados.board import ACROSS, DOWN, SQUARES, on_board, random_layout, step
from core.apalabrados.finder import find_plays
from core.apalabrados.tiles import SPANISH_TILES
from core.apalabrados.view import view
from core.apalabrados.word_graph import Vocabulary, WordGraph
from core.refusal import Refusal

LETTERS = "AÑOZ"


def position(board, rack, rng, bonus=0):
    state = rules.start(2, {"bonus": bonus})
    return view(replace(state, layout=random_layout(rng), board=board, racks=(rack, "")), 0)


def found(seen, words):
    graph = WordGraph.compile(SPANISH_TILES.alphabet, dict.fromkeys(words, Vocabulary.EVERYDAY))
    return find_plays(seen, graph, Vocabulary.EVERYDAY)


def by_brute_force(seen, words):
    """Try every order of every part of the rack from every square, and ask the rules."""
    plays = {}
    for start, direction in product(SQUARES, (ACROSS, DOWN)):
        line = (step(start, direction, times) for times in range(15))
        free = [square for square in line if on_board(square) and square not in seen.board]
        for size in range(1, min(len(seen.rack), len(free)) + 1):
            for letters in set(permutations(seen.rack, size)):
                try:
                    play = seen.score(dict(zip(free, letters, strict=False)))
                except Refusal:
                    break  # It is the squares that are wrong, whatever the letters.
                if all(word.text in words for word in play.words):
                    plays[tuple(sorted(play.tiles.items()))] = play.points
    return sorted(plays.items())


@pytest.mark.parametrize(("seed", "tiles"), list(enumerate([0, 1, 5, 20, 40, 60, 90, 130])))
def test_the_finder_finds_each_legal_play_once_with_its_points(seed, tiles):
    rng = Random(seed)
    strings = ("".join(each) for size in range(2, 7) for each in product(LETTERS, repeat=size))
    words = {string for string in strings if rng.random() < 0.6}
    # Strewn tiles reach the edges and corners, and spell non-words, as insisted words do.
    board = {square: rng.choice(LETTERS) for square in rng.sample(SQUARES, tiles)}
    seen = position(board, "".join(rng.sample(LETTERS * 2, 4)), rng)
    plays = [(tuple(sorted(find.tiles(board).items())), find.points) for find in found(seen, words)]
    assert plays
    assert sorted(plays) == by_brute_force(seen, words)


def test_all_seven_tiles_may_lie_before_a_tile_on_the_board_and_earn_the_bonus():
    seen = position({(7, 7): "S"}, "ABALPAR", Random(0), bonus=50)
    finds = found(seen, ["PALABRAS"])
    assert [(find.start, find.kept) for find in finds] == [((7, 0), ""), ((0, 7), "")]
    assert all(find.points == seen.score(find.tiles(seen.board)).points > 50 for find in finds)
