"""What core asks of storage. A write that fails raises `Refusal(Why.NOT_SAVED)`."""

from collections.abc import Iterable, Iterator, Sequence
from enum import StrEnum, auto
from pathlib import Path
from typing import Any, NamedTuple, Protocol

from core.basics.person import Person
from core.basics.subscriber import PushKey, Subscriber
from core.circles.circle import Circle
from core.circles.entries import Line as CircleLine
from core.matches.log import Line
from core.matches.match import Match
from core.matches.summary import Summary

HOST_LINK = "host"
"""The subject of the link that makes a device the host's, in place of any other."""
FURTHER_HOST_LINK = "host-too"
LITTLE_ROOM = 200_000_000
"""With fewer bytes than this free, the host is warned."""


class Log(Protocol):
    async def append(self, line: Line) -> None:
        """Returns once the line would survive a power cut."""


class Logs(Protocol):
    def create(self, match_id: str) -> Log: ...

    async def open(self, match_id: str) -> tuple[Match, Log]: ...

    async def delete(self, match_id: str) -> None: ...

    async def take_back(self, match_id: str) -> None:
        """A log that nobody has heard of, which leaves no trace."""


class CircleLogs(Protocol):
    damaged: set[str]
    """The circles of which too little is left to open."""

    def all(self) -> Iterable[Circle]: ...

    async def append(self, circle_id: str, line: CircleLine) -> None:
        """Returns once the line would survive a power cut."""

    def read(self, circle_id: str, *, backwards: bool = False) -> Iterator[CircleLine]:
        """It waits for the disk, so it is for a thread."""


class PeopleStore(Protocol):
    def all(self) -> Iterable[Person]: ...

    async def save(self, player: Person) -> None: ...


class PrivateLinks(Protocol):
    """Secrets that work once, for private links. A subject has at most one at a time."""

    async def issue(self, subject: str) -> str: ...

    async def is_valid(self, subject: str, secret: str) -> bool: ...

    async def void(self, subject: str) -> None: ...


class PushStore(Protocol):
    def key(self) -> PushKey | None: ...

    async def save_key(self, key: PushKey) -> None: ...

    def subscribers(self) -> Iterable[Subscriber]: ...

    async def save(self, subscriber: Subscriber) -> None: ...

    async def delete(self, browser: str) -> None: ...


class Trouble(StrEnum):
    """Why the daily backup is not being made."""

    MISSING = auto()
    FULL = auto()
    FAILED = auto()


class BackupState(NamedTuple):
    made: int | None
    """When the last one of any kind was."""
    file: str
    """Empty for a download."""
    folder: str
    """Where they go besides the data folder. Empty if there is no such place."""
    trouble: Trouble | None
    troubled_folder: str
    detail: str
    """The trouble, as the log has it."""


class Fault(NamedTuple):
    at: int
    text: str


class Condition(NamedTuple):
    free: int
    size: int
    """Of the disk, in bytes."""
    backup: BackupState
    damaged: Sequence[str]
    """The files that could not be mended."""
    mended: Sequence[str]
    faults: Sequence[Fault] = ()
    """The newest first."""


class Host(NamedTuple):
    person: str
    browser: str
    """The one that used the link. It is the host's while it stands for that person."""


class Eraser(Protocol):
    async def erase_match(self, match_id: str) -> None:
        """All that the folder has of it but its log and its summary."""

    async def erase_person(self, remains: Person) -> None:
        """Saves these in their place, and keeps nothing else that was stored of them."""


class HostFolder(Eraser, Protocol):
    """The data folder as the host's page sees it."""

    def hosts(self) -> list[Host]:
        """As of this instant, since the command that revokes runs in another process."""

    async def appoint(self, hosts: Sequence[Host]) -> None: ...

    async def condition(self) -> Condition: ...

    async def matches_starting(self, code: str) -> list[str]: ...

    async def download(self) -> Iterator[bytes]:
        """A backup, of which each piece is slow to come: for a thread."""


class Admin(Protocol):
    """The data folder as the host's commands see it, whether or not the server is running."""

    def players(self) -> list[Person]:
        """Those who have a key, or have lost it."""

    def people(self) -> list[Person]: ...

    def matches(self) -> list[Summary]: ...

    def each_match(self) -> Iterable[Summary]:
        """In no order, and one at a time: years of them would not fit a Pi's memory."""

    def sound_matches(self, match_ids: Iterable[str]) -> Iterator[Match | None]:
        """None for each whose log is damaged, lost or cannot be read."""

    def circles(self) -> dict[str, Circle | None]:
        """By id, with None for one whose log is damaged."""

    def last_address(self) -> dict[str, Any]: ...

    def issue_link(self, subject: str) -> str: ...

    def first_host_link(self) -> str | None:
        """Its secret, unless there is a host already."""

    def revoke_host(self) -> None:
        """And any link that would make one."""

    def require_stopped(self) -> None: ...

    def delete_player(self, player_id: str) -> None:
        """Takes any holder that a log names."""

    def delete_match(self, match_id: str) -> None: ...

    def back_up(self, file: Path, *, overwrite: bool) -> tuple[int, Sequence[str]]:
        """How many matches it saved, and the files that it found damaged."""

    def restore(self, file: Path, *, overwrite: bool) -> tuple[int, Path | None]:
        """How many matches it restored, and where the data that was there before went."""


class Survey(NamedTuple):
    """Files are named from the data folder, and matches by their codes."""

    logs: int
    curable: list[str]
    """Damaged or lost, and the server can mend them."""
    incurable: list[str]
    gaps: list[str]
    """The circles that have lost lines, and whose members have yet to check them."""
    bad_backups: list[str]
    mended: list[str]


class Inspector(Protocol):
    """The data folder as `sobremesa check` sees it. It takes no lock, and writes nothing."""

    path: Path

    def problem(self) -> str:
        """Why the folder cannot be looked at, and the remedy. If so, ask nothing more."""

    def flaws(self) -> list[str]:
        """What would trouble a server there, each with its remedy."""

    def survey(self) -> Survey: ...

    def free_bytes(self) -> int: ...

    def backups(self) -> BackupState: ...

    def last_address(self) -> dict[str, Any] | None: ...

    def folder_id(self) -> str: ...


def seat_subject(match_id: str, chair_id: int) -> str:
    return f"seat-{match_id}-{chair_id}"


def key_subject(player_id: str) -> str:
    return f"key-{player_id}"
