"""The matches and payments behind a circle's figures, as its log has them."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from core.circles.entries import Line, MergeEntry, MoneyEntry, ResultEntry
from core.circles.log import cents_of
from core.circles.seasons import Season
from core.circles.view import Account


class Item(NamedTuple):
    at: int
    entry: ResultEntry | MoneyEntry | MergeEntry

    def cents_for(self, account: Account) -> int:
        cents = cents_of(self.entry)
        return sum(cents.get(holder, 0) for holder in account.holders)

    def is_money_of(self, account: Account) -> bool:
        return not cents_of(self.entry).keys().isdisjoint(account.holders)

    def is_match_of(self, account: Account, game: str, season: Season | None) -> bool:
        entry = self.entry
        if entry["do"] != "result" or entry["game"] != game or (season and not season.has(entry)):
            return False
        return any(each["holder"] in account.holders for each in entry["finishers"])


def items_in(lines: Iterable[Line]) -> Iterator[Item]:
    for line in lines:
        for entry in line["entries"]:
            if entry["do"] == "result":
                yield Item(entry["ended"], entry)
            elif entry["do"] in ("payment", "notebook", "undo", "merge", "unmerge"):
                yield Item(line["at"], entry)
