"""A circle is the fold of its log. No line that would unbalance the ledger can be folded in."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from typing import Any

from core.circles.circle import Circle, Marked, Row
from core.circles.entries import (
    Entry,
    JoinEntry,
    Line,
    MemberEntry,
    MergeEntry,
    MoneyEntry,
    ResultEntry,
    SeasonEntry,
    TableEntry,
)
from core.circles.standings import Standings
from core.games import GAMES
from core.refusal import Refusal, Why, require

MARKED_AT_HAND = 20


def fold(lines: Iterable[Line], circle: Circle | None = None) -> Circle:
    """From the start of a log, or on from `circle`."""
    for line in lines:
        circle = circle or _founded(line)
        for entry in line["entries"]:
            circle = _ENTRIES[entry["do"]](circle, entry, line["at"])
        circle = replace(circle, lines=circle.lines + 1)
    if circle is None:
        raise Refusal(Why.DAMAGED)
    return circle


def with_entries(circle: Circle, entries: list[Entry]) -> Circle:
    """As it would be, if they were written."""
    return replace(fold([{"at": 0, "entries": entries}], circle), lines=circle.lines)


def cents_of(entry: ResultEntry | MoneyEntry | MergeEntry) -> Mapping[str, int]:
    """What it adds to each holder's balance."""
    if entry["do"] == "payment" or entry["do"] == "notebook" or entry["do"] == "undo":
        return entry["cents"]
    if entry["do"] != "result":
        return {}
    cents = Counter[str]()
    for each in entry["finishers"] if GAMES[entry["game"]].money else ():
        cents[each["holder"]] += each["score"]
    return cents


def _founded(line: Line) -> Circle:
    entry = line["entries"][0]
    if entry["do"] != "found":
        raise Refusal(Why.DAMAGED)
    return Circle(entry["id"], entry["name"], entry["secret"], invited=tuple(entry["invited"]))


def _join(circle: Circle, entry: JoinEntry, at: int) -> Circle:
    holder = entry["holder"]
    return replace(
        _named(circle, {holder: entry["name"]}),
        founder=circle.founder or holder,
        members=(*circle.members, holder),
        removed=circle.removed - {holder},
    )


def _invite(circle: Circle, entry: MemberEntry | JoinEntry, at: int) -> Circle:
    named = _named(circle, {entry["holder"]: entry["name"]}) if entry["do"] == "row" else circle
    return replace(named, invited=(*circle.invited, entry["holder"]))


def _leave(circle: Circle, entry: MemberEntry, at: int) -> Circle:
    """Their row stays, so a debt does too."""
    holder = entry["holder"]
    members = tuple(each for each in circle.members if each != holder)
    invited = tuple(each for each in circle.invited if each != holder)
    removed = circle.removed | {holder} if entry["do"] == "remove" else circle.removed
    return replace(circle, members=members, invited=invited, removed=removed)


def _expect(circle: Circle, entry: TableEntry, at: int) -> Circle:
    adopted = (*circle.adopted, entry["id"]) if entry["do"] == "adopt" else circle.adopted
    return replace(circle, expected={**circle.expected, entry["id"]: at}, adopted=adopted)


def _drop(circle: Circle, entry: TableEntry | ResultEntry, at: int) -> Circle:
    require(entry["id"] in circle.expected, Why.DAMAGED)
    return replace(circle, expected={k: v for k, v in circle.expected.items() if k != entry["id"]})


def _result(circle: Circle, entry: ResultEntry, at: int) -> Circle:
    names = {each["holder"]: each["name"] for each in entry["finishers"]}
    circle = _credited(_named(_drop(circle, entry, at), names), entry)
    if circle.seasons:
        *closed, season = circle.seasons
        circle = replace(circle, seasons=(*closed, season.with_result(entry, circle.rows)))
    else:
        in_year = circle.years.get(entry["year"], Standings()).with_result(entry, circle.rows)
        circle = replace(circle, years={**circle.years, entry["year"]: in_year})
    others = {game: last for game, last in circle.last_played.items() if game != entry["game"]}
    return replace(
        circle,
        last_played={**others, entry["game"]: entry},
        all_time=circle.all_time.with_result(entry, circle.rows),
        matches=circle.matches + 1,
    )


def _close_season(circle: Circle, entry: SeasonEntry, at: int) -> Circle:
    seasons = (*circle.seasons, Standings())
    return replace(circle, closings=(*circle.closings, entry), seasons=seasons)


def _money(circle: Circle, entry: MoneyEntry, at: int) -> Circle:
    require(entry["id"] not in circle.undone, Why.DAMAGED)
    latest = Marked(circle.lines, at, entry, circle.matches)
    undone = {entry["id"]: entry["by"]} if entry["do"] == "undo" else {}
    return replace(
        _credited(circle, entry),
        marked=(*circle.marked, latest)[-MARKED_AT_HAND:],
        notebook=latest if entry["do"] == "notebook" else circle.notebook,
        due=tuple(entry.get("rest", ())),
        undone={**circle.undone, **undone},
    )


def _merge(circle: Circle, entry: MergeEntry, at: int) -> Circle:
    require({entry["holder"], entry["into"], entry["by"]} <= circle.rows.keys(), Why.DAMAGED)
    others = {key: each for key, each in circle.merged.items() if key != entry["id"]}
    return replace(circle, merged=others | ({entry["id"]: entry} if entry["do"] == "merge" else {}))


def _named(circle: Circle, names: Mapping[str, str]) -> Circle:
    rows = dict(circle.rows)
    for holder, name in names.items():
        rows[holder] = rows.get(holder, Row(name))._replace(name=name)
    return replace(circle, rows=rows)


def _credited(circle: Circle, entry: ResultEntry | MoneyEntry) -> Circle:
    rows, changes = dict(circle.rows), cents_of(entry)
    require(sum(changes.values()) == 0, Why.DAMAGED)
    for holder, cents in changes.items():
        rows[holder] = rows[holder]._replace(balance=rows[holder].balance + cents)
    return replace(circle, rows=rows, due=() if changes else circle.due)


_ENTRIES: dict[str, Callable[[Circle, Any, int], Circle]] = {
    "found": lambda circle, entry, at: circle,
    "rename": lambda circle, entry, at: replace(circle, name=entry["name"]),
    "link": lambda circle, entry, at: replace(circle, secret=entry["secret"]),
    "join": _join,
    "row": _invite,
    "invite": _invite,
    "leave": _leave,
    "remove": _leave,
    "founder": lambda circle, entry, at: replace(circle, founder=entry["holder"]),
    "expect": _expect,
    "adopt": _expect,
    "drop": _drop,
    "result": _result,
    "payment": _money,
    "notebook": _money,
    "undo": _money,
    "merge": _merge,
    "unmerge": _merge,
    "season": _close_season,
    "gap": lambda circle, entry, at: replace(circle, has_gap=True),
    "checked": lambda circle, entry, at: replace(circle, has_gap=False),
}
