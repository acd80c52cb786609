"""The people of a folder of formats 1 to 3, as format 4 has them."""

import contextlib
import json
from collections.abc import Callable, Iterable, Iterator
from dataclasses import asdict
from pathlib import Path
from typing import Any

from core.basics.person import Arrival, Person, Way
from core.basics.text import likeness
from core.basics.tokens import derived_id, is_id
from core.matches.summary import Summary
from storage.contents import spare_of
from storage.files import read_file
from storage.people import person_in, without_keys


def earlier_people(
    folder: Path, its_format: int, matches: Callable[[], Iterable[Summary]]
) -> list[dict[str, Any]]:
    volumes = {path.name.partition(".")[0] for path in folder.glob("people/[1-9]*.json")}
    names = [f"people/{number}.json" for number in sorted(volumes) if its_format > 1]
    if not names or list(folder.glob("players*.json")):
        names.insert(0, "players.json")
    found = [_volume(folder / name) for name in names]
    people = {person.id: person for volume in found for person in volume or ()}
    if None in found:
        people |= {person.id: person for person in without_keys(people.values(), matches())}
    absorbed = {former for person in people.values() for former in person.former_ids}
    people = {key: person for key, person in people.items() if key not in absorbed}
    for browser, nicknames in _browsers_in(matches(), but=absorbed):
        person = _behind(browser, nicknames, people.values())
        people[person.id] = person
    return [{**asdict(each), "number": n} for n, each in enumerate(people.values(), 1)]


def _volume(path: Path) -> list[Person] | None:
    for copy in (path, path.with_name(spare_of(path.name))):
        with contextlib.suppress(
            ValueError, LookupError, TypeError, AttributeError, RecursionError
        ):
            return list(map(_person, json.loads(read_file(copy))["players"].values()))
    return None


def _person(document: dict[str, Any]) -> Person:
    """A device that came in by the key, and that nobody had owned up to, is still told of."""
    person = person_in(document)
    for browser, device in document.get("devices", {}).items():
        if not device.get("announced", True):
            others = (each for each in person.browsers if each != browser)
            person = person.telling(others, Arrival(browser, person.device(browser).agent, Way.KEY))
    return person


def _browsers_in(matches: Iterable[Summary], but: set[str]) -> Iterator[tuple[str, list[str]]]:
    """Format 1 named a browser where there was no key. Each comes with its names, latest first."""
    named: dict[str, list[tuple[int, str]]] = {}
    for match in matches:
        for seat in (seat for seat in match["seats"] if not seat["player"]):
            for holder in (each for each in seat["browsers"] if not (is_id(each) or each in but)):
                named.setdefault(holder, []).append((-match["updated"], seat["name"]))
    return ((browser, [name for _, name in sorted(named[browser])]) for browser in sorted(named))


def _behind(browser: str, nicknames: list[str], people: Iterable[Person]) -> Person:
    """Whoever has a key at that browser, if every nickname was theirs, or else someone new."""
    used = set(map(likeness, nicknames)) - {""}
    same = [each for each in people if browser in each.browsers and used <= {likeness(each.name)}]
    if len(same) == 1:
        return same[0].with_ids(browser)
    name = next(filter(None, nicknames), "")
    return Person(derived_id(browser), name, None, (browser,), nickname=True).with_ids(browser)
