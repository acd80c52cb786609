"""players.json: names and key hashes, which no log could bring back. So there is a spare copy."""

import contextlib
import json
import logging
from collections.abc import Iterable, Iterator
from dataclasses import asdict
from functools import partial
from pathlib import Path

from tinydb import Query, TinyDB

from core.fields import Json
from core.person import Person
from core.text import identity, tidy
from core.tokens import is_id
from storage.contents import PLAYERS, SPARE
from storage.database import AtomicStorage, read_documents
from storage.files import keep_aside, write_in_thread
from storage.logs import LogFiles
from storage.shapes import reader_of, shape_of

FILE, TABLE = PLAYERS, "players"
_player, _is_player = reader_of(Person), shape_of(Person)

logger = logging.getLogger(__name__)


def read_players(path: Path) -> list[Person]:
    return parse_players(path.read_bytes())


def parse_players(data: bytes) -> list[Person]:
    return list(map(_player, _documents(data)))


class PlayerRoster:
    def __init__(self, folder: Path, logs: LogFiles) -> None:
        """Reads the players, or recovers them. Only for whoever holds the folder's lock."""
        self._folder = folder
        self._storage = AtomicStorage(folder / FILE, {TABLE: {}})
        self._table = TinyDB(storage=lambda: self._storage).table(TABLE, cache_size=0)
        documents = self._read(FILE, logs)
        self._table.insert_multiple(self._recover(logs) if documents is None else documents)
        if documents is None:
            self._write()

    def all(self) -> Iterable[Person]:
        return read_players(self._folder / FILE)

    async def save(self, player: Person) -> None:
        await write_in_thread(partial(self._replace, player.id, player))

    def remove(self, player_id: str) -> None:
        self._replace(player_id, None)

    def _replace(self, player_id: str, player: Person | None) -> None:
        before = dict(self._storage.read())
        this_one = Query().id == player_id
        # Fields that only a later version knows are kept.
        old: Json = next(iter(self._table.search(this_one)), {})
        self._table.remove(this_one)
        if player:
            self._table.insert({**old, **_document(player)})
        try:
            self._write()
        except OSError:
            self._storage.write(before)
            with contextlib.suppress(OSError):
                self._write()  # the spare may have taken what was refused
            raise

    def _write(self) -> None:
        """The spare is never behind, or a recovery would free a name or bring an old key back."""
        AtomicStorage(self._folder / SPARE, self._storage.read()).save()
        self._storage.save()

    def _read(self, name: str, logs: LogFiles) -> list[Json] | None:
        try:
            return _documents((self._folder / name).read_bytes())
        except ValueError as error:
            keep_aside(self._folder / name, logs.damaged, error)
        except FileNotFoundError:
            pass
        return None

    def _recover(self, logs: LogFiles) -> list[Json]:
        """A name that only the logs know comes back without its key, so that nobody can take it."""
        found = [*map(_document, _players_in(logs)), *(self._read(SPARE, logs) or ())]
        players = {identity(player["name"]): player for player in found}
        if players:
            keyless = [player["name"] for player in players.values() if not player["key_hash"]]
            logger.warning(
                "Recovered %s. Players who need `sobremesa reset-key`: %s", FILE, keyless or "none"
            )
        return list(players.values())


def _documents(data: bytes) -> list[Json]:
    return list(read_documents(data, TABLE, _is_player).values())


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
