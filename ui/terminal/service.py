"""`sobremesa service`: a systemd unit for this very installation."""

import re
import sys
from argparse import Namespace
from collections.abc import Iterator, Sequence

from ui.terminal.settings import DATA, PASSWORD, SETTINGS

PASSWORD_FILE = "/etc/sobremesa.env"
_FIRST_FREE_PORT = 1024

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
# Anyone can read a unit, so a password goes in this file, as {password_variable}=...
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


def print_unit(program: Sequence[str], options: Namespace, user: str) -> None:
    """Advice goes to stderr, since stdout is on its way to a file."""
    print(_unit(program, options, user), end="")
    if options.password:
        _advise(
            "The password is not in the unit, which will not start until "
            f"{PASSWORD_FILE} (mode 600) has the line {PASSWORD.variable}=..."
        )
    if user == "root":
        _advise("This unit runs as root. An ordinary user is safer: run this command as one.")


def _unit(program: Sequence[str], options: Namespace, user: str) -> str:
    # In a command systemd expands variables, except in the program's own path.
    arguments = (word.replace("$", "$$") for word in (*program[1:], "serve", *_flags(options)))
    data, backups = str(options.data), str(getattr(options, "backup_to", None) or "")
    in_tmp = any(
        f"{path}/".startswith(("/tmp/", "/var/tmp/")) for path in (*program, data, backups)
    )
    return _UNIT.format(
        user=user,
        command=" ".join(map(_quote, (program[0], *arguments))),
        data=_quote(data),
        writable=" ".join(map(_quote, [data, f"-{backups}"] if backups else [data])),
        password_variable=PASSWORD.variable,
        # A dash makes the file optional. Without one, a forgotten file cannot drop the password.
        password_file=PASSWORD_FILE if options.password else f"-{PASSWORD_FILE}",
        private_tmp="no" if in_tmp else "yes",
        capabilities="CAP_NET_BIND_SERVICE" if options.port < _FIRST_FREE_PORT else "",
    )


def _flags(options: Namespace) -> Iterator[str]:
    for setting in SETTINGS:
        value = getattr(options, setting.name, setting.default)
        if setting is DATA or (setting is not PASSWORD and value != setting.default):
            yield from (setting.flag, str(value)) if setting.metavar else (setting.flag,)


def _quote(word: str) -> str:
    word = word.replace("%", "%%")
    if re.fullmatch(r"[\w/.:,%@+-]+", word):
        return word
    return '"' + re.sub(r'(["\\])', r"\\\1", word) + '"'


def _advise(text: str) -> None:
    print(text, file=sys.stderr)
