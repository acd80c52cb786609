"""A person and a device, in words that whoever owns them would recognise."""

from core.basics.person import Device, Person
from ui.kit.language import _, cached
from ui.kit.markup import Child
from ui.kit.time_ago import ago
from ui.kit.verbatim import Verbatim

_SYSTEMS = {"Mac OS X": "Mac"}
_APPS = {"Mobile Safari UI/WKWebView": "", "HeadlessChrome": "Chrome"}


def name_of(person: Person) -> str:
    return Verbatim(person.name) if person.name else _("Player with no name")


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
