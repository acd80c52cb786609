"""What a match's row says, from its summary."""

import html
import re
from types import SimpleNamespace

import pytest

from core.live.notes import Notes
from core.people.visitor import Visitor
from tests.core.tables import nobody_yet
from tests.summaries import DEFAULTS
from ui.kit.language import speaking
from ui.lobby.matches import finished_match, unfinished_match

NAMES = "Ana", "Biel", "Carme", "Dani"
CASA = {"seat": 1, "kind": "word", "text": "CASA", "score": 18}


def summary(game, scores, *, browsers=NAMES, **fields):
    seats = [
        {"chair": n, "name": NAMES[n], "player": None, "computer": None, "browsers": [browsers[n]]}
        for n in range(len(scores))
    ]
    winners = [seat for seat, score in enumerate(scores) if score == max(scores)]
    known = {"id": "m", "game": game, "status": "over", "players": len(seats), "updated": 0}
    known |= {"seats": seats, "scores": scores, "winners": winners, "started": True}
    return {**DEFAULTS, **known, "awaited": [], "put_away": [], "settings": {}, **fields}


def row(draw, summary, browser="Ana"):
    services = SimpleNamespace(notes=Notes(), people=nobody_yet())
    site = SimpleNamespace(lobby=SimpleNamespace(services=services))
    markup = draw(SimpleNamespace(site=site, visitor=Visitor(browser, ""), href=str), summary)
    pieces = re.split(r"<[^>]*>", re.sub(r"</?bdi[^>]*>", "", markup))
    return [html.unescape(piece) for piece in pieces if piece]


def test_a_row_leads_with_the_opponent_and_has_the_word_to_judge_the_chat_and_my_score_first():
    playing = {"status": "playing", "awaited": [0], "pending": CASA, "unread": [2, 0]}
    match = summary("apalabrados", [30, 12], **playing)
    word = "Biel played CASA for 18 points."
    mine = ["Biel", "Your verdict", word, "Apalabrados · ", "2", "30 – 12"]
    assert row(unfinished_match, match) == mine
    theirs = ["Ana", "Waiting", word, "Apalabrados · ", "12 – 30"]
    assert row(unfinished_match, match, "Biel") == theirs


@pytest.mark.parametrize(
    ("language", "places"),
    [
        ("en", ["You won", "2nd of 4", "3rd of 4", "4th of 4"]),
        ("es", ["Victoria", "2.º de 4", "3.º de 4", "4.º de 4"]),
        ("ca", ["Victòria", "2n de 4", "3r de 4", "4t de 4"]),
    ],
)
def test_a_result_for_money_gives_my_place(language, places):
    match = summary("bolas", [90, 50, -60, -80])
    with speaking(language):
        assert [row(finished_match, match, name)[1] for name in NAMES] == places


def test_a_result_gives_my_amount_and_says_if_the_computer_played_for_me():
    match = summary("bolas", [50, 90, -140], played_for=[0])
    helped = "The computer played some of your turns."
    assert row(finished_match, match) == [
        "Biel and Carme",
        "2nd of 3",
        helped,
        "Bolas · ",
        "+€0.50",
    ]
    assert helped not in row(finished_match, match, "Biel")


def test_a_shared_tablet_is_told_who_won():
    match = summary("apalabrados", [12, 30], browsers=("tablet", "tablet"))
    shown = row(finished_match, match, "tablet")
    assert shown[:3] == ["Ana and Biel", "Biel won", "Ana 12 · Biel 30"]


def test_the_computer_is_named_with_its_level():
    match = summary("apalabrados", [12, 30])
    match["seats"][1] |= {"name": "", "computer": "strong", "browsers": []}
    assert row(finished_match, match)[:2] == ["Turrón (Strong)", "You lost"]


@pytest.mark.parametrize("scores", [[4, 3], [0, 0]])
def test_a_loss_that_the_scores_do_not_explain_is_told_as_a_resignation(scores):
    match = summary("apalabrados", scores, winners=[1])
    assert row(finished_match, match)[:3] == ["Biel", "You lost", "Ana resigned."]
    assert "Ana resigned." not in row(finished_match, summary("apalabrados", scores))


@pytest.mark.parametrize(
    ("tiles", "named"), [("es", ""), ("ca", "Catalan · "), ("en", "English · ")]
)
def test_a_word_match_names_its_language_unless_that_is_spanish(tiles, named):
    match = summary("apalabrados", [0, 0], status="playing", settings={"tiles": tiles})
    assert f"Apalabrados · {named}" in row(unfinished_match, match)
