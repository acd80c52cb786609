"""people/: names, keys and devices, which no log could bring back. So each file has a spare."""

import contextlib
import json
import logging
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import asdict
from functools import partial
from itertools import count
from pathlib import Path

from core.basics.person import Person
from core.basics.text import identity, tidy
from core.basics.tokens import is_id
from core.fields import Json
from storage.contents import PEOPLE, PLAYERS
from storage.database import Database
from storage.files import keep_aside, sync_folder, write_in_thread
from storage.logs import LogFiles
from storage.people_files import (
    TABLE,
    has_id,
    living,
    person_in,
    spare_of,
    volume_numbers,
    volume_path,
)

PEOPLE_A_FILE = 20

logger = logging.getLogger(__name__)


class PlayerRoster:
    def __init__(self, folder: Path, logs: LogFiles) -> None:
        """Reads the people, or recovers them. Only for whoever holds the folder's lock."""
        self._folder = folder
        self._logs = logs
        self._people: dict[str, Person] = {}
        self._volume_of: dict[str, int] = {}
        self._sizes: Counter[int] = Counter()
        lost = [number for number in volume_numbers(folder) or [1] if not self._load(number)]
        if not self._convert() and lost:
            self._recover_names()
        for number in lost:
            self._write(number, {})
        self.clear_absorbed()

    def all(self) -> Iterable[Person]:
        return living(self._people.values())

    async def save(self, player: Person) -> None:
        await write_in_thread(partial(self.update, player))

    def update(self, person: Person) -> None:
        """Fields that only a later version knows are kept."""
        number = self._place_of(person.id)
        old = self._volume(number).get(person.id) or {}
        self._write(number, {person.id: {**old, **_document(person)}})

    def add_all(self, people: Iterable[Person]) -> None:
        """Newcomers, with each file written once."""
        self._add(list(map(_document, people)))

    def replace(self, person: Person) -> None:
        """Unlike `update`, it keeps nothing of their document."""
        self._write(self._place_of(person.id), {person.id: _document(person)})

    def remove(self, player_id: str) -> None:
        if player_id in self._volume_of:
            self._write(self._volume_of[player_id], {player_id: None})

    def clear_absorbed(self) -> None:
        """Not while people play, or a backup could miss both them and whoever took them in."""
        with contextlib.suppress(OSError):  # they count for nothing meanwhile
            for absorbed in self._people.keys() - {person.id for person in self.all()}:
                self.remove(absorbed)

    def _place_of(self, person_id: str) -> int:
        with_room = (number for number in count(1) if self._sizes[number] < PEOPLE_A_FILE)
        return self._volume_of.get(person_id) or next(with_room)

    def _write(self, number: int, changes: Mapping[str, Json | None]) -> None:
        path, volume = volume_path(self._folder, number), self._volume(number)
        before = volume.all()
        volume.put(changes)
        try:
            _save(path, volume.all())
        except OSError:
            with contextlib.suppress(OSError):
                _save(path, before)  # the spare may have taken what was refused
            raise
        for person_id, document in changes.items():
            if self._people.pop(person_id, None):
                self._sizes[self._volume_of.pop(person_id)] -= 1
            if document:
                self._remember(number, person_in(document))

    def _remember(self, number: int, person: Person) -> None:
        self._people[person.id], self._volume_of[person.id] = person, number
        self._sizes[number] += 1

    def _volume(self, number: int) -> Database:
        """From memory, if it is new, or has been damaged since the start."""
        path = volume_path(self._folder, number)
        if found := self._read(path):
            return found[0]
        own = (self._people[key] for key, place in self._volume_of.items() if place == number)
        return Database.new(path, TABLE, map(_document, own))

    def _load(self, number: int) -> bool:
        path = volume_path(self._folder, number)
        if not (found := self._read(path)) and (found := self._read(spare_of(path))):
            _save(path, found[0].all())
            logger.warning("Recovered %s/%s from its spare", PEOPLE, path.name)
        for person in found[1] if found else ():
            self._remember(number, person)
        return bool(found)

    def _read(self, path: Path) -> tuple[Database, list[Person]] | None:
        try:
            database = Database.read(path, TABLE, has_id)
            return database, list(map(person_in, database.all()))
        except ValueError as error:
            keep_aside(path, self._logs.damaged, error)
        except FileNotFoundError:
            pass
        return None

    def _convert(self) -> bool:
        """Format 1 had everyone in one file. It goes last, so a kill only makes this run again."""
        path = self._folder / PLAYERS
        if not (found := self._read(path) or self._read(spare_of(path))):
            return False
        self._add([document for document in found[0].all() if document["id"] not in self._people])
        spare_of(path).unlink(missing_ok=True)
        path.unlink(missing_ok=True)
        sync_folder(self._folder)
        return True

    def _recover_names(self) -> None:
        """A name that only the logs know comes back without its key, so that nobody can take it."""
        known = {each for person in self._people.values() for each in person.ids}
        taken = {identity(person.name) for person in self.all() if not person.nickname}
        found = {p.id: p for p in _players_in(self._logs) if p.id not in known}
        by_name = {identity(player.name): player for player in found.values()}
        if keyless := [player for name, player in by_name.items() if name not in taken]:
            self.add_all(keyless)
            names = [player.name for player in keyless]
            logger.warning("Recovered players who need `sobremesa reset-key`: %s", names)

    def _add(self, documents: list[Json]) -> None:
        while documents:
            number = self._place_of(documents[0]["id"])
            room = PEOPLE_A_FILE - self._sizes[number]
            self._write(number, {document["id"]: document for document in documents[:room]})
            documents = documents[room:]


def _save(path: Path, documents: list[Json]) -> None:
    """The spare is never behind, or a recovery would free a name or bring an old key back."""
    for file in (spare_of(path), path):
        Database.new(file, TABLE, documents).save()


def _document(player: Person) -> Json:
    return dict(sorted(asdict(player).items()))


def _players_in(logs: LogFiles) -> Iterator[Person]:
    """Line by line, so that even a damaged log gives up the names that it can."""
    for folder in (logs.damaged, logs.done, logs.live):
        for path in sorted(folder.glob("*.jsonl*")):
            for line in path.read_bytes().splitlines():
                with contextlib.suppress(ValueError, LookupError, TypeError, RecursionError):
                    for entry in json.loads(line)["entries"] if b'"sit"' in line else ():
                        if entry["do"] == "sit" and is_id(str(entry["player"])):
                            yield Person(str(entry["player"]), tidy(str(entry["name"])), None)
