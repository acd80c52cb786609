""" "This is my seat", in a game without keys: someone at the table must vouch for it."""

import weakref
from typing import NamedTuple

from core import limits
from core.live.table_like import TableLike
from core.matches import admission
from core.refusal import Refusal, Why, require
from core.tokens import new_id


class Claim(NamedTuple):
    id: str
    browser: str
    chair: int


class Claims:
    """The claims that await an answer at one table. They last while their browser is there."""

    def __init__(self, table: TableLike) -> None:
        self._table: TableLike = weakref.proxy(table)  # so that an unused table is freed at once
        self._claims: list[Claim] = []

    def of(self, browser: str) -> Claim | None:
        return next((claim for claim in self._open() if claim.browser == browser), None)

    def to_judge(self, browser: str) -> list[Claim]:
        return [claim for claim in self._open() if browser in self.judges(claim.chair)]

    def judges(self, chair_id: int) -> set[str]:
        """The owner, while they are connected: else an opponent could approve their own claim."""
        claimed = self._table.match.chair(chair_id)
        if self._table.is_present(claimed):
            return set(claimed.browsers)
        return {browser for chair in self._table.match.chairs for browser in chair.browsers}

    def make(self, browser: str, chair_id: int) -> None:
        match = self._table.match
        require(not match.game.keyed and not match.chair(chair_id).computer, Why.NOT_ALLOWED)
        require(not match.seats_of(browser), Why.ALREADY_SEATED)
        others = [claim for claim in self._open() if claim.browser != browser]
        require(len(others) < limits.CLAIMS_A_TABLE, Why.TOO_FAST)
        self._claims = [*others, Claim(new_id(), browser, chair_id)]
        self._table.tell()

    async def answer(self, browser: str, claim_id: str, *, approve: bool) -> None:
        claim = next((claim for claim in self.to_judge(browser) if claim.id == claim_id), None)
        if claim is None:
            raise Refusal(Why.TOO_LATE)
        if approve:
            by_owner = browser == self._table.match.chair(claim.chair).browsers[0]
            await self._table.do(admission.admit, claim.chair, claim.browser, trusted=by_owner)
        self._claims = [other for other in self._claims if other != claim]
        self._table.tell()

    def _open(self) -> list[Claim]:
        return [
            claim
            for claim in self._claims
            if self._table.is_connected(claim.browser)
            and any(chair.id == claim.chair for chair in self._table.match.chairs)
        ]
