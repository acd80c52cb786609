"""The data folder as the host's commands see it, whether or not the server is running."""

import asyncio
import contextlib
from collections.abc import Coroutine, Iterator
from concurrent.futures import ThreadPoolExecutor
from operator import itemgetter
from pathlib import Path
from typing import Any

from core.basics.person import Person
from core.circles.circle import Circle
from core.host.deleting import delete_match, delete_person
from core.live.lobby import Lobby
from core.matches.match import Match
from core.matches.summary import Summary, is_unfinished, summarise
from core.notices.subscribers import Subscribers
from core.refusal import Refusal
from core.store import HOST_LINK
from storage.backup import back_up, logs_in
from storage.circles import read_circles
from storage.contents import DONE, HOST, LIVE, TICKETS
from storage.eraser import FolderEraser
from storage.files import FolderError, remove_file
from storage.folder import DataFolder, require_data
from storage.last_address import read_address
from storage.lock import while_stopped
from storage.logs import DamagedLog, LogFiles, check_log
from storage.owner import as_owner
from storage.people_files import read_people
from storage.register import each_registered
from storage.restore import restore
from storage.tickets import TicketFiles


class FolderAdmin:
    """Any method may raise `FolderError` or `OSError`. Those that only read never write."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._logs = LogFiles(path)

    def players(self) -> list[Person]:
        return [person for person in self.people() if not person.nickname]

    def people(self) -> list[Person]:
        require_data(self._path)
        try:
            return read_people(self._path)
        except (FileNotFoundError, ValueError, TypeError) as error:
            raise FolderError("The players need mending. Start Sobremesa to do it.") from error

    def matches(self) -> list[Summary]:
        """The latest comes last."""
        return sorted(self.each_match(), key=itemgetter("updated", "id"))

    def each_match(self) -> Iterator[Summary]:
        """The register is saved late, so it serves only for what is over."""
        require_data(self._path)
        places = logs_in(self._logs) | dict.fromkeys(self._logs.unsettled(), LIVE)
        for known in self._registered():
            place = places.pop(known["id"], None)
            if (place or known["started"]) and (found := self._summary(known["id"], place, known)):
                yield found
        yield from filter(None, (self._summary(key, place, None) for key, place in places.items()))

    def match(self, match_id: str) -> Match:
        try:
            return check_log(match_id, self._logs.read(match_id))
        except (DamagedLog, FileNotFoundError) as error:
            raise FolderError(f"The log of {match_id:.6} is damaged.") from error

    def sound_match(self, match_id: str) -> Match | None:
        try:
            return self.match(match_id)
        except (FolderError, OSError):
            return None

    def circles(self) -> dict[str, Circle | None]:
        require_data(self._path)
        return dict(read_circles(self._path))

    def last_address(self) -> dict[str, Any]:
        return read_address(self._path)

    def issue_link(self, subject: str) -> str:
        with as_owner(self._path):
            return TicketFiles(self._path).write(subject)

    def revoke_host(self) -> None:
        require_data(self._path)
        remove_file(self._path / TICKETS / HOST_LINK)
        remove_file(self._path / HOST)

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
        return back_up(self._path, file, overwrite=overwrite)

    def restore(self, file: Path, *, overwrite: bool) -> tuple[int, Path | None]:
        return restore(self._path, file, overwrite=overwrite)

    def _registered(self) -> Iterator[Summary]:
        with contextlib.suppress(FileNotFoundError, ValueError):
            yield from each_registered(self._path)

    def _summary(self, match_id: str, place: str | None, known: Summary | None) -> Summary | None:
        if known and place == DONE and not is_unfinished(known):
            return known
        try:
            return summarise(check_log(match_id, self._logs.read(match_id)))
        except (DamagedLog, FileNotFoundError):
            return known and {**known, "status": "damaged"}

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
