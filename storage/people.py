"""people.json: names, keys and devices, which no log could bring back."""

import contextlib
import logging
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import asdict
from functools import partial
from pathlib import Path

from core.basics.person import Person
from core.basics.text import identity
from core.matches.summary import Summary
from storage.contents import PEOPLE
from storage.database import Document, SparedFile, tables_in
from storage.files import Copies, write_in_thread
from storage.shapes import reader_of

TABLE = "people"

person_in = reader_of(Person)
logger = logging.getLogger(__name__)


def read_people(folder: Path) -> list[Person] | None:
    """None if the file and its spare are both damaged or lost."""
    database = SparedFile(folder, PEOPLE).read()
    return None if database is None else list(map(person_in, database.table(TABLE).all()))


def without_keys(known: Iterable[Person], matches: Iterable[Summary]) -> list[Person]:
    """A name that only the matches know comes back without its key, so that nobody can take it."""
    people = list(known)
    ids = {each for person in people for each in person.ids}
    taken = {identity(person.name) for person in people if not person.nickname}
    seats = (seat for match in matches for seat in match["seats"])
    found = {
        identity(seat["name"]): Person(seat["player"], seat["name"], None)
        for seat in seats
        if seat["player"] and seat["player"] not in ids and identity(seat["name"]) not in taken
    }
    lost = list({person.id: person for person in found.values()}.values())
    if lost:
        logger.error("These players need `sobremesa reset-key`: %s", [each.name for each in lost])
    return lost


class PeopleFile:
    """Only for whoever holds the folder's lock."""

    def __init__(
        self, folder: Path, copies: Copies, matches: Callable[[], Iterator[Summary]]
    ) -> None:
        self.file = SparedFile(folder, PEOPLE)
        self._documents: dict[str, Document] = {}
        if (database := self.file.read()) is not None:
            self._documents = {each["id"]: each for each in database.table(TABLE).all()}
            return
        for _, data in copies(set(self.file.names)):
            with contextlib.suppress(ValueError):
                self._documents = {each["id"]: each for each in tables_in(data).table(TABLE).all()}
                logger.error("%s and its spare were lost: it is as the last backup had it", PEOPLE)
                break
        self.add_all(without_keys(self.all(), matches()))

    def all(self) -> list[Person]:
        return list(map(person_in, self._documents.values()))

    async def save(self, person: Person) -> None:
        """Fields that only a later version knows are kept."""
        document = {**self._documents.get(person.id, {}), **asdict(person)}
        await write_in_thread(partial(self._write, {person.id: document}, person.former_ids))

    async def erase(self, remains: Person) -> None:
        await write_in_thread(
            partial(self._write, {remains.id: asdict(remains)}, remains.former_ids)
        )

    def add_all(self, people: Iterable[Person]) -> None:
        self._write({person.id: asdict(person) for person in people})

    def mend(self) -> None:
        if self.file.read() is None:
            self._write({})
        self.file.mend()

    def _write(self, changes: Mapping[str, Document], gone: tuple[str, ...] = ()) -> None:
        documents = {key: each for key, each in self._documents.items() if key not in gone}
        documents |= changes
        self.file.save({TABLE: documents.values()})
        self._documents = documents
