"""A person and a device, in words that whoever owns them would recognise."""

import re

from core.basics.person import Arrival, Device, Person, Way
from ui.kit.language import N_, _, cached
from ui.kit.markup import Child, tag
from ui.kit.time_ago import ago
from ui.kit.verbatim import Verbatim

_SYSTEMS = {"Mac OS X": "Mac"}
_APPS = {"Mobile Safari UI/WKWebView": "", "HeadlessChrome": "Chrome"}
_INSIDE_AN_APP = re.compile(r"; wv\)|Instagram|FBA[NV]|Telegram|Line/|GSA/|Mobile/\w+$")
_WAYS = {
    Way.CODE: N_("{device} has come in as {name}, with a code from another device."),
    Way.YES: N_("{device} has come in as {name}, because another device said yes."),
    Way.KEY: N_("{device} has come in as {name}, with the key."),
    Way.LINK: N_("{device} has come in as {name}, with the private link."),
    Way.HOST: N_("{device} has come in as {name}, because the host said yes."),
    Way.ADDRESS: N_("{device} has come in as {name}, at the server's new address."),
    Way.JOINED: N_("{device} has come in as {name}, when two players were made one."),
}


def name_of(person: Person) -> str:
    return Verbatim(person.name) if person.name else _("Player with no name")


def has_come_in(arrival: Arrival, name: str) -> str:
    who = Verbatim(name) or _("Player with no name")
    return _(_WAYS[arrival.way], device=device_name(arrival.agent), name=who)


def asks_to_be(agent: str, name: str, digits: str) -> str:
    return _(
        "{device} asks to be {name}. Its number is {digits}.",
        device=device_name(agent),
        name=Verbatim(name) or _("Player with no name"),
        digits=digits,
    )


def is_inside_an_app(agent: str) -> bool:
    """A chat app's own browser, which has cookies of its own. Not all of them say so."""
    return bool(_INSIDE_AN_APP.search(agent))


def since(device: Device) -> Child:
    return bool(device.since) and [_("First seen:"), " ", ago(device.since)]


@cached(256)
def device_name(agent: str) -> str:
    if not agent:
        return _("A browser from before")
    from ua_parser import parse_os, parse_user_agent  # a sixth of a second, which few visits need

    app, system = (
        found.family if (found := parse(agent)) else "" for parse in (parse_user_agent, parse_os)
    )
    app = _APPS.get(app, app).replace("Mobile", "").replace("iOS", "").strip() or _("An app")
    system = next(
        (name for name in ("iPhone", "iPad") if name in agent), _SYSTEMS.get(system, system)
    )
    return _("{app} on {system}", app=app, system=system) if system else app


def device_lines(device: Device) -> Child:
    return tag("span", tag("b", device_name(device.agent)), tag("small", since(device)))
