"""My figures, against sums worked out by hand."""

import re

import pytest
from markupsafe import Markup

from core.basics.person import Person
from tests.core.tables import nobody_yet
from tests.summaries import result
from ui.kit.language import speaking
from ui.people.standing import standing_cards

pytestmark = pytest.mark.anyio

ANA = Person("ana", "Ana", None, former_ids=("her old phone",))


async def people_who_played(*summaries):
    people = nobody_yet()
    for person in (ANA, Person("biel", "<Biel>", None, former_ids=("his tablet",))):
        await people.save(person)
    for summary in summaries:
        people.index.note(summary)
    return people


def words(people):
    apart = re.sub("</?bdi[^>]*>", "", standing_cards(people, ANA)).replace("<", " <")
    return " ".join(Markup(apart).striptags().split())


@pytest.mark.parametrize(
    ("language", "expected"),
    [
        (
            "en",
            [
                "Bolas Matches 2 Wins 1 Average score +€0.45 Best score +€1.20 Winnings +€0.90",
                "Against Wins Draws Losses <Biel> 1 0 1 Cai 1 0 0",
                "Apalabrados Matches 3 Wins 2 Average score 283 Best score 350",
                "Best word: Ana played AÑEJO for 62 points.",
                "Against Wins Draws Losses <Biel> 1 0 1 Dora 0 1 0",
            ],
        ),
        ("es", ["Victorias 1 Resultado medio +0,45 € Mejor resultado +1,20 € Ganancias +0,90 €"]),
        ("ca", ["Victòries 2 Resultat mitjà 283", "Contra Victòries Empats Derrotes <Biel> 1 0 1"]),
    ],
)
async def test_each_game_adds_up_over_all_my_ids_and_all_my_opponents(language, expected):
    people = await people_who_played(
        result("bolas", {"ana": 120, "biel": -100, "cai": -20}),
        result("bolas", {"biel": 30, "ana": -30}),
        result("apalabrados", {"ana": 300, "biel": 250}, best=[(0, "CASA", 18), (1, "ZAS", 90)]),
        result("apalabrados", {"dora": 200, "ana": 200}),
        result(  # she resigned while ahead
            "apalabrados",
            {"his tablet": 100, "her old phone": 350},
            winners=[0],
            best=[(1, "AÑEJO", 62)],
        ),
    )
    with speaking(language):
        shown = words(people)
    assert [part for part in expected if part not in shown] == []


async def test_only_my_own_seat_in_a_finished_match_between_people_counts():
    as_guest, handed_over, at_both = (result("bolas", {"biel": 5, "cai": -5}) for _ in range(3))
    as_guest["seats"][0]["browsers"].append("ana")
    handed_over["seats"][0] |= {"player": "ana", "handed_over": True}
    for seat in at_both["seats"]:
        seat |= {"player": None, "browsers": ["her old phone"]}
    people = await people_who_played(
        result("bolas", {"ana": 5, "computer": -5}),
        result("bolas", {"ana": 5, "biel": -5}, status="playing"),
        result("bolas", {"ana": 5, "biel": -5}, status="cancelled"),
        *(as_guest, handed_over, at_both),
    )
    assert words(people) == "My results Finish a match against someone to see them here."
