"""The host's settings: a flag, or else a variable, or else the settings file, or the default."""

import os
import re
from argparse import Namespace
from collections.abc import Callable, Iterable, Mapping
from ipaddress import ip_address, ip_network
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import urlsplit

import platformdirs

from core.basics.text import tidy

_HOST_NAME = re.compile(r"([a-z0-9_-]{1,63}\.)*[a-z0-9_-]{1,63}\.?", re.IGNORECASE | re.ASCII)
_URL_PATH = re.compile(r"(/[\w.~%-]+)*/*", re.ASCII)
USUAL_PORTS = {"http": 80, "https": 443}
_SLOWEST_PACE = 10
_SUDOER = os.environ.get("SUDO_USER", "") if os.environ.get("USER") == "root" else ""
Values = dict[str, Any]
"""By the name of each setting."""


class BadSetting(Exception):
    pass


class Setting(NamedTuple):
    name: str
    metavar: str | None
    """None for a switch, whose flag takes no value."""
    parse: Callable[[str], Any]
    expected: str
    help: str
    default: Any = None

    @property
    def flag(self) -> str:
        return "--" + self.name.replace("_", "-")

    @property
    def variable(self) -> str:
        return "SOBREMESA_" + self.name.upper()

    def read(self, text: str, source: str) -> Any:
        try:
            _check(text.strip() and text.isprintable())
            return self.parse(text)
        except ValueError as error:
            given = "" if self is PASSWORD else f", not {text!r}"
            raise BadSetting(f"{source} must be {self.expected}{given}.") from error


def given(settings: Iterable[Setting], flags: Namespace, variables: Mapping[str, str]) -> Values:
    """By flags and variables. An empty variable counts as unset, as it does for most programs."""
    values = {}
    for setting in settings:
        if (flag := getattr(flags, setting.name, None)) is not None:
            values[setting.name] = setting.read(flag, setting.flag)
        elif variable := variables.get(setting.variable):
            values[setting.name] = setting.read(variable, setting.variable)
    return values


def with_defaults(values: Values) -> Namespace:
    options = Namespace(**{setting.name: setting.default for setting in SETTINGS} | values)
    _check_together(options)
    return options


def in_force(options: Namespace) -> dict[str, str]:
    """To show. One that is unset is left out."""
    values = ((setting, getattr(options, setting.name)) for setting in SETTINGS)
    return {
        setting.name: "••••" if setting is PASSWORD else str(value)
        for setting, value in values
        if value is not None and value is not False
    }


def _check_together(options: Namespace) -> None:
    if options.backup_to and options.backup_to.resolve().is_relative_to(options.data.resolve()):
        raise BadSetting(f"--backup-to must be outside the data folder, {options.data}.")


def _check(condition: object) -> None:
    if not condition:
        raise ValueError


def _host(text: str) -> str:
    return text if _HOST_NAME.fullmatch(text) else str(ip_address(text.strip("[]")))


def _home_name(text: str) -> str:
    _check(_HOST_NAME.fullmatch(text))
    return text.lower().rstrip(".")


def _port(text: str) -> int:
    _check(0 < int(text) < 2**16)
    return int(text)


def _folder(text: str) -> Path:
    try:
        return Path(text).expanduser().absolute()
    except RuntimeError as error:  # the home of a user who does not exist
        raise ValueError from error


def _public_url(text: str) -> str:
    """Spelt as a browser spells it, since it is compared with the requests that come in."""
    url = urlsplit(text)
    _check(url.scheme in USUAL_PORTS and _URL_PATH.fullmatch(url.path))
    _check(not (url.query or url.fragment or "@" in url.netloc))
    host = _host((url.hostname or "").encode("idna").decode())
    port = "" if url.port in (None, USUAL_PORTS[url.scheme]) else f":{url.port}"
    return f"{url.scheme}://{f'[{host}]' if ':' in host else host}{port}{url.path.rstrip('/')}"


def _language(text: str) -> str:
    from ui.kit.language import LANGUAGES  # it loads Babel, which --help should not wait for

    _check(text.lower() in LANGUAGES)
    return text.lower()


def _proxies(text: str) -> str:
    """Never every address: then any visitor could claim to be any other."""
    proxies = [proxy.strip() for proxy in text.split(",")]
    _check(all(ip_network(proxy).prefixlen for proxy in proxies))
    return ",".join(proxies)


def _password(text: str) -> str:
    _check(tidy(text))
    return text


def _switch(text: str) -> bool:
    _check(text in ("0", "1"))
    return text == "1"


def _pace(text: str) -> float:
    _check(0 <= float(text) <= _SLOWEST_PACE)
    return float(text)


DATA = Setting(
    "data",
    "DIR",
    _folder,
    "a folder",
    "the folder that holds everything",
    platformdirs.user_data_path("sobremesa", appauthor=False),
)
FILE = Setting(
    "settings",
    "FILE",
    _folder,
    "a file",
    "the TOML file that has the settings",
    # Under sudo too, it is that of whoever typed the command.
    Path(os.path.expanduser(f"~{_SUDOER}"))  # noqa: PTH111 - this one never raises
    / ".config/sobremesa/settings.toml",
)
PASSWORD = Setting(
    "password",
    "TEXT",
    _password,
    "a line of text",
    "needed to open a table; guests with a link never need it",
)
SETTINGS = (
    Setting(
        "host",
        "ADDRESS",
        _host,
        "an IP address or a host name",
        "where to listen; 127.0.0.1 is this computer only",
        "0.0.0.0",
    ),
    Setting("port", "PORT", _port, "a number from 1 to 65535", "the port to listen on", 8080),
    DATA,
    Setting(
        "backup_to",
        "DIR",
        _folder,
        "a folder",
        "where to keep a copy of the daily backups, off the card",
    ),
    Setting(
        "home_name",
        "NAME",
        _home_name,
        "a name such as raspberrypi.local",
        "this computer's name at home, which outlasts its address",
    ),
    Setting(
        "public_url",
        "URL",
        _public_url,
        "a URL such as https://games.example.org",
        "where friends outside reach the lobby; invitations use it",
    ),
    Setting(
        "language",
        "CODE",
        _language,
        "es, ca or en",
        "es, ca or en, for a browser that asks for none of them",
        "es",
    ),
    Setting(
        "trusted_proxy",
        "ADDRESS",
        _proxies,
        "the proxy's IP address or network, such as 127.0.0.1",
        "the proxy whose X-Forwarded-For is believed; commas separate several",
    ),
    PASSWORD,
    Setting(
        "no_push",
        None,
        _switch,
        "1 or 0",
        "send no notices to closed pages, and so contact no push service",
        False,
    ),
    Setting(
        "pace",
        "FACTOR",
        _pace,
        f"a number from 0 to {_SLOWEST_PACE}",
        "scales the pauses before passes and computer moves; 0 is none",
        1.0,
    ),
)
