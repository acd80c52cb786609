"""The data folder as the host's commands see it, whether or not the server is running."""

import asyncio
import contextlib
from collections.abc import Coroutine, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import cached_property
from operator import itemgetter
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from core.basics.person import Person
from core.circles.circle import Circle
from core.host.deleting import delete_match, delete_person
from core.live.lobby import Lobby
from core.matches.erasing import summary_without_names
from core.matches.index import MatchIndex
from core.matches.log import FORMAT
from core.matches.match import Match
from core.matches.summary import Summary
from core.notices.subscribers import Subscribers
from core.refusal import Refusal
from core.store import FURTHER_HOST_LINK, HOST_LINK
from storage.backup.create import back_up
from storage.backup.restore import restore
from storage.check import damaged_files
from storage.contents import HOST, LINKS, MATCHES
from storage.database import SparedFile
from storage.files import FolderError, remove_file, shown
from storage.folder import DataFolder
from storage.format import format_of, require_data
from storage.host import FolderEraser
from storage.links import LinkFiles
from storage.lock import while_stopped
from storage.notes import read_address
from storage.owner import as_owner
from storage.people import read_people
from storage.reading import Reading
from storage.upgrade import converted


class FolderAdmin:
    """Any method may raise `FolderError` or `OSError`. Those that only read never write."""

    def __init__(self, path: Path) -> None:
        self._path = path

    def players(self) -> list[Person]:
        return [person for person in self.people() if not person.nickname]

    def people(self) -> list[Person]:
        if (people := read_people(self._readable)) is None:
            raise FolderError("The players need mending. Start Sobremesa to do it.")
        return people

    def matches(self) -> list[Summary]:
        """The latest comes last."""
        return sorted(self.each_match(), key=itemgetter("updated", "id"))

    def each_match(self) -> Iterator[Summary]:
        erased = self._erased()
        return (summary_without_names(each, erased) for each in Reading(self._readable).summaries())

    def sound_matches(self, match_ids: Iterable[str]) -> Iterator[Match | None]:
        reading, names = Reading(self._readable), MatchIndex()
        names.erase_names(self._erased())
        return (match and names.without_names(match) for match in map(reading.match, match_ids))

    def circles(self) -> dict[str, Circle | None]:
        reading = Reading(self._readable)
        return {key: reading.circle(key) for key in reading.circle_ids()}

    def last_address(self) -> dict[str, Any]:
        return read_address(self._path)

    def issue_link(self, subject: str) -> str:
        with as_owner(self._path):
            return LinkFiles(self._path).write(subject)

    def first_host_link(self) -> str | None:
        hosts = SparedFile(self._path, HOST).read()
        return None if hosts is not None and hosts.table("host") else self.issue_link(HOST_LINK)

    def revoke_host(self) -> None:
        require_data(self._path)
        if format_of(self._path) < FORMAT:
            raise FolderError(f"Start Sobremesa on {self._path} first, to convert its data.")
        with as_owner(self._path):
            for subject in (HOST_LINK, FURTHER_HOST_LINK):
                remove_file(self._path / LINKS / subject)
            SparedFile(self._path, HOST).save({})

    def require_stopped(self) -> None:
        with as_owner(self._path), while_stopped(self._path):
            pass

    def delete_player(self, player_id: str) -> None:
        with self._opened() as data:
            subscribers = Subscribers(data.push)
            _run(delete_person(Lobby(data.services()), FolderEraser(data), subscribers, player_id))

    def delete_match(self, match_id: str) -> None:
        with self._opened() as data:
            _run(delete_match(Lobby(data.services()), FolderEraser(data), match_id))

    def back_up(self, file: Path, *, overwrite: bool) -> tuple[int, list[str]]:
        require_data(self._path)
        matches = back_up(self._path, file, overwrite=overwrite)
        checked = format_of(self._path) == FORMAT
        return matches, list(map(shown, damaged_files(Reading(self._path)) if checked else ()))

    def restore(self, file: Path, *, overwrite: bool) -> tuple[int, Path | None]:
        return restore(self._path, file, overwrite=overwrite)

    @cached_property
    def _readable(self) -> Path:
        """A folder that no start has converted yet is read through a converted copy."""
        require_data(self._path)
        if format_of(self._path) == FORMAT:
            return self._path
        self._copy = TemporaryDirectory()
        copy = Path(self._copy.name)
        (copy / MATCHES).mkdir()
        for name, data in converted(self._path):
            (copy / name).parent.mkdir(exist_ok=True)
            (copy / name).write_bytes(data)
        return copy

    def _erased(self) -> set[str]:
        return {each for person in self.people() if person.is_deleted for each in person.ids}

    @contextlib.contextmanager
    def _opened(self) -> Iterator[DataFolder]:
        with as_owner(self._path), contextlib.closing(DataFolder(self._path)) as data:
            yield data


def _run(action: Coroutine[Any, Any, None]) -> None:
    try:
        with ThreadPoolExecutor(1) as thread:  # the caller may have an event loop of its own
            thread.submit(asyncio.run, action).result()
    except Refusal as refusal:
        raise FolderError("It could not be deleted. Put that right, and try again.") from refusal
