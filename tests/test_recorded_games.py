"""Placement and scoring, against the scores written down in real crossword games."""

import json
from collections import defaultdict

import pytest

from core.apalabrados.scoring import score_play
from tests.outside import cases


@pytest.mark.parametrize("file", cases("SOBREMESA_RECORDED_GAMES"))
def test_every_play_gets_its_recorded_score(file):
    game, board, scores = json.loads(file.read_text()), {}, []
    values = defaultdict(int, game["values"])  # a lower-case letter is a blank
    for move in game["moves"]:
        tiles = {(row, column): letter for row, column, letter in move["tiles"]}
        scores.append(score_play(board, tiles, game["layout"], values, game["bingo"]).points)
        if not move["withdrawn"]:
            board |= tiles
    assert scores == [move["score"] for move in game["moves"]]
