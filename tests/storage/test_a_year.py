"""A circle's year of weekly evenings, on a Pi whose date jumps both ways."""

import time
from collections import Counter
from datetime import datetime
from random import Random

import pytest

from core.circles import ledger
from core.circles.seasons import seasons_of
from core.live.lobby import Lobby
from core.matches.evening import totals_of
from core.people.visitor import Visitor
from storage.backup.archives import archives_in
from storage.check import FolderInspector
from tests.storage.damage import lay, play
from tests.storage.folders import ANA, BIEL, back_up_by_itself, converted, opened

pytestmark = [pytest.mark.anyio, pytest.mark.usefixtures("quick_disk")]

DAY, WEEKS = 24 * 60 * 60, 52
NEW_YEAR = datetime(2030, 1, 2).timestamp()


async def test_totals_ledger_standings_and_backups_are_as_with_a_right_clock(tmp_path, monkeypatch):
    folder, rng = converted(tmp_path / "data"), Random(0)
    balances, order, date = Counter(), [], NEW_YEAR
    monkeypatch.setattr(time, "time", lambda: date)
    monkeypatch.setattr("core.basics.rests.REST", 0)
    for week in range(WEEKS):
        with opened(folder) as data:
            lobby = Lobby(data.services(pace=0))
            await lobby.circles.catch_up_all()
            await lobby.clear_unstarted()
            await back_up_by_itself(data)
            ana, biel = map(lobby.services.people.named, (ANA, BIEL))
            if not week:
                circle = await lobby.circles.found(Visitor("", ""), "Thursdays", ana)
                await lobby.circles.join(circle.id, biel, circle.secret)
            table, tonight = await lay(lobby, circle.id, ana, biel), Counter()
            for number in range(2):
                date = NEW_YEAR + DAY * rng.choice([7 * week, rng.randrange(360), 365 + 31 * week])
                for person in (ana, biel) if number else ():
                    new = await lobby.rematch(Visitor(person.browsers[0], ""), table)
                await play(table := new if number else table, 999)
                await lobby.circles.count(circle.id)
                scores = zip(table.match.chairs, table.match.outcome.scores, strict=True)
                tonight.update({chair.player: score for chair, score in scores})
                order.append(table.match.id)
            totals = totals_of(lobby.evening(table.match.id).played)
            assert {each.holder: each.score for each in totals} == tonight
            seen = lobby.circles.get(circle.id).lines
            await lobby.circles.do(circle.id, ana.browsers[0], ledger.pay, 0, 1, 7, seen)
            balances.update(tonight)
            balances.update({ana.id: 7, biel.id: -7})
            await lobby.close()

    with opened(folder) as data:
        circles = Lobby(data.services()).circles
        view = circles.view(circle.id, ana.browsers[0])
        assert {each.holders[0]: each.balance for each in view.accounts} == balances
        entries = [item.entry for item in circles.history(view.circle)]
        assert [entry["id"] for entry in entries if entry["do"] == "result"] == order
        every = (each.standings for each in seasons_of(view.circle, 2030))
        assert sum(view.tally(view.me, "bolas", each)["matches"] for each in every) == 2 * WEEKS
        assert len(data.index.unplayed()) == 1
    assert archives_in(folder / "backups", None)[0].number == WEEKS
    assert not any(FolderInspector(folder).survey()[1:])
