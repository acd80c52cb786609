"""Making a circle's log again from the lines that damage has left of it."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress

from core.basics.tokens import new_secret
from core.circles.circle import Circle
from core.circles.entries import Entry, Line
from core.circles.log import fold
from core.matches.log import FORMAT
from core.refusal import Refusal


def salvage(circle_id: str, sound: Sequence[Line], tables: Iterable[str]) -> list[Line]:
    """Empty if a named circle has no member left. `tables` are all that were opened for the circle.

    Any whose result is gone is expected again, and so counted again from its own log.
    """
    kept: list[Line] = []
    circle: Circle | None = None
    seen: set[tuple[str, str]] = set()
    for line in [_founding(circle_id, sound), *sound]:
        for entry in line["entries"]:
            with suppress(Refusal, LookupError):
                whole: Line = {"at": line["at"], "entries": list(_needed(entry, circle, seen))}
                circle = fold([whole], circle)
                kept.append(whole)
                seen.add((entry["do"], str(entry.get("id"))))
    if not (circle and (circle.members or not circle.name)):
        return []
    uncounted = (
        key for key in tables if ("result", key) not in seen and key not in circle.expected
    )
    again: list[Entry] = [{"do": "expect", "id": key} for key in uncounted]
    return [*kept, {"at": kept[-1]["at"], "entries": [*again, {"do": "gap"}]}]


def _founding(circle_id: str, sound: Sequence[Line]) -> Line:
    if sound and sound[0]["entries"][0]["do"] == "found":
        return {"at": sound[0]["at"], "entries": sound[0]["entries"][:1]}
    found: Entry = {
        "do": "found",
        "format": FORMAT,
        "id": circle_id,
        "name": "?",
        "secret": new_secret(),
        "invited": [],
    }
    return {"at": sound[0]["at"] if sound else 0, "entries": [found]}


def _needed(entry: Entry, circle: Circle | None, seen: set[tuple[str, str]]) -> Iterator[Entry]:
    """The entry, after whatever it relies on that the lost lines had."""
    if circle is None:
        yield entry
        return
    if entry["do"] == "undo" and seen.isdisjoint(
        {("payment", entry["id"]), ("notebook", entry["id"])}
    ):
        return
    if entry["do"] == "founder" and entry["holder"] not in circle.members:
        return
    if entry["do"] == "result" and entry["id"] not in circle.expected:
        if ("result", entry["id"]) in seen:
            return
        yield {"do": "expect", "id": entry["id"]}
    if entry["do"] == "payment" or entry["do"] == "notebook" or entry["do"] == "undo":
        for holder in sorted({*entry["cents"], entry["by"]} - circle.rows.keys()):
            yield {"do": "row", "holder": holder, "name": ""}
            yield {"do": "leave", "holder": holder}
    yield entry
