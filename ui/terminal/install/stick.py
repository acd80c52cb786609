"""A USB stick for the backups: finding one, and mounting it so that it can be replugged."""

import json
import os
import re
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from ui.terminal.install import system
from ui.terminal.install.system import Step, as_root
from ui.terminal.screen import Mistake

_MOUNT, _AUTOMOUNT = "mnt/sobremesa/stick", "mnt-sobremesa-stick.automount"
_WITH_OWNERS, _WITHOUT_OWNERS = ("ext2", "ext3", "ext4"), ("vfat", "exfat")
# It is mounted when it is used and let go a minute later, so it can be pulled out at most times.
_OPTIONS = "nofail,noatime,x-systemd.automount,x-systemd.idle-timeout=60,x-systemd.device-timeout=5"


class Stick(NamedTuple):
    uuid: str
    format: str
    described: str


def backups_folder() -> Path:
    return system.ROOT / _MOUNT / "sobremesa-backups"


def opened_for(backups: Path | None) -> Path | None:
    """What the service may write to. Naming the stick itself would make it needed at each start."""
    return (system.ROOT / _MOUNT).parent if backups == backups_folder() else backups


def found() -> list[Stick]:
    """Never a disk that the system runs from, or that the host has given a place of its own."""
    try:
        listed = system.run("lsblk", "--json", "-o", "NAME,TRAN,FSTYPE,UUID,LABEL,SIZE,MOUNTPOINT")
    except Mistake:
        return []
    fstab, sticks = system.text_of(_fstab()), []
    for disk in json.loads(listed)["blockdevices"]:
        parts = [disk, *disk.get("children", ())]
        if disk["tran"] == "usb" and not _is_in_use(disk):
            sticks += [
                Stick(
                    part["uuid"],
                    part["fstype"],
                    f"{part['label'] or part['name']} ({part['size']})",
                )
                for part in parts
                if part["fstype"] in (*_WITH_OWNERS, *_WITHOUT_OWNERS)
                and part["uuid"]
                and part["uuid"] not in fstab
            ]
    return sticks


def mounting(stick: Stick) -> list[Step]:
    mount, options = system.ROOT / _MOUNT, _OPTIONS
    if stick.format in _WITHOUT_OWNERS:
        options += f",uid={os.getuid()},gid={os.getgid()},umask=077"
    others = re.sub(
        rf"^\S+\s+{re.escape(str(mount))}\s.*\n?", "", system.text_of(_fstab()), flags=re.M
    )
    lines = [*others.splitlines(), f"UUID={stick.uuid} {mount} {stick.format} {options} 0 0"]
    had_one = system.unit_is("active", _AUTOMOUNT)
    return [
        system.writing(f"Add {stick.described} to /etc/fstab", _fstab(), "\n".join(lines) + "\n"),
        Step(
            f"Mount it, and make the folder {backups_folder()}",
            partial(_mount, stick),
            partial(system.systemctl, "start" if had_one else "stop", _AUTOMOUNT),
        ),
    ]


def _mount(stick: Stick) -> None:
    as_root("mkdir", "-p", system.ROOT / _MOUNT)
    system.systemctl("restart", _AUTOMOUNT)
    as_root("mkdir", "-p", "-m", "700", backups_folder())
    if stick.format in _WITH_OWNERS:
        as_root("chown", f"{os.getuid()}:{os.getgid()}", backups_folder())


def _fstab() -> Path:
    return system.ROOT / "etc/fstab"


def _is_in_use(part: dict[str, Any]) -> bool:
    """A desktop mounts whatever is plugged in, under a folder called media."""
    is_mounted = part["mountpoint"] and not part["mountpoint"].startswith(
        ("/media/", "/run/media/")
    )
    return bool(is_mounted or any(map(_is_in_use, part.get("children", ()))))
