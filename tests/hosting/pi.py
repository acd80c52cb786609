"""A scratch root that stands for a Pi, with the stand-ins on the path."""

import json
import os
import sys
import tomllib
from pathlib import Path

from tests.hosting import stand_ins
from tests.server import free_port
from ui.terminal.install import system

FSTAB = "PARTUUID=4e639091-02  /  ext4  defaults,noatime  0  1"


def disk(name, tran, *parts):
    def device(name, fstype=None, uuid=None, mountpoint=None):
        told = {"name": name, "tran": None, "fstype": fstype, "uuid": uuid, "label": None}
        return told | {"size": "28.9G", "mountpoint": mountpoint}

    children = [device(f"{name}{number}", *part) for number, part in enumerate(parts, 1)]
    return device(name) | {"tran": tran} | ({"children": children} if children else {})


CARD = disk("mmcblk0", None, ("vfat", "4EF5-6F55", "/boot/firmware"), ("ext4", "ce208fd3", "/"))
STICK = disk("sda", "usb", ("exfat", "7A3C-91D0"))


class Pi:
    def __init__(self, root, monkeypatch):
        self.root, self.port = root, free_port()
        self.unit, self.fstab = root / "etc/systemd/system/sobremesa.service", root / "etc/fstab"
        self.file, self.data = root / "home/settings.toml", root / "home/data"
        self.flags = "--host", "127.0.0.1", "--port", self.port, "--data", self.data
        self.url = f"http://127.0.0.1:{self.port}"
        for folder in (self.unit.parent, self.file.parent, root / "bin"):
            folder.mkdir(parents=True)
        self.fstab.write_text(FSTAB)
        for name in ("sudo", "systemctl", "lsblk", "tailscale"):
            script = root / "bin" / name
            script.write_text(f"#!{sys.executable} -IS\n{Path(stand_ins.__file__).read_text()}")
            script.chmod(0o755)
        state = {"active": ["avahi-daemon"], "enabled": False, "loaded": "", "starts": 0}
        state |= {"disks": [CARD, STICK], "signed_in": False, "funnel": None, "fails": ""}
        (root / "state.json").write_text(json.dumps(state))
        monkeypatch.setattr(system, "ROOT", root)
        # Its name is nobody's, so it must never be looked up.
        monkeypatch.setattr("ui.terminal.check.public_findings", lambda *_: [])
        monkeypatch.setattr("socket.gethostname", lambda: "raspberrypi")
        monkeypatch.delenv("SUDO_USER", raising=False)
        monkeypatch.setenv("PATH", f"{root / 'bin'}:{os.environ['PATH']}")
        monkeypatch.setenv("HOME", str(root / "home"))
        monkeypatch.setenv("SCRATCH_ROOT", str(root))
        monkeypatch.setenv("SOBREMESA_SETTINGS", str(self.file))

    @property
    def state(self):
        return json.loads((self.root / "state.json").read_text())

    def change(self, **state):
        (self.root / "state.json").write_text(json.dumps(self.state | state))

    @property
    def settings(self):
        return tomllib.loads(self.file.read_text())

    def as_it_is(self):
        files = {f.name: f.read_text() for f in (self.unit, self.fstab, self.file) if f.exists()}
        state = {key: self.state[key] for key in ("active", "enabled", "loaded", "funnel")}
        return {name: text.strip() for name, text in files.items()} | state

    def switch_off(self):
        stand_ins.stop(self.state, self.root)
