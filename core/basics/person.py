"""A person: whoever seats belong to. Browsers only stand for people."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum, auto
from typing import Any, NamedTuple

from core import limits
from core.refusal import Why, require


class Way(StrEnum):
    """How a further device came to be someone's."""

    CODE = auto()
    YES = auto()
    """From another of their devices."""
    KEY = auto()
    LINK = auto()
    """Their own."""
    HOST = auto()
    ADDRESS = auto()
    """The same browser, at the server's new address."""
    JOINED = auto()
    """It came with someone who turned out to be the same person."""


class Arrival(NamedTuple):
    browser: str
    agent: str
    way: Way


@dataclass(frozen=True, slots=True)
class Device:
    """What is known of a browser, so that its person can recognise it."""

    agent: str = ""
    since: int = 0
    is_new: bool = False
    """It has yet to say who else has played on it, and whether another device is lost."""
    news: tuple[Arrival, ...] = ()
    """What it has yet to be told. No other device can answer for it."""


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
    stopped: Mapping[str, str] = field(default_factory=dict)
    """The names of those who may not invite this person, by holder."""
    link_hash: str | None = None
    """Of the secret in their own link. Empty once they have declined to have one."""
    number: int = 0
    """From 1, in order of arrival, so that those who come together get different faces."""

    @property
    def ids(self) -> tuple[str, ...]:
        return self.id, *self.former_ids

    @property
    def is_deleted(self) -> bool:
        """The host leaves a record with no name and no device."""
        return not (self.name or self.browsers)

    def device(self, browser: str) -> Device:
        return self.devices.get(browser, Device())

    def with_device(self, browser: str, device: Device) -> "Person":
        browsers = tuple(dict.fromkeys((*self.browsers, browser)))
        return replace(self, browsers=browsers, devices={**self.devices, browser: device})

    def changing_device(self, browser: str, **changes: Any) -> "Person":
        return self.with_device(browser, replace(self.device(browser), **changes))

    def telling(self, browsers: Iterable[str], *arrivals: Arrival) -> "Person":
        told = self
        for browser in browsers:
            news = (*self.device(browser).news, *arrivals)[-limits.DEVICES :]
            told = told.changing_device(browser, news=news)
        return told

    def without_devices(self, *gone: str) -> "Person":
        """A log of format 1 may name them, so they are turned out as holders too."""
        left = tuple(browser for browser in self.browsers if browser not in gone)
        devices = {browser: self.device(browser) for browser in left}
        return replace(self, browsers=left, devices=devices).turning_out(*gone)

    def turning_out(self, *holders: str) -> "Person":
        return replace(self, turned_out=tuple(dict.fromkeys((*self.turned_out, *holders))))

    def with_ids(self, *ids: str) -> "Person":
        former = tuple(dict.fromkeys((*self.former_ids, *ids)))
        require(len(former) <= limits.LIST_LENGTH, Why.TOO_MANY_PEOPLE)
        return replace(self, former_ids=former)

    def taking_in(self, other: "Person") -> "Person":
        """With the seats and the devices of someone who turns out to be the same person."""
        merged = replace(
            self,
            name=self.name or other.name,
            number=self.number or other.number,
            link_hash=self.link_hash if self.browsers else other.link_hash,  # a first key's is new
            browsers=tuple(dict.fromkeys((*self.browsers, *other.browsers))),
            devices={**other.devices, **self.devices},
            stopped={**other.stopped, **self.stopped},
            preferences={**other.preferences, **self.preferences},
        )
        return merged.with_ids(*other.ids).turning_out(*other.turned_out)
