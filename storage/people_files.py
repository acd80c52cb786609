"""Reading the files in which people are kept. Nothing here writes."""

import re
from collections.abc import Iterable
from pathlib import Path

from core.basics.person import Person
from storage.contents import PEOPLE, PLAYERS
from storage.database import read_documents
from storage.shapes import reader_of

TABLE = "players"
VOLUME = re.compile(r"([1-9][0-9]{0,5})(\.spare)?\.json")

person_in = reader_of(Person)


def volume_path(folder: Path, number: int) -> Path:
    return folder / PEOPLE / f"{number}.json"


def spare_of(path: Path) -> Path:
    return path.with_suffix(".spare.json")


def volume_numbers(folder: Path) -> range:
    """With any that are missing before the last."""
    names = (VOLUME.fullmatch(path.name) for path in folder.glob(f"{PEOPLE}/*"))
    return range(1, max((int(name[1]) for name in names if name), default=0) + 1)


def read_players(path: Path) -> list[Person]:
    return parse_players(path.read_bytes())


def parse_players(data: bytes) -> list[Person]:
    """Raises `ValueError` if the file is damaged."""
    return list(map(person_in, read_documents(data, TABLE, has_id).values()))


def has_id(document: dict[str, object]) -> bool:
    """`person_in` checks the rest."""
    return isinstance(document["id"], str)


def read_people(folder: Path) -> list[Person]:
    """In either format. Raises `ValueError` or `FileNotFoundError` if a file needs mending."""
    if (folder / PLAYERS).exists():
        return read_players(folder / PLAYERS)
    paths = [volume_path(folder, number) for number in volume_numbers(folder) or [1]]
    return living([person for path in paths for person in read_players(path)])


def living(people: Iterable[Person]) -> list[Person]:
    """Without those who turned out to be someone else."""
    everyone = list(people)
    absorbed = {former for person in everyone for former in person.former_ids}
    return [person for person in everyone if person.id not in absorbed]
