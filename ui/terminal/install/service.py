"""The systemd unit for this very installation."""

import re
import shlex
import sys
from argparse import Namespace
from collections.abc import Iterator
from pathlib import Path

from ui.terminal.install import stick
from ui.terminal.settings import DATA, FILE, PASSWORD, SETTINGS, Values

PASSWORD_FILE = "/etc/sobremesa.env"
FIRST_FREE_PORT = 1024

_UNIT = """\
# Save as /etc/systemd/system/sobremesa.service, then: sudo systemctl enable --now sobremesa
[Unit]
Description=Sobremesa table games
Wants=network-online.target
After=network-online.target
RequiresMountsFor={data}

[Service]
User={user}
ExecStart={command}
# Anyone can read a unit, so a password goes in the settings, or here as {password_variable}=...
EnvironmentFile={password_file}
Restart=on-failure
RestartSec=5
TimeoutStopSec=15

# It can write only to these folders. It starts without one that has a dash before it.
UMask=0077
ProtectSystem=strict
ProtectHome=read-only
ReadWritePaths={writable}
PrivateTmp={private_tmp}
PrivateDevices=yes

# It needs no privilege. AF_NETLINK is for finding its own address.
NoNewPrivileges=yes
CapabilityBoundingSet={capabilities}
AmbientCapabilities={capabilities}
RestrictAddressFamilies=AF_INET AF_INET6 AF_UNIX AF_NETLINK
RestrictNamespaces=yes
RestrictRealtime=yes
RestrictSUIDSGID=yes
LockPersonality=yes
ProtectClock=yes
ProtectControlGroups=yes
ProtectHostname=yes
ProtectKernelLogs=yes
ProtectKernelModules=yes
ProtectKernelTunables=yes
ProtectProc=invisible
SystemCallArchitectures=native
SystemCallFilter=@system-service
SystemCallErrorNumber=EPERM

[Install]
WantedBy=multi-user.target
"""


def program() -> list[str]:
    """The command that started this process. A link in it stays one, since `upgrade` moves it."""
    script = str(Path(sys.argv[0]).absolute())
    return [sys.executable, script] if script.endswith(".py") else [script]


def print_unit(options: Namespace, user: str) -> None:
    """Advice goes to stderr, since stdout is on its way to a file."""
    flags = (
        dict(options.given)
        if DATA.name in options.saved
        else {**options.given, DATA.name: options.data}
    )
    if options.settings.is_file():
        flags[FILE.name] = options.settings
    print(unit(flags, options, user), end="")
    if PASSWORD.name in flags:
        _advise(
            "The password is not in the unit, which will not start until "
            f"{PASSWORD_FILE} (mode 600) has the line {PASSWORD.variable}=..."
        )
    if user == "root":
        _advise("This unit runs as root. An ordinary user is safer: run this command as one.")


def unit(flags: Values, options: Namespace, user: str) -> str:
    """`flags` go in its command. `options` are all that will be in force."""
    first, *rest = command = [*program(), "serve", *_spelt(flags)]
    # In a command systemd expands variables, except in the program's own path.
    arguments = (word.replace("$", "$$") for word in rest)
    data, backups = str(options.data), str(stick.opened_for(options.backup_to) or "")
    in_tmp = any(
        f"{path}/".startswith(("/tmp/", "/var/tmp/")) for path in (*command, data, backups)
    )
    return _UNIT.format(
        user=user,
        command=" ".join(map(_quote, (first, *arguments))),
        data=_quote(data),
        writable=" ".join(map(_quote, [data, f"-{backups}"] if backups else [data])),
        password_variable=PASSWORD.variable,
        # A dash makes the file optional. Without one, a forgotten file cannot drop the password.
        password_file=PASSWORD_FILE if PASSWORD.name in flags else f"-{PASSWORD_FILE}",
        private_tmp="no" if in_tmp else "yes",
        capabilities="CAP_NET_BIND_SERVICE" if options.port < FIRST_FREE_PORT else "",
    )


def arguments_in(text: str) -> list[str]:
    """Those of a unit's command, from `serve` on."""
    found = re.search(r"^ExecStart=.*? (serve\b.*)", text, re.M)
    return shlex.split(found[1].replace("%%", "%").replace("$$", "$")) if found else []


def _spelt(flags: Values) -> Iterator[str]:
    for setting in (FILE, *SETTINGS):
        if setting is PASSWORD or setting.name not in flags:
            continue
        if setting.metavar:
            yield from (setting.flag, str(flags[setting.name]))
        elif flags[setting.name]:
            yield setting.flag


def _quote(word: str) -> str:
    word = word.replace("%", "%%")
    if re.fullmatch(r"[\w/.:,%@+-]+", word):
        return word
    return '"' + re.sub(r'(["\\])', r"\\\1", word) + '"'


def _advise(text: str) -> None:
    print(text, file=sys.stderr)
