"""The questions of `sobremesa setup`, and the steps that the answers come to."""

import contextlib
import getpass
import os
import secrets
import shutil
import socket
from argparse import Namespace
from functools import partial
from pathlib import Path

from ui.terminal.arguments import flags_among
from ui.terminal.install import funnel, service, stick, system
from ui.terminal.install.system import SERVICE, Step, systemctl, unit_is
from ui.terminal.port import check_port
from ui.terminal.screen import Mistake, confirm
from ui.terminal.settings import FILE, Values, with_defaults
from ui.terminal.settings_file import rewritten


class Plan:
    """Making one changes nothing, apart from signing in to Tailscale."""

    def __init__(self, options: Namespace) -> None:
        self._options, self._file = options, options.settings
        self._unit_file = system.unit_file()
        self._unit = system.text_of(self._unit_file)
        self._before: Values = options.saved | flags_among(service.arguments_in(self._unit))
        self._is_first = not self._file.exists()
        self.wanted: Values = {"data": options.data} | self._before | options.given
        self.at_boot = bool(self._unit)
        self.advice: list[str] = []

    def installation(self) -> list[Step]:
        if shutil.which("systemctl") and not self.at_boot:
            self.at_boot = self._ask("Start Sobremesa at boot?", default=True)
        steps = self._stick()
        self._name()
        outside = self._funnel()
        steps += self._saving()
        if self.at_boot:
            steps = self._serving(steps)
        return steps + outside  # last, so that nobody comes in before the password is in force

    def removal(self) -> list[Step]:
        steps = self._closing_the_funnel()
        if self._unit:
            stop, start = (
                partial(systemctl, verb, "--now", SERVICE) for verb in ("disable", "enable")
            )
            steps.append(Step("Stop the service", stop, start))
            steps.append(system.writing(f"Remove {self._unit_file}", self._unit_file, ""))
        return steps and [*self._saving(), *steps]

    def _ask(self, question: str, *, default: bool) -> bool:
        """Whoever comes again with a flag has come for that alone."""
        has_flags = self._options.given or self._options.funnel is not None
        if self._options.yes or (has_flags and not self._is_first):
            return default
        return confirm(question, default=default)

    def _stick(self) -> list[Step]:
        ours = stick.backups_folder()
        if not shutil.which("systemctl") or self.wanted.get("backup_to", ours) != ours:
            return []
        for found in stick.found():
            question = f"Keep a copy of the backups on {found.described}? Nothing on it is erased."
            if self._ask(question, default=self._is_first):
                self.wanted["backup_to"] = ours
                return stick.mounting(found)
        if "backup_to" not in self.wanted:
            self.advice.append(
                "For backups that outlive the card, plug in a USB stick and run this again."
            )
        return []

    def _name(self) -> None:
        if "home_name" in self._options.given:
            return
        name = self.wanted.get("home_name")
        if not (name or unit_is("active", "avahi-daemon")):
            self.advice.append("For a name that lasts, install avahi-daemon and run this again.")
            return
        offered = name or f"{socket.gethostname().partition('.')[0].lower()}.local"
        question = f"Use the name {offered}, which outlasts a change of address?"
        self.wanted.pop("home_name", None)
        if self._ask(question, default=bool(name) or self._is_first):
            self.wanted["home_name"] = offered

    def _funnel(self) -> list[Step]:
        was_on, is_wanted = funnel.is_on(self._before), self._options.funnel
        if "public_url" in self._options.given and not funnel.is_on(self.wanted):
            return [funnel.closing(self._port_before)] if was_on else []
        if is_wanted is None:
            if "public_url" in self.wanted and not funnel.is_on(self.wanted):
                return []
            question = "Let friends outside the house in, through Tailscale Funnel?"
            is_wanted = self._ask(question, default=funnel.is_on(self.wanted))
        if not is_wanted:
            return self._closing_the_funnel()
        port = with_defaults(self.wanted).port
        if was_on and port == self._port_before:
            return []
        if not self._options.dry_run:
            funnel.sign_in()
        if funnel.is_signed_in():
            self.wanted |= {"public_url": funnel.public_url(), "trusted_proxy": "127.0.0.1"}
        if not was_on:
            self.advice.append("In Tailscale's console, disable this machine's key expiry.")
            self._choose_a_password()
        return [funnel.opening(port, self._port_before if was_on else None)]

    def _closing_the_funnel(self) -> list[Step]:
        if not funnel.is_on(self._before):
            return []
        for name in ("public_url", "trusted_proxy"):
            self.wanted.pop(name, None)
        return [funnel.closing(self._port_before)]

    def _choose_a_password(self) -> None:
        """Or anyone who found the lobby could open tables."""
        if "password" not in self.wanted and not self._password_file.exists():
            self.wanted["password"] = password = secrets.token_hex(4)
            self.advice.append(
                f"Opening a table now needs the password {password}. --password changes it."
            )

    def _saving(self) -> list[Step]:
        with_defaults(self.wanted)  # which refuses settings that do not go together
        before = self._file.read_bytes() if self._file.exists() else None
        if self.wanted == self._options.saved:
            return []
        if "password" in self._options.given and self._password_file.exists():
            self.advice.append(
                f"A password in {service.PASSWORD_FILE} wins over this one: delete that file."
            )
        names = sorted({name for name, _ in self.wanted.items() ^ self._options.saved.items()})
        text = rewritten(self._file, self._options.saved, self.wanted).encode()
        says = f"Save {', '.join(names)} in {self._file}"
        return [Step(says, partial(_keep, self._file, text), partial(_keep, self._file, before))]

    def _serving(self, steps: list[Step]) -> list[Step]:
        """Those steps, and then the service."""
        settings, is_running = with_defaults(self.wanted), unit_is("active")
        is_new_port = not is_running or settings.port != self._port_before
        if is_new_port and settings.port >= service.FIRST_FREE_PORT:
            check_port(settings.host, settings.port)
        if not settings.data.exists():
            make = partial(settings.data.mkdir, mode=0o700, parents=True)
            steps.append(
                Step(f"Make {settings.data}", make, partial(_remove_if_empty, settings.data))
            )
        elif settings.data.stat().st_uid != os.geteuid():
            raise Mistake(f"{settings.data} is another user's. Run this as its owner.")
        unit = service.unit({FILE.name: self._file}, settings, getpass.getuser())
        if unit != self._unit:
            steps.append(system.writing(f"Write {self._unit_file}", self._unit_file, unit))
        if not unit_is("enabled"):
            enable, disable = (partial(systemctl, verb, SERVICE) for verb in ("enable", "disable"))
            steps.append(Step("Have it start at boot", enable, disable))
        if is_running and not steps:
            return []
        start = partial(system.restart, settings.host, settings.port)
        says = "Restart the server" if is_running else "Start the server"
        steps.append(Step(says, start, partial(systemctl, "stop", SERVICE)))
        # Taken back last, once its old files are in place again.
        going_on = Step("", lambda: None, partial(systemctl, "start", SERVICE))
        return [going_on, *steps] if is_running else steps

    @property
    def _port_before(self) -> int:
        return int(with_defaults(self._before).port)

    @property
    def _password_file(self) -> Path:
        return system.ROOT / service.PASSWORD_FILE.lstrip("/")


def _keep(file: Path, text: bytes | None) -> None:
    """Private, since it may hold the password."""
    if text is None:
        file.unlink(missing_ok=True)
        return
    file.parent.mkdir(parents=True, exist_ok=True)
    new = file.with_name(f".{file.name}.new")
    with open(new, "wb", opener=partial(os.open, mode=0o600)) as written:
        written.write(text)
        written.flush()
        os.fsync(written.fileno())
    new.replace(file)


def _remove_if_empty(folder: Path) -> None:
    with contextlib.suppress(OSError):
        folder.rmdir()
