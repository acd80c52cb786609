"""The files that go when the host deletes a match or a person."""

from functools import partial

from core.basics.person import Person
from core.store import seat_subject
from storage.contents import DAMAGED, SUFFIX, TICKETS
from storage.files import remove_file, write_in_thread
from storage.folder import DataFolder
from storage.notes import drop_notes


class FolderEraser:
    def __init__(self, data: DataFolder) -> None:
        self._data = data

    async def erase_match(self, match_id: str) -> None:
        await write_in_thread(partial(self._erase_match, match_id))

    async def erase_person(self, remains: Person) -> None:
        await write_in_thread(partial(self._erase_person, remains))

    def _erase_match(self, match_id: str) -> None:
        folder, links = self._data.path, seat_subject(match_id, 0).removesuffix("0")
        drop_notes(folder, about=match_id)
        for pattern in (f"{DAMAGED}/{match_id}{SUFFIX}*", f"{TICKETS}/{links}*"):
            for path in folder.glob(pattern):
                remove_file(path)

    def _erase_person(self, remains: Person) -> None:
        for former in remains.former_ids:  # those whom they took in wait on disk for the next stop
            self._data.roster.remove(former)
        self._data.roster.replace(remains)
