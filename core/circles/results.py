"""Decisions on which matches a ledger counts."""

from collections.abc import Callable, Container, Iterable, Iterator
from datetime import datetime

from core import limits
from core.circles.circle import Circle
from core.circles.entries import Entry, ResultEntry
from core.matches.log import terms_fields
from core.matches.summary import Summary, is_unfinished, terms_in
from core.matches.tallies import finishers_in
from core.refusal import Why, require


def expect(circle: Circle, match_id: str, players: int) -> list[Entry]:
    """Before a table opens, so that no kill can leave one that says it counts and does not."""
    require(len(circle.rows) + players <= limits.LIST_LENGTH, Why.LEDGER_FULL)
    require(circle.lines < limits.LEDGER_LINES, Why.LEDGER_FULL)
    return [{"do": "expect", "id": match_id}]


def count(
    circle: Circle, find: Callable[[str], Summary | None], opening: Container[str]
) -> list[Entry]:
    """Enter each expected table that has ended."""
    entries: list[Entry] = []
    for match_id in circle.expected:
        summary = find(match_id)
        if _may_yet_end(summary) if summary else match_id in opening:
            continue
        if summary and finishers_in(summary):
            entries.append(_result(circle, summary))
        else:
            entries.append({"do": "drop", "id": match_id})
    return entries


def adopting(circle: Circle, tables: Iterable[Summary]) -> Iterator[Entry]:
    """Tables of an evening that were opened for no circle."""
    for table in tables:
        yield {"do": "adopt", "id": table["id"]}
        if finishers_in(table):
            yield _result(circle, table)


def _result(circle: Circle, summary: Summary) -> ResultEntry:
    return {
        "do": "result",
        "id": summary["id"],
        "game": summary["game"],
        "terms": terms_fields(terms_in(summary)),
        "ended": summary["updated"],
        "year": datetime.fromtimestamp(summary["updated"]).year,
        "finishers": finishers_in(summary),
        "season": len(circle.closings),
    }


def _may_yet_end(table: Summary) -> bool:
    """A damaged one may be mended."""
    return is_unfinished(table) or ("damaged" in table and not table["winners"])
