"""Asking for a seat back, in a game without keys: someone at the table must vouch for it."""

import time
from collections.abc import Collection, Mapping
from datetime import timedelta
from typing import NamedTuple

from core import limits
from core.basics.tokens import fingerprint, new_id
from core.live.services import Services
from core.live.table_like import TableLike
from core.matches import admission
from core.matches.summary import Summary
from core.people.guests import holder_for
from core.people.visitor import Visitor
from core.refusal import Refusal, Why, require


class Claim(NamedTuple):
    id: str
    browser: str
    chair: int
    agent: str = ""
    made: int = 0

    @property
    def code(self) -> str:
        """Both ends see it, so that whoever approves can tell this claim from a stranger's."""
        return f"{int(fingerprint(self.id), 16) % 10_000:04}"


def claims_at(services: Services, match_id: str) -> list[Claim]:
    """They wait in the notes, so that neither page has to stay open."""
    noted = services.notes.get(_note(match_id), lambda claims: [Claim(*each) for each in claims])
    since = time.time() - timedelta(limits.CLAIM_DAYS).total_seconds()
    return [claim for claim in noted or () if claim.made > since]


def is_claimed(services: Services, summary: Summary) -> bool:
    seats = {seat["chair"]: seat["browsers"] for seat in summary["seats"]}
    return bool(_still_open(services, summary["id"], seats))


class Claims:
    """The claims that await an answer at one table."""

    def __init__(self, table: TableLike) -> None:
        self._table = table

    def of(self, browser: str) -> Claim | None:
        return next((claim for claim in self._open() if claim.browser == browser), None)

    def to_judge(self, browser: str) -> list[Claim]:
        return [claim for claim in self._open() if browser in self.judges(claim.chair)]

    def judges(self, chair_id: int) -> set[str]:
        """The owner, while they are connected: else an opponent could approve their own claim."""
        table = self._table
        own = table.services.people.browsers_of(table.match.chair(chair_id).logged[0])
        if any(map(table.is_connected, own)):
            return set(own)
        return {browser for chair in table.match.chairs for browser in chair.browsers}

    def make(self, browser: str, chair_id: int, agent: str = "") -> None:
        match, services = self._table.match, self._table.services
        require(not match.game.keyed and not match.chair(chair_id).computer, Why.NOT_ALLOWED)
        require(not match.seats_of(browser), Why.ALREADY_SEATED)
        alone = match.has_computer and sum(not chair.computer for chair in match.chairs) == 1
        require(not alone, Why.NOBODY_TO_ASK)
        others = [claim for claim in self._open() if claim.browser != browser]
        require(len(others) < limits.CLAIMS_A_TABLE, Why.TOO_MANY_CLAIMS)
        require(services.claims_by_browser.take((match.id, browser)), Why.TOO_MANY_CLAIMS)
        require(services.claims_by_table.take(match.id), Why.TOO_MANY_CLAIMS)
        self._keep([*others, Claim(new_id(), browser, chair_id, agent, int(time.time()))])

    def withdraw(self, browser: str) -> None:
        self._keep([claim for claim in self._open() if claim.browser != browser])

    async def answer(self, browser: str, claim_id: str, *, approve: bool) -> None:
        claim = next((claim for claim in self.to_judge(browser) if claim.id == claim_id), None)
        if claim is None:
            raise Refusal(Why.TOO_LATE)
        if approve:
            people, chair = self._table.services.people, self._table.match.chair(claim.chair)
            holder = await holder_for(people, Visitor(claim.browser, "", claim.agent), chair)
            trusted = people.owns(browser, chair)
            await self._table.do(admission.admit, claim.chair, holder, trusted=trusted)
        self.withdraw(claim.browser)

    def _keep(self, claims: list[Claim]) -> None:
        services, match = self._table.services, self._table.match
        services.notes.put(_note(match.id), claims or None)
        services.inbox.tell(browser for chair in match.chairs for browser in chair.browsers)
        self._table.tell()

    def _open(self) -> list[Claim]:
        table = self._table
        if not claims_at(table.services, table.match.id):
            return []
        seats = {chair.id: chair.browsers for chair in table.match.chairs}
        return _still_open(table.services, table.match.id, seats)


def _still_open(
    services: Services, match_id: str, seats: Mapping[int, Collection[str]]
) -> list[Claim]:
    """Those of someone who is still outside, to a chair that is still there."""
    return [
        claim
        for claim in claims_at(services, match_id)
        if claim.chair in seats and all(claim.browser not in held for held in seats.values())
    ]


def _note(match_id: str) -> str:
    return f"claims {match_id}"
