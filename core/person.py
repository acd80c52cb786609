"""A person: whoever seats belong to. Browsers only stand for people."""

from collections.abc import Mapping
from dataclasses import dataclass, field


@dataclass(frozen=True, slots=True)
class Device:
    """What is known of a browser, so that its person can recognise it."""

    app: str = ""
    system: str = ""
    since: int = 0
    announced: bool = True
    """Whether the person's other devices have been told that it came."""


@dataclass(frozen=True, slots=True)
class Person:
    id: str
    name: str
    key_hash: str | None
    """None for a nickname. Or it was lost, and the name stays taken until the host resets it."""
    browsers: tuple[str, ...] = ()
    """The fingerprints of those that stand for this person, oldest first."""
    nickname: bool = False
    """This person has never had a key, so anyone else may use the same name."""
    devices: Mapping[str, Device] = field(default_factory=dict)
    former_ids: tuple[str, ...] = ()
    """Under which logs name the seats that came along from someone who turned out to be them."""
    turned_out: tuple[str, ...] = ()
    """Holders that a log lets into this person's seats, and that are let in no longer."""
    preferences: Mapping[str, str] = field(default_factory=dict)

    @property
    def ids(self) -> tuple[str, ...]:
        return self.id, *self.former_ids
